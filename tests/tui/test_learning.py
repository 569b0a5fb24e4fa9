"""Lessons, help, replay, review and luck."""

import re

import pytest

from tests.support.games import some_match, store_match
from tests.support.screens import running
from whomp.saves.files import read_save
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.client.lines import text_of, with_keys
from whomp.tui.client.model.replay import Replay

GAMES = list(PRESENTERS)
LESSONS = [lesson for game in PRESENTERS.values() for lesson in game.lessons.values()]


def finished(name):
    return some_match(
        name, 2, 4, lambda state: False, preset="balanced", rules={"round-limit": "5"}
    )


async def open_replay(player):
    await player.press("l", "v")
    await player.until(lambda: isinstance(player.board, Replay))


@pytest.mark.parametrize("number", range(len(LESSONS)))
async def test_each_lesson_is_offered_and_can_be_completed_at_80x24(home, number):
    async with running(home) as player:
        await player.sees("Start with a lesson")
        await player.press("t", *["down"] * number, "enter")
        for stage in LESSONS[number].stages:
            assert text_of(with_keys(stage.text)) in " ".join((await player.text()).split())
            for move in stage.moves:
                await player.key_in(player.scene.game.parse(move, player.scene.state))
        await player.sees("Lesson complete")
        assert player.scene.state.winners == (0,)
        await player.press("p")
        await player.until(lambda: not player.scene.status.activity)
        assert player.scene.game.name == LESSONS[number].game


# For each stage, only what its text says. A name is a territory to choose.
AS_THE_TEXT_SAYS = (
    "enter; 2 Brazil; 4 Brazil; e; 4 Egypt; e; 8 Venezuela; 2 Venezuela e; "
    "4 Venezuela 3 Venezuela e; enter",
    "Brazil enter; Brazil NAf enter; NAf Egypt enter; Ontario Quebec r; x; e Ontario EUS enter e; "
    "enter; d; EUS enter; EUS Quebec enter",
    "Brazil 1 / 2 / 1 enter; Ontario Quebec enter; e e; Brazil 2 / 1 / 2 enter; Brazil NAf enter; "
    "e e",
)


@pytest.mark.parametrize("number", range(len(LESSONS)))
async def test_each_lesson_is_completed_with_the_keys_that_its_text_names(home, number):
    async with running(home) as player:
        await player.press("t", *["down"] * number, "enter")
        for stage, words in enumerate(AS_THE_TEXT_SAYS[number].split(";"), 1):
            await player.sees(f"{stage}/{len(LESSONS[number].stages)} ")
            for word in words.split():
                is_land = word[0].isupper()
                await (
                    player.choose(player.scene.board.find(word)) if is_land else player.press(word)
                )
        await player.sees("Lesson complete")


async def test_a_lesson_leads_to_a_puzzle_and_is_then_no_longer_urged(home):
    async with running(home) as player:
        await player.press("t", "enter")
        for stage in LESSONS[0].stages:
            for move in stage.moves:
                await player.key_in(player.scene.game.parse(move, player.scene.state))
        await player.sees("Lesson complete")
        await player.press("z")
        await player.sees("Puzzle rated")
        await player.press("q")
        assert "Start with a lesson" not in await player.sees("The next step after a lesson")


async def test_a_lesson_turns_down_another_move_and_hints_at_its_own(home):
    async with running(home) as player:
        await player.press("t", "enter", ":")
        await player.type("place Japan")
        await player.sees("the lesson needs another move")
        await player.press("escape", "h")
        await player.sees("play it")
        await player.press("enter")
        await player.sees("2/10")


async def test_the_arrows_move_in_a_replays_menu(home):
    async with running(home, some_match()) as player:
        await player.press("R", "m", "down", "end")
        assert "Menu" in await player.text() and player.scene.shown == 1


async def test_help_opens_at_the_rule_that_applies(home):
    match = some_match(until=lambda state: state.phase == "push" and state.actor == 0)
    async with running(home, match) as player:
        await player.decision()
        await player.press("?")
        assert "6 or less" in await player.text()


@pytest.mark.parametrize("name", GAMES)
async def test_stepping_to_the_end_reproduces_the_saved_position(home, name):
    match = finished(name)
    store_match(home, match)
    async with running(home) as player:
        await open_replay(player)
        start = player.scene.state
        while player.scene.shown < len(player.scene.steps):
            await player.press("right")
        assert player.scene.state == match.table.state
        await player.press("home", "]", "]")
        assert player.scene.state.round == 2
        await player.press("up")
        assert player.scene.state.round == 1
        await player.press("[", "[")
        assert player.scene.state == start
        await player.press("space")
        await player.until(lambda: player.scene.state.round == 1)


async def test_an_unfinished_replay_hides_hands_and_playing_on_leaves_the_original(home):
    match = some_match(
        "capitals", until=lambda s: all(s.hands) and s.actor == s.turn == 0, preset="balanced"
    )
    path = store_match(home, match)
    before = path.read_bytes()
    async with running(home) as player:
        await open_replay(player)
        await player.press("end")
        assert all(card < 0 for hand in player.scene.state.hands for card in hand)
        await player.press("p", "y")
        await player.decision()
        (room,) = player.server.rooms.values()
        assert room.match.id != match.id and room.match.table.seed != match.table.seed
        assert room.match.table.state.units == match.table.state.units
    assert path.read_bytes() == before
    assert len([read_save(path) for path in (home / "saves").glob("*.whomp")]) == 2


@pytest.mark.parametrize("name", GAMES)
async def test_a_review_lists_turning_points_that_lead_into_the_replay(home, name):
    async with running(home, finished(name)) as player:
        await player.sees("Game over")
        await player.press("r")
        text = await player.sees("Turning points", 150)
        round_named = int(re.findall(r"Round (\d+), ", text)[-1])
        await player.press("end", "enter")
        assert isinstance(player.board, Replay) and player.scene.state.round == round_named
        await player.press("q")
        await player.sees("Turning points", 150)
        await player.press("escape", "q")
        await player.until(lambda: not isinstance(player.board, Replay))


@pytest.mark.parametrize(("name", "measure"), [("propaganda", "rolled"), ("capitals", "hits")])
async def test_luck_is_stated_against_expectation(home, name, measure):
    async with running(home, finished(name)) as player:
        await player.sees("Game over")
        await player.press("escape", "k")
        text = (await player.text()).lower()
        assert measure in text and "expected" in text
