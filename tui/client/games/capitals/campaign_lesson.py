"""A short guided campaign, for a player who knows Capitals as written."""

from whomp.core.practice.script import Lesson, Stage

CAMPAIGN_LESSON = Lesson(
    game="capitals",
    opening=(
        "deal RB 000002000000001110111111112222222121122222 Bra Egy Que",
        "place Bra 1/0/0", "place Ont 0/4/3", "place Ala 0/1/2",
        "place NAf 1/0/0", "place Ind 0/5/5",
    ),
    stages=(
        Stage(
            "Campaign is won by crowns: one for each capital (★) that you hold as your turn "
            "starts. Here 4 win, and you have 1. Only 3 units of each kind fight at once, so mix "
            "them: {press enter on Brazil, type 1/2/1 and press enter|tap Brazil, and buy 1 "
            "infantry, 2 cavalry and 1 cannon}.",
            ("buy Bra 1/2/1",),
            ("end",),
        ),
        Stage(
            "Nobody may be attacked before their first turn, so Blue is safe for now. The neutral "
            "is not. Attack its capital, Quebec, from Ontario. Of your 4 cavalry only 3 will roll.",
            ("attack Ont Que 0/4/3",),
            ("dice 135146 2566", "lose 0/1/0"),
        ),
        Stage(
            "A turn allows 4 conquests, and you have made 1. Quebec pays only if you still hold it "
            "next turn, so stay: {press e to stop attacking, and e to end the turn|end your "
            "attacks, and then your turn}.",
            ("end", "end"),
            (
                "draw EUS", "buy Egy 8/0/0", "end", "end", "move Egy NAf 8/0/0", "end",
            ),
        ),
        Stage(
            "Two capitals gave you 2 crowns, so one more wins. Blue has 10 infantry next to "
            "Brazil. Fill its ranks: {press enter on Brazil, type 2/1/2 and press enter|tap "
            "Brazil, and buy 2 infantry, 1 cavalry and 2 cannon}.",
            ("buy Bra 2/1/2",),
            ("end",),
        ),
        Stage(
            "Strike first: attack North Africa from Brazil. You have ten units each, but nine of "
            "yours will roll, and only three of Blue's.",
            ("attack Bra NAf 4/3/3",),
            ("defend 10/0/0", "dice 156236145 146", "lose 1/0/0", "fight", "dice 246135346 356"),
        ),
        Stage(
            "Blue has no army near your capitals now. {Press e twice to end the turn|End your "
            "attacks, and then your turn}.",
            ("end", "end"),
            ("draw Per", "buy Egy 8/0/0", "end", "end", "end"),
        ),
    ),
    farewell="That is the last crown: you win. A real campaign takes 15, so capitals will change "
    "hands, and whoever leads will be everyone's target.",
    rules={"crowns": "4", "conquests": "4", "front": "3", "truce": "on"},
)  # fmt: skip
