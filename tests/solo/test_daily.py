"""The daily deal."""

from datetime import date, timedelta

import pytest

from tests.support.screens import running
from tests.support.terminal import WHOMP, Terminal, whomp
from whomp.core.registry import GAMES
from whomp.tui.protocol.solo import StartDaily
from whomp.tui.server.club.daily import deal_for


def moves_of(player):
    table = player.server.rooms[player.scene.status.id].match.table
    return [step.move for step in table.history.steps]


@pytest.mark.parametrize("game", GAMES)
async def test_the_same_moves_make_the_same_game_for_anyone_also_across_a_break(tmp_path, game):
    games = []
    for name, stops in (("ada", [3]), ("bea", [2, 3])):
        for stop in stops:
            async with running(tmp_path / name) as player:
                await player.ask(StartDaily(game, "2026-03-01"))
                await player.play(until=lambda state, stop=stop: state.round >= stop)
                moves = moves_of(player)
        games.append(moves)
    assert games[0] == games[1] and len(games[0]) > 20


def test_a_dates_deal_is_the_same_in_every_version():
    deals = [deal_for(game, date(2027, 1, 1)) for game in ("propaganda", "capitals")]
    assert [(deal.game.board.name, deal.rivals, deal.seed) for deal in deals] == [
        ("The Narrows", ["tortoise"], 7100287627271942356),
        ("World", ["tortoise", "hare"], 6146147887291697609),
    ]


def test_deals_vary_from_day_to_day():
    deals = [deal_for("capitals", date(2026, 1, 1) + timedelta(days)) for days in range(30)]
    assert len({deal.seed for deal in deals}) == 30
    assert len({deal.game.board.name for deal in deals}) == 5
    assert len({tuple(deal.rivals) for deal in deals}) > 6


async def test_one_try_is_scored_with_no_aids_and_its_result_can_be_copied(home):
    async with running(home) as player:
        await player.sees("new today")
        await player.press("d")
        await player.sees("not played yet")
        await player.press("enter")
        await player.decision()
        for key in "hsl":
            await player.press(key)
            await player.sees("one scored try")
        await player.press("q")
        await player.sees("under way")
        await player.press("d")
        await player.sees("not played yet")
        await player.sees("under way")
        await player.press("enter")
        await player.play()
        await player.sees("Whomp daily")
        await player.press("c")
        await player.sees("Copied")
        shared = player.app.clipboard
        assert "Propaganda: " in shared and " in round " in shared and "practice" not in shared
        await player.press("q")
        await player.sees("1 day in a row")
        await player.press("d", "1")
        await player.sees("Another try is for practice")
        await player.press("y")
        await player.play(until=lambda state: state.round > 1)
        await player.press("#", "y")
        await player.sees("(practice): resigned")
        await player.press("q", "d")
        assert shared in " ".join((await player.sees("the next in")).split())


def test_the_command_takes_a_date_and_prints_the_result():
    with Terminal(WHOMP, "daily", "Capitals", "--date", "2026/3/1") as screen:
        screen.sees("m menu")
        screen.send("#y")
        screen.sees("Game over")
        screen.send("q")
        assert screen.ends() == 0
    assert b"Whomp daily 2026-03-01, Capitals: resigned" in screen.raw.rpartition(b"?1049l")[2]
    assert "YYYY-MM-DD" in whomp("daily", "capitals", "--date", "01-03-26x").stderr
