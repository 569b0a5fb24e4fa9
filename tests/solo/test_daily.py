"""The daily deal."""

from datetime import date, timedelta

import pytest

from tests.support.screens import running
from tests.support.terminal import WHOMP, Terminal, whomp
from whomp.ai.challenge import choose_challenge, winning_round
from whomp.ai.roster import GAME_BOTS
from whomp.core import Table
from whomp.core.registry import GAMES
from whomp.tui.protocol.solo import StartDaily
from whomp.tui.server.club.daily import daily_table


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


@pytest.mark.parametrize(
    ("game", "chosen"),
    [("propaganda", (2277045254709968590, 9)), ("capitals", (9160135193291146013, 9))],
)
def test_a_dates_deal_is_the_same_anywhere_and_falls_to_normal_but_not_to_less(game, chosen):
    table, bots = daily_table(game, date(2027, 1, 1)), GAME_BOTS[game]
    seed, par = challenge = choose_challenge(table.game, table.rivals, table.key())
    assert challenge == chosen
    players = bots.normal, bots.greedy, *bots.idlers
    normal, *others = (
        winning_round(Table(table.game, seed), bot(), table.rivals) for bot in players
    )
    assert normal == par and not any(others)


def test_tables_vary_from_day_to_day():
    tables = [daily_table("capitals", date(2026, 1, 1) + timedelta(days)) for days in range(30)]
    assert len({table.key() for table in tables}) == 30
    assert len({table.game.board.name for table in tables}) == 5
    assert len({tuple(table.rivals) for table in tables}) == 3


async def test_one_try_is_scored_with_no_aids_and_its_result_can_be_copied(home):
    async with running(home) as player:
        await player.sees("new today")
        await player.press("d")
        await player.sees("not played yet")
        await player.press("enter")
        await player.decision()
        await player.sees("Par is a win in round ")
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
        await player.press("d")
        await player.sees("1 day in a row · 20")
        await player.sees(f"par {shared.rpartition(' Par ')[2].rstrip('.')}")
        await player.press("1")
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
