"""A guided game of Propaganda against one opponent, with fixed dice."""

from whomp.core.practice.script import Lesson, Stage

LESSON = Lesson(
    game="propaganda",
    opening=(
        "order BR",
        "place Ukr", "place Arg", "place Ven", "place Egy",
        "place EAf", "place NAf", "place SAf",
    ),
    stages=(
        Stage(
            "You are Red. You score by gathering your four tokens, the 8, 4, 3 and 2, in one "
            "territory. Three are placed, on red badges. {Arrows and the mouse move the cursor. It "
            "is on Brazil, worth 10: press enter, or click,|Brazil is worth 10: tap it, and then "
            "Place,} to put your 8 there.",
            ("place Bra",),
            ("roll 4 5",),
        ),
        Stage(
            "Two dice make your budget: 9. One step costs a token its own value. {Press 2|Tap "
            "Argentina} to pick your 2; lit territories show what they cost. {Go to Brazil with "
            "the arrows, or with tab, which visits each lit one in turn, and press enter.|Tap "
            "Brazil, and then Go.}",
            ("R2 Bra",),
        ),
        Stage(
            "You have 7 left. Your 4, in North Africa, has a sea route to Brazil. Bring it over "
            "for 4.",
            ("R4 Bra",),
        ),
        Stage(
            "Your 3 is two steps from Brazil, and you have only 3 left. You never have to spend it "
            "all: leave the 3 in Egypt and end {your turn with e|your turn}.",
            ("end",),
            ("roll 3 4", "B2 SEu", "end", "roll 2 2"),
        ),
        Stage(
            "On 6 or less you first push rivals' tokens, one of each rival. A token whomps weaker "
            "ones where it lands, sending them to their own 8. So {press 4|tap East Africa} to "
            "pick Blue's 4, and push it into Egypt, onto your own 3!",
            ("B4 Egy",),
        ),
        Stage(
            "Whomped, your 3 flew to your 8 for nothing. You could now move with the full roll "
            "again, but all four are in Brazil. End {your turn with e|your turn} to claim it.",
            ("end",),
            ("roll 5 2", "B4 EAf", "end", "roll 6 4"),
        ),
        Stage(
            "You score 10, and Brazil cannot be claimed again. Now whomp for yourself: a token "
            "may enter if it is worth more than all the opposing tokens there. Move your 8 to "
            "Venezuela, where Blue's 3 stands.",
            ("R8 Ven",),
        ),
        Stage(
            "Blue's 3 went to Blue's 8. Mind that: whomping often helps a rival gather. Spend "
            "your last 2 to bring your 2 to Venezuela, then end your turn.",
            ("R2 Ven", "end"),
            ("roll 3 4", "B2 Egy", "B2 EAf", "end", "roll 3 4"),
        ),
        Stage(
            "A 7 pays for exactly the 4 and the 3. Bring first the 4 and then the 3 to "
            "Venezuela, and end your turn.",
            ("R4 Ven", "R3 Ven", "end"),
        ),
        Stage(
            "You have reached the target (15 here, 55 in a full game for two) and may declare. "
            "Blue then has one turn to get ahead of you, and cannot: {press enter to declare|tap "
            "Declare}.",
            ("declare",),
            ("roll 4 3", "B4 SAf", "B2 SAf", "end"),
        ),
    ),
    farewell="Blue claimed South Africa, but 10 is not ahead of 18: you win. That is the whole "
    "game. ◆ marks the richest free land. In play, {h gives a hint, u undoes, g shows where you "
    "are in danger, and ? explains|you have Hint and Undo, Threats shows where you are in danger, "
    "and the menu has} the rule that applies.",
    rules={"target": "15"},
)  # fmt: skip
