"""Capitals, through the real screens."""

from tests.support.games import advance, as_match, capitals_position
from tests.support.screens import running
from whomp.core import Table, new_game
from whomp.core.capitals.odds import battle_odds
from whomp.saves.settings_file import read_settings


def seated(lands, people=1, **options):
    game, state = capitals_position({"Arg": "R3", "Mad": "N4", **lands}, **options)
    table = Table(game, 1)
    table.state = state
    match = as_match(table)
    if people == 2:
        match.seats[1].bot, match.seats[1].name = None, "Bea"
    return match


async def go_to(player, code):
    await player.decision()
    await player.press("/")
    await player.type(code)


async def test_a_whole_game_by_keyboard(home):
    match = as_match(Table(new_game("capitals", 3, preset="balanced"), 4), ("greedy",))
    async with running(home, match) as player:
        await player.play()
        await player.sees("Game over")
        assert sum(step.actor == 0 for step in match.table.history.steps) > 20


async def test_set_up_can_be_left_to_the_game(home):
    match = as_match(Table(new_game("capitals", 2), 1))
    async with running(home, match) as player:
        await player.decision()
        await player.press("a")
        assert match.table.state.unplaced[0] == (0, 0, 0)


async def test_a_move_that_is_too_far_is_refused_and_keeps_its_origin(home):
    match = seated({"Per": "R6", "Bra": "R1", "Ala": "R5", "NWT": "R1"}, phase="move")
    async with running(home, match) as player:
        for code in ("Peru", "Alaska"):
            await go_to(player, code)
            await player.press("enter")
        assert "two steps" in await player.text()
        await go_to(player, "Brazil")
        await player.press("enter")
        await player.sees("Peru to Brazil")


async def test_an_attack_takes_three_keys_and_shows_exact_odds_first(home):
    match = seated({"Per": "R6/3/1", "Ven": "B7/0/1", "Bra": "R1"})
    async with running(home, match, (120, 40)) as player:
        await go_to(player, "Peru")
        await player.press("enter", "enter")
        assert f"{battle_odds((5, 3, 1), (7, 0, 1)).attacker_survives:.0%}" in await player.text()
        await player.press("f")
        assert f"{battle_odds((1, 3, 1), (7, 0, 1)).attacker_survives:.0%}" in await player.text()
        await player.press("a", "enter")
        await player.until(lambda: player.scene.state.battle is None)
        assert match.table.history.steps[1].move == "attack Per Ven 5/3/1"


async def test_a_battle_by_rounds_offers_retreat_with_its_cost(home):
    match = seated({"Per": "R31", "Ven": "B40", "Bra": "R1"})
    async with running(home, match) as player:
        await go_to(player, "Peru")
        await player.press("enter", "enter", "r")
        await player.sees("Retreating costs 1 infantry")
        left = sum(match.table.state.battle.attackers)
        await player.press("x")
        assert match.table.state.units[match.table.game.board.find("Per")] == (left, 0, 0)


async def test_a_battle_stops_when_the_force_falls_to_the_number_given(home):
    match = seated({"Per": "R61", "Ven": "B60", "Bra": "R1"})
    async with running(home, match) as player:
        await go_to(player, "Peru")
        await player.press("enter", "enter", "t", "3", "0", "enter")
        await player.sees("retreat")
        assert 15 < sum(match.table.state.battle.attackers) <= 30


async def test_the_picker_works_by_mouse(home):
    match = seated({}, phase="buy")
    match.table.state.points = 7
    async with running(home, match) as player:
        await player.decision()
        await player.click_land(match.table.game.board.find("Arg"))
        rows = (await player.sees("Cannon")).split("\n")
        y = next(n for n, row in enumerate(rows) if "Cannon" in row)
        await player.click_at(rows[y].rindex("›"), y)
        await player.click("enter buy")
        assert match.table.history.steps[1].move == "buy Arg 4/0/1"


async def test_ending_with_points_unspent_asks_first(home):
    match = seated({}, phase="buy")
    match.table.state.points = 7
    async with running(home, match) as player:
        await player.decision()
        await player.press("e")
        assert "7 points left" in await player.text()
        await player.press("escape")
        assert match.table.state.phase == "buy"
        await player.press("e", "y")
        assert match.table.state.phase == "attack"


async def test_always_everything_ends_the_defenders_questions_and_is_remembered(home):
    match = seated({"Per": "R20", "Ven": "B5", "Bra": "B5"})
    match.seats.reverse()
    match.seats[0].bot = "greedy"
    match.table.play(0, "attack Per Ven 3/0/0")
    async with running(home, match) as player:
        await player.sees("defend with 2 or more")
        await player.press("w")
        await player.until(lambda: player.scene.state.turn == 1 or player.scene.state.over)
    assert read_settings(home / "settings.json")[0].orders["defend"] == "all"


async def test_at_one_terminal_a_hand_shows_only_to_its_holder_in_their_turn(home):
    match = seated({"Per": "R9", "Ven": "B5", "Bra": "R1"}, 2, hands=("Siam", "Yakutsk"))
    async with running(home, match, (120, 40)) as player:

        async def hands():
            text = (await player.text()).split("\n")[-3]
            return {name for name in ("Siam", "Yakutsk") if name in text}

        await player.sees("Pass the keyboard to Ada")
        assert await hands() == set()
        await player.press("enter")
        assert await hands() == {"Siam"}
        await player.press(":")
        await player.type("attack Per Ven 2/0/0")
        await player.sees("defend with")
        assert await hands() == set()
        await player.press("enter")
        await player.sees("Pass the keyboard to Ada")
        await player.press("enter", "e", "e", "y")
        await player.sees("Pass the keyboard to Bea")
        assert await hands() == set()
        await player.press("enter")
        assert await hands() == {"Yakutsk"}


async def test_stacks_of_thousands_get_an_estimate_labelled_as_one(home):
    match = seated({"Per": "R4000/500/0", "Ven": "B4500", "Bra": "R1"})
    async with running(home, match) as player:
        await go_to(player, "Peru")
        await player.press("enter", "enter")
        assert "Estimate" in await player.text()
        await player.press("enter")
        await player.until(lambda: player.scene.state.battle is None)


async def test_a_lost_capital_is_announced_at_the_start_of_ones_turn(home):
    match = seated({"Per": "B30", "Ala": "R", "NWT": "R"})
    table = match.table
    table.play(0, "end", "end")
    table.play(1, "end", "attack Per Arg 29")
    advance(table, "greedy", until=lambda state: state.phase == "attack")
    table.play(1, "end", "end")
    async with running(home, match) as player:
        await player.decision()
        assert "your capital is lost" in await player.sees(
            "You lost your capital Argentina to Bot1"
        )
