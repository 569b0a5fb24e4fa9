"""Propaganda, through the real screens."""

import pytest

from tests.support.games import as_match, bot_move, some_match
from tests.support.screens import running
from whomp.core import Table, View, new_game
from whomp.core.history import Checkpoint, History
from whomp.core.propaganda.actions import MoveToken, Place
from whomp.saves.files import read_save
from whomp.saves.match import Match, Seat


def position(red, blue, budget):
    table = Table(new_game("propaganda", 2), 1)
    state, board = table.state, table.game.board
    state.tokens = [board.find(code) for code in f"{red} {blue}".split()]
    state.actor = state.turn = 0
    state.round, state.order, state.budget = 1, (0, 1), budget
    state.dice = budget // 2, budget - budget // 2
    state.phase = "push" if budget <= 6 else "move"
    table.game.validate(state)
    history = History(table.game, [], [Checkpoint(0, state.copy())])
    return as_match(Table.restore(state, history, table.seed, 0))


async def test_the_defaults_start_a_game_with_one_key_against_two_gentle_rivals(home):
    async with running(home) as player:
        await player.press("n")
        await player.sees("Tortoise ")
        await player.press("enter")
        await player.decision()
        assert "place your 3" in await player.text()
        assert len(player.scene.status.seats) == 3


async def test_a_digit_pressed_again_picks_the_next_rivals_token(home):
    game = new_game("propaganda", 3)
    tokens = "Per,Per,Bra,Per;Jpn,Ala,Ala,Ala;Egy,Egy,Mad,Egy"
    text = (
        f"propaganda seats=3 round=1 order=RBG turn=R phase=push dice=3,3 budget=6 tokens={tokens}"
    )
    async with running(home, as_match(Table(game, 1, game.parse_position(text)))) as player:
        await player.decision()
        picked = []
        for _ in range(3):
            await player.press("3")
            picked.append(game.board.codes[player.scene.cursor])
    assert picked == ["Ala", "Mad", "Ala"]


async def test_a_whole_game_by_keyboard_ends_in_a_result_and_a_rematch(home):
    match = as_match(Table(new_game("propaganda", 4), 5), ("greedy", "heuristic", "random"))
    async with running(home, match) as player:
        await player.play()
        winner = match.seats[match.table.state.winners[0]].name
        assert f"{winner} wins" in await player.sees("Game over")
        await player.press("n")
        await player.until(lambda: player.scene.status.id != match.id)
        assert player.scene.state.round == 0
        assert [seat.name for seat in player.scene.status.seats] == [s.name for s in match.seats]


async def test_a_whole_game_by_mouse_alone(home):
    match = as_match(Table(new_game("propaganda", 2, rules={"round-limit": "2"}), 2))
    async with running(home, match, size=(120, 40)) as player:
        while await player.decision() or not player.scene.state.over:
            state, revision = player.scene.state, player.scene.revision
            match bot_move("heuristic", View(player.scene.game, state, 0)):
                case Place(land):
                    await player.click_land(land)
                case MoveToken(token, land):
                    while player.board.decision.flow._token != token:
                        await player.click_land(state.tokens[token])
                    await player.click_land(land)
                case _:
                    await player.click("e done" if state.phase == "push" else "e end turn")
                    if player.scene.revision == revision:
                        await player.click("y end anyway")
            await player.until(lambda revision=revision: player.scene.revision != revision)
        await player.click("Leave")
        assert player.app.return_code is not None


async def test_a_destination_shows_its_cost_and_victims_before_the_walk(home):
    match = position("Per Per Per Per", "Jpn Ala Bra Ala", 9)
    async with running(home, match) as player:
        await player.press("4")
        assert "»4" in await player.text()
        await player.tab_to(player.scene.board.find("Bra"))
        assert "costs 4 of 9: whomps Bot1's 3" in await player.text()
        await player.press("enter", "v")
        text = await player.text()
        assert "whomp" in text and "Japan" in text
        await player.press("escape", "u")
        assert match.table.state.budget == 9


async def test_an_illegal_move_is_explained_and_changes_nothing(home):
    match = position("Per Per Per Per", "Jpn Ala Bra Ala", 7)
    async with running(home, match) as player:
        before = match.table.state.copy()
        await player.press("8")
        assert "costs 8" in await player.text()
        await player.press(":")
        await player.type("R2 Atlantis")
        assert "Atlantis" in await player.text()
        assert match.table.state == before


