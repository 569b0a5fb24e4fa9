"""No habit of keys throws a turn away, and the prompt offers only what will work."""

import pytest

from tests.support.games import capitals_position, position_match, propaganda_match
from tests.support.screens import running

TOKENS = "tokens=Per,Per,Per,Arg;Jpn,Ala,Egy,Mad"
ABOUT_TO_CLAIM = "tokens=Per,Per,Per,Arg;Jpn,Jpn,Jpn,Kam"


def capitals(lands, phase, points=0):
    game, state = capitals_position({"Mad": "N4", **lands}, phase=phase)
    state.points = points
    return position_match(game, state)


@pytest.mark.parametrize(
    ("match", "keys", "phase"),
    [
        (lambda: capitals({"Arg": "R5"}, "buy", 7), [], "buy"),
        (lambda: capitals({"Arg": "R5"}, "buy", 7), ["enter", "enter"], "attack"),
        (lambda: capitals({"Arg": "R5", "Per": "R", "Bra": "R"}, "buy", 7), ["enter"] * 2, "move"),
        (lambda: propaganda_match(TOKENS), [], "move"),
        (lambda: propaganda_match(f"{TOKENS} phase=push dice=1,1 budget=2"), [], "move"),
        (lambda: propaganda_match(f"{ABOUT_TO_CLAIM} phase=push dice=1,1 budget=2"), [], "push"),
        (
            lambda: propaganda_match(f"{TOKENS} phase=push dice=1,1 budget=2"),
            ["2", "tab", "enter"],
            "move",
        ),
        (lambda: propaganda_match(f"{TOKENS} claims=Bra:R", target="5"), ["e", "y"], "declare"),
    ],
)
async def test_pressing_e_again_and_again_loses_nothing(home, match, keys, phase):
    match = match()
    async with running(home, match) as player:
        await player.decision()
        await player.press(*keys, *"eeee")
        state = match.table.state
        assert (state.turn, state.phase) == (0, phase)
        assert not any(step.ends_turn for step in match.table.history.steps)


async def test_e_from_habit_does_not_spoil_the_three_keys_of_a_conquest(home):
    match = capitals({"Arg": "R30"}, "buy", 7)
    async with running(home, match) as player:
        await player.decision()
        await player.press("enter", "enter", "e", "enter", "enter", "enter")
        assert match.table.history.steps[2].move.startswith("attack Arg")


async def test_enter_does_not_answer_a_question_that_it_only_just_uncovered(home):
    match = propaganda_match("tokens=Per,Per,Per,Per;Jpn,Ala,Egy,Mad", target="5")
    async with running(home, match, pace="slow") as player:
        await player.decision()
        await player.press("e", "enter")
        assert match.table.state.phase == "declare"
        await player.press("enter")
        assert match.table.state.declarer == 0


async def test_a_turn_that_was_used_ends_without_a_question(home):
    match = propaganda_match(TOKENS)
    async with running(home, match) as player:
        await player.decision()
        await player.press("2", "tab", "enter", "e")
        assert any(step.ends_turn for step in match.table.history.steps)


async def test_a_typed_move_walks_as_the_cursor_would_and_only_then_is_undo_offered(home):
    match = propaganda_match(TOKENS)
    async with running(home, match, (120, 40)) as player:
        assert "undo" not in await player.sees("move, 9 left")
        await player.press(":")
        await player.type("2 Ven")
        assert "u undo" in await player.sees("move, 5 left")
        await player.press("u")
        assert "undo" not in await player.sees("move, 9 left")
        await player.press(":")
        await player.type("4 Japan")
        await player.sees("The 4 cannot get there this turn")


async def test_a_phase_with_nothing_useful_left_ends_unasked(home):
    lands = {"Arg": "R5", "Per": "R3", "Ven": "B20", "Bra": "B20"}
    async with running(home, match := capitals(lands, "attack")) as player:
        await player.decision()
        await player.press("e", "e")
        assert any(step.ends_turn for step in match.table.history.steps)


async def test_one_key_takes_a_stack_back_to_its_capital(home):
    lands = {"Arg": "R", "Per": "R", "Ven": "R6/1/0", "Bra": "R2"}
    async with running(home, capitals(lands, "move")) as player:
        await player.sees("x to capital")
        await player.press("x")
        units, find = player.scene.state.units, player.scene.board.find
        assert (sum(units[find("Arg")]), sum(units[find("Ven")])) == (7, 1)


async def test_a_depot_is_founded_only_where_it_was_chosen(home):
    lands = {"Mad": "N4", "Arg": "R5", "Per": "R", "Bra": "R"}
    game, state = capitals_position(lands, hands=["Per Bra"])
    peru, brazil = map(game.board.find, ("Per", "Bra"))
    async with running(home, position_match(game, state)) as player:
        await player.decision()
        player.scene.cursor = brazil  # as the mouse leaves it, on its way to the key bar
        await player.click("d depot")
        assert not player.scene.state.depots
        await player.click("Peru")
        assert list(player.scene.state.depots) == [peru]


async def test_clicks_on_a_target_never_attack(home):
    async with running(home, match := capitals({"Arg": "R9"}, "attack")) as player:
        await player.decision()
        for code in ("Arg", "Bra", "Bra", "Bra"):
            await player.click_land(player.scene.board.find(code))
        await player.sees("Attack: Argentina to Brazil")
        assert not match.table.history.steps
