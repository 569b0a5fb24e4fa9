"""Puzzles as a player meets them."""

import json
from itertools import pairwise

import pytest

from tests.solo.test_puzzle_proofs import KINDS, of_kind
from tests.support.screens import running
from tests.support.terminal import WHOMP, Terminal, whomp
from whomp.core.practice.puzzle import find_puzzle
from whomp.tui.protocol.solo import StartPuzzle


def shown(player):
    return find_puzzle(player.scene.status.activity.id)


async def opened(player, *keys):
    """The puzzle that those keys bring."""
    before = player.page
    await player.press(*keys)
    await player.until(lambda: player.page is not before and player.board)
    await player.sees("Puzzle rated")
    return shown(player)


async def start(player, puzzle):
    await player.ask(StartPuzzle(id=puzzle.id))
    await player.decision()


async def solve(player):
    for move in shown(player).solution:
        await player.key_in(player.scene.game.parse(move, player.scene.state))
    return await player.sees("Solved!")


@pytest.mark.parametrize(("game", "kind"), KINDS)
async def test_each_kind_is_solved_by_the_usual_keys_and_its_goal_is_whole_at_80x24(
    home, game, kind
):
    puzzle = max(of_kind(game, kind), key=lambda puzzle: len(puzzle.goal))
    async with running(home) as player:
        await start(player, puzzle)
        assert puzzle.goal in " ".join((await player.sees("Puzzle rated")).split())
        assert "(+" in await solve(player)


async def test_the_next_puzzle_follows_the_results_and_the_menu_counts_them(home):
    async with running(home) as player:
        first = await opened(player, "z")
        await solve(player)
        second = await opened(player, "enter")
        assert second.rating > first.rating
        await player.press("a")
        await player.sees("lowers your puzzle rating")
        await opened(player, "y")
        assert "(-" in await player.sees("The answer.")
        assert (await opened(player, "enter")).rating < second.rating
        assert (await opened(player, "w")).game == "capitals"
        await player.press("q")
        await player.sees("1 solved")
    listed = json.loads(whomp("puzzles", "--game", "Propaganda", "--json").stdout)
    assert [each["id"] for each in listed if each["solved"]] == [first.id]
    assert {"id", "game", "position", "goal", "solution", "solved"} <= listed[0].keys()
    assert not list((home / "saves").glob("*.whomp"))


async def test_a_puzzle_is_followed_by_one_of_another_kind(home):
    async with running(home) as player:
        kinds = [(await opened(player, "z")).kind]
        for _ in range(3):
            await solve(player)
            kinds.append((await opened(player, "enter")).kind)
    assert all(first != second for first, second in pairwise(kinds))


async def test_a_claim_that_is_not_broken_is_made_on_the_board_and_only_the_first_try_is_rated(
    home,
):
    puzzle = of_kind("propaganda", "break")[0]
    async with running(home) as player:
        await start(player, puzzle)
        scores = player.scene.state.scores
        while not player.scene.status.activity.verdict:
            await player.type(":end")
        assert "of the 36 rolls" in " ".join((await player.sees("No.")).split())
        assert sum(player.scene.state.scores) > sum(scores)
        lowered = player.scene.status.activity.own_rating.split()[0]
        assert await opened(player, "r") == puzzle and int(lowered) < 1000
        assert f"you {lowered} at Propaganda" in await solve(player)


async def test_a_worse_march_is_shown_its_odds_and_part_of_an_army_is_only_refused(home):
    puzzle = of_kind("capitals", "take")[0]
    goal = puzzle.pose()
    best = goal.game.parse(puzzle.solution[0], goal.start)
    verdicts = {move: goal.judge([move], None, goal.best_answer()) for move in attacks(goal)}
    wrong = next(move for move, said in verdicts.items() if said and "At best" in said.text)
    async with running(home) as player:
        await start(player, puzzle)
        codes = goal.game.board.codes
        await player.type(f":attack {codes[best.origin]} {codes[best.target]} {one_of(best.force)}")
        await player.sees("all that it can spare")
        await player.press("escape")
        await player.key_in(wrong)
        assert "Another way wins" in " ".join((await player.sees("No. At best")).split())


def attacks(goal):
    return goal.game.moves(goal.start)[:-1]


def one_of(force):
    kind = next(kind for kind, count in enumerate(force) if count)
    return "/".join("1" if each == kind else "0" for each in range(3))


async def test_a_hint_is_the_next_move_and_forfeits_the_puzzle(home):
    async with running(home) as player:
        puzzle = await opened(player, "z")
        for _ in puzzle.solution:
            await player.press("h")
            await player.sees("play it")
            await player.press("enter")
        assert "(-" in await player.sees("The answer.")


def test_the_command_opens_the_next_one():
    with Terminal(WHOMP, "puzzles", "--game", "capitals") as screen:
        screen.sees("Puzzle rated")
        screen.sees("capital")
        screen.send("q")
        assert screen.ends() == 0
