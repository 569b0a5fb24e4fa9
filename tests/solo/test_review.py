"""A review as a player meets it: on each face, tried again, and in the record."""

import json
import re

import pytest

from tests.support.games import some_match, store_match
from tests.support.reviews import idled_match
from tests.support.screens import running
from tests.support.talking import Talk, is_speakable
from tests.support.terminal import WHOMP, whomp
from whomp.core.registry import GAMES
from whomp.saves.store import Store
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.solo import StartPuzzle

LONG = 200  # seconds: a first review waits for the compiler


async def open_review(player):
    await player.press("m")
    await player.sees("lost unrated")
    await player.press("r")
    await player.sees("Ada: accuracy", LONG)


async def follow_hints(player):
    while not player.scene.status.activity.is_done:
        await player.press("h")
        await player.sees("play it", 60)
        await player.press("enter")
        await player.until(lambda: (s := player.scene.status).deciding or s.activity.is_done)


async def pass_the_turn(player):
    while not player.scene.status.activity.is_done:
        await player.key_in(player.scene.game.parse("end", player.scene.state))
        await player.until(lambda: (s := player.scene.status).deciding or s.activity.is_done)


@pytest.mark.parametrize("game", GAMES)
async def test_both_ways_are_stepped_through_on_the_map_and_one_key_tries_again(home, game):
    store_match(home, match := idled_match(game))
    async with running(home, animation=False) as player:
        await open_review(player)
        await player.press("1")
        await player.press(*"n" * (not player.board.finding.fork.round))  # past the set-up
        finding, text = player.board.finding, await player.sees("As you played")
        assert finding.why in " ".join(text.split())
        start = player.scene.state.copy()
        await player.press("w", *["right"] * 20)
        assert "The better way" in await player.text() and player.board.marks().targets
        assert player.scene.state != start
        await player.press("w")
        assert player.scene.state == start

        await player.press("t")
        await player.sees("Second try.")
        assert not player.scene.status.permissions.allows(Right.TEAM_CHAT)
        assert player.scene.state == match.table.game.redact(start, 0)
        await pass_the_turn(player)
        await player.sees("That leaves you", LONG)
        await player.press("r")
        await player.sees("Second try.")
        await follow_hints(player)
        await player.sees("That is the way.", LONG)
        await player.press("enter")
        await player.sees("Ada: accuracy", LONG)
    assert json.loads(whomp("stats", "--json").stdout)[game]["played"] == 1
    assert Store(home / "saves").count() == 1


async def test_the_record_has_the_accuracy_and_a_mistake_comes_back_among_the_puzzles(home):
    store_match(home, idled_match("propaganda"))
    async with running(home, animation=False) as player:
        await player.press("m")
        assert re.search(r"Accuracy \d+%", await player.sees("Commonest mistake", LONG))
    async with running(home, animation=False) as player:
        await player.ask(StartPuzzle("propaganda"))
        await player.sees("Puzzle rated")
        await player.press("h")  # which ends the try
        await player.sees("play it")
        await player.ask(StartPuzzle("propaganda"))
        await player.sees("From a game of yours.")
        await player.ask(StartPuzzle("propaganda"))
        await player.sees("Puzzle rated")


def test_plain_text_says_the_same_as_the_command(home):
    path = store_match(home, idled_match("propaganda"))
    why = json.loads(whomp("review", path, "--json").stdout)["mistakes"][0]["why"]
    assert why in whomp("review").stdout
    with Talk(WHOMP, "--plain") as talk:
        talk.listen()
        talk.says("review")
        talk.hears("Ada: accuracy")
        said = talk.says("1")
        assert why in said and "As you played: " in said and "The better way: Ada " in said
        talk.says("switch")
        assert "Now: Ada " in talk.says("step")
        assert "That is the end of the turn." in "".join(talk.says("step") for _ in range(9))
    assert is_speakable(talk.heard)


@pytest.mark.parametrize("game", GAMES)
def test_the_command_gives_positions_and_moves_that_can_be_played(home, game):
    match = idled_match(game)
    rules, path = match.table.game, store_match(home, match)
    mistakes = json.loads(whomp("review", path, "--seat", "r", "--json").stdout)["mistakes"]
    assert mistakes and {each["seat"] for each in mistakes} == {0}
    for each in mistakes:
        assert each["cost"] >= 5 and each["played"][0] != each["better"][0]
        for line in (each["played"], each["better"]):
            state = rules.parse_position(each["position"])
            assert state.round == each["round"]
            for move in line:
                rules.check(state, action := rules.parse(move, state))
                rules.apply(state, action)


def test_the_command_refuses_a_game_that_goes_on_and_a_seat_that_is_not_there(home):
    assert "once it is over" in whomp("review", store_match(home, some_match())).stderr
    done = whomp("review", store_match(home, idled_match("propaganda", 1)), "--seat", "Y")
    assert done.returncode and "Traceback" not in done.stderr and "R" in done.stderr


def test_a_turning_point_says_what_happened(home):
    store_match(home, idled_match("capitals"))
    with Talk(WHOMP, "--plain") as talk:
        talk.listen()
        talk.says("review")
        talk.hears("You may type try")
    assert re.search(r"Bot1's turn: Bot1 from \d+% to \d+%\. Bot1 took ", talk.heard)
