"""A guided game of Capitals against one opponent, with fixed dice."""

from whomp.core.practice.script import Lesson, Stage

LESSON = Lesson(
    game="capitals",
    opening=(
        "deal RB 000002000000001110111111112222222121122222 Bra Egy Que",
        "place Bra 1/5/3", "place Ont 0/0/2",
        "place NAf 1/4/0", "place Ind 0/1/5",
    ),
    stages=(
        Stage(
            "You are Red: take every capital (★) to win. A turn is buy, attack, move. Your 14 "
            "territories bring 8 points: infantry cost 1, cavalry 2, cannon 3. {Press enter "
            "on|Tap} your capital, Brazil, {and again|and then Buy,} to buy 8 infantry.",
            ("buy Bra 8/0/0",),
            ("end",),
        ),
        Stage(
            "Now attack: choose Brazil, then North Africa. A force such as 9/5/3 is its infantry, "
            "cavalry and cannon. You are offered all but the one unit that must stay, with your "
            "exact odds. {Press enter to roll|Tap Fight it out}.",
            ("attack Bra NAf 9/5/3",),
            ("dice 11255666633556446 351246", "lose 2/0/0"),
        ),
        Stage(
            "Every unit rolls a die: infantry hit on 2 or less, cavalry on 3, cannon on 4. Dice "
            "that hit light up. Survivors move in and may attack on. Blue's capital, "
            "Egypt, is next door: take it.",
            ("attack NAf Egy 6/5/3",),
            ("dice 35634566255656 5",),
        ),
        Stage(
            "One capital to go, the neutral's. Attack Quebec from Ontario. The odds are poor, so "
            "{press r in the picker to roll just one round|roll just once, with One round}.",
            ("attack Ont Que 0/0/2",),
            ("dice 56 3456",),
        ),
        Stage(
            "Nobody hit. You may roll again, or retreat, which costs one unit of the attacking "
            "force. Two cannon will not beat four defenders: {press x to retreat|retreat}.",
            ("retreat 0/0/1",),
        ),
        Stage(
            "{Press e to stop attacking|Tap End attacks}. Now each unit may move up to two steps "
            "through your own land. Move the spare cannon from Ontario to Eastern United States, "
            "then {end with e|end your turn}.",
            ("end", "move Ont EUS 0/0/1", "end"),
            (
                "draw EUS", "depot MEa", "buy MEa 8/0/0", "end",
                "attack MEa Egy 7/0/0",
            ),
        ),
        Stage(
            "Conquering earned you a card. Blue attacks with 7, so you must defend with at least "
            "half that, 4; the rest would wait in reserve. More defenders roll more dice, so "
            "{press enter to defend|defend} with everything.",
            ("defend 6/5/3",),
            (
                "dice 1234566 11245633356126", "lose 2/0/0",
                "end", "end",
            ),
        ),
        Stage(
            "Units arrive only at your own capital or a depot (◆). Holding a territory and its "
            "card lets you found one: {press d.|tap Depot.} Three cards alike, or one of each, "
            "would trade for points.",
            ("depot EUS",),
        ),
        Stage(
            "Buy 10 infantry at the new depot in Eastern United States{ (tab goes there)|}.",
            ("buy EUS 10/0/0",),
            ("end",),
        ),
        Stage(
            "Attack Quebec from Eastern United States with everything, for the last capital.",
            ("attack EUS Que 10/0/1",),
            ("dice 11225566343 3556",),
        ),
    ),
    farewell="Every capital is yours: you win. Your rivals will try the same rush, so guard your "
    "own. In play, {h gives a hint, u undoes, and ? explains|you have Hint and Undo, and the menu "
    "has} the rule that applies.",
    rules={},
)  # fmt: skip