async def test_a_move_can_be_typed_with_completion(home):
    match = position("Per Per Per Per", "Jpn Ala Bra Ala", 7)
    async with running(home, match) as player:
        await player.press(":", *"R3 ar", "tab", "enter")
        assert match.table.state.tokens[2] == match.table.game.board.find("Arg")


async def test_a_hint_gives_a_reason_and_enter_plays_it(home):
    match = position("Bra Bra Bra Per", "Jpn Ala Ala Ala", 7)
    async with running(home, match) as player:
        await player.press("h")
        assert "claims Brazil for 10" in await player.sees("play it")
        await player.press("enter")
        assert len(set(match.table.state.tokens[:4])) == 1


async def test_a_quick_save_can_be_loaded_back(home):
    match = some_match()
    async with running(home, match) as player:
        await player.decision()
        saved = match.table.state.copy()
        await player.press("s")
        assert "Saved as" in await player.text()
        await player.play(until=lambda state: state.round > saved.round)
        await player.press("l", "enter")
        await player.decision()
        assert player.scene.state == saved
        await player.press("q")
    assert read_save(next((home / "saves").glob("*-auto.whomp")))[0].table.state == saved


async def test_bots_alone_can_be_paused_and_watched_to_the_end(home):
    table = Table(new_game("propaganda", 2, rules={"round-limit": "4"}), 1)
    match = Match(table, [Seat("One", "greedy"), Seat("Two", "heuristic")], 0.05)
    async with running(home, match, pace="slow") as player:
        await player.sees("pause")
        await player.press("p")
        assert "Paused" in await player.text()
        steps = len(table.history.steps)
        await player.pilot.pause(0.3)
        assert len(table.history.steps) == steps
        await player.press("+", "+", "+", "p")
        await player.sees("Game over")


@pytest.mark.parametrize(
    "body", ["raise ValueError('boom')", "return 'R8 Atlantis'", "import os; os._exit(3)"]
)
async def test_a_failing_bot_is_reported_and_the_game_goes_on(home, tmp_path, body):
    file = tmp_path / "bad.py"
    file.write_text(f"class Bad:\n    def choose(self, view, budget):\n        {body}\n")
    match = as_match(Table(new_game("propaganda", 2), 1), (f"{file}:Bad",))
    async with running(home, match, (120, 40), [f"{file}:Bad"]) as player:
        await player.play(until=lambda state: state.tokens.count(-1) < 6)
        await player.sees("bot failed")


async def test_a_save_never_runs_the_bot_file_that_it_names(home, tmp_path):
    file = tmp_path / "nosy.py"
    file.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    match = as_match(Table(new_game("propaganda", 2), 1), (f"{file}:Nosy",))
    async with running(home, match, (120, 40)) as player:
        await player.sees("A save never runs a bot's file")
        await player.play(until=lambda state: state.round >= 1)
    assert not (tmp_path / "ran").exists()


async def test_names_stay_text(home):
    match = some_match()
    match.seats[0].name, match.seats[1].name = "[@click=app.quit]", "[/"
    async with running(home, match, (120, 40)) as player:
        await player.click("[@click=app.quit")
        assert player.app.return_code is None
        assert "[/" in await player.text()


async def test_a_digit_picks_a_rivals_token_to_push_or_says_why_not(home):
    match = position("Per Per Per Per", "Jpn Ala Egy Mad", 6)
    async with running(home, match) as player:
        await player.press("2")
        await player.sees("where to with Bot1's 2")
        await player.press("tab", "enter", "3")
        assert player.board.message and match.table.state.pushed == (7,)


async def test_a_new_game_starts_from_the_last_one_chosen(home):
    async with running(home) as player:
        await player.press("n", "down", "down", "right", "home", "enter")
        await player.decision()
        await player.press("q", "n")
        await player.sees("isles")


@pytest.mark.parametrize("straggler", ["Per", "Bra"])
async def test_a_walk_goes_round_a_token_that_it_was_not_asked_to_whomp(home, straggler):
    async with running(home, position("Jpn Ven Jpn Jpn", f"Mad Mad {straggler} Mad", 8)) as player:
        await player.decision()
        await player.press(":")
        await player.type("4 Argentina")
        find = player.scene.board.find
        await player.until(lambda: player.scene.state.tokens[1] == find("Arg"))
        assert player.scene.state.tokens[6] == find(straggler)
