"""How processor time and memory grow when a job is ten times its usual size."""

import asyncio
import contextlib
import tracemalloc
from time import process_time

from tests.benchmarks.common import fresh_home, long_match
from tests.support.clients import Client, seated, shared
from tests.support.games import advance, some_match, store_match
from tests.support.pages import browsing
from tests.support.screens import presenter_of, server_at
from tests.support.shapes import shaped_board
from whomp.core import Table, new_game
from whomp.core.registry import GAMES
from whomp.saves.club.leagues import LeagueTerms
from whomp.saves.club.results import Placing, Result
from whomp.saves.files import read_save
from whomp.saves.match import new_id
from whomp.tui.client.games.log import Log
from whomp.tui.client.terminal.map.layout import lay_out
from whomp.tui.protocol import club, requests, solo
from whomp.tui.server.policy.access import HostedAccess
from whomp.tui.server.policy.limits import Limits

# Each of these prepares a host and a size, and returns the jobs to measure.


async def rounds(server, size):
    match = long_match("capitals", size)

    async def save_and_load():
        read_save(store_match(server.club.folder, match))

    async def show_the_log_and_charts():
        log = Log(presenter := presenter_of(match))
        return [log.turn(turn, detail=True) for turn in range(log.turns)], presenter.course()

    return save_and_load, show_the_log_and_charts


async def saves(server, size):
    match, ada = some_match(), Client(server, "ada")
    match.seats[0].owner = ada.connection.player.id
    for _ in range(size):
        match.id = new_id()
        store_match(server.club.folder, match)

    async def show_the_menu_and_the_list():
        assert (await ada.ask(requests.GetOverview())).saves == size
        for request in (club.GetAgenda(), requests.ListSaves(0, 50)):
            await ada.ask(request)

    return (show_the_menu_and_the_list,)


async def players(server, size):
    """All are online, and each has finished 20 games with the first."""
    first, *_ = [Client(server, f"p{number}") for number in range(size)]
    with server.club.database.transaction():
        for number in range(20 * size):
            pair = enumerate(("p0", f"p{1 + number % (size - 1)}"))
            placings = [Placing(n, f"key-{name}", name, n + 1, not n, False) for n, name in pair]
            kind = {"rated": True, "public": True, "contest": True}
            result = Result(new_id(), "capitals", "World", number, 9, **kind, placings=(*placings,))
            server.club.results.record(result)

    async def show_the_lobby_and_the_players():
        for request in (club.GetAgenda(), club.GetLobby(), club.ListPlayers()):
            await first.ask(request)

    async def show_the_leaderboard_and_a_record():
        for request in (club.GetLeaderboard(), solo.GetProfile(), solo.ListResults("")):
            await first.ask(request)

    return show_the_lobby_and_the_players, show_the_leaderboard_and_a_record


async def chat_lines(server, size):
    _, ada, bea = await shared(server)

    async def say_them_in_the_lobby_and_at_a_table():
        for number in range(size):
            await ada.ask(club.SayInLobby(f"line {number}"))
            await ada.ask(requests.Chat(f"line {number}"))
            del ada.updates[:], bea.updates[:]

    return (say_them_in_the_lobby_and_at_a_table,)


async def territories(server, size):
    async def read_and_draw_the_map():
        lay_out.cache_clear()
        lay_out(shaped_board(size), 120, 32, 2)

    async def play_three_rounds_of_normal_bots():
        board = shaped_board(size)
        for name in GAMES:
            advance(Table(new_game(name, 4, board=board, preset="campaign"), 1), rounds=3)

    async def make_the_page():
        match = seated(
            some_match("capitals", 4, until=lambda _: True, board=shaped_board(size)), "ada"
        )
        store_match(server.club.folder, match)
        async with browsing(server, "ada", f"table={match.id}") as page:
            await page.until(lambda: page.screen.get("map"))

    return read_and_draw_the_map, play_three_rounds_of_normal_bots, make_the_page


async def leagues(server, size):
    """Each has all sixteen players, and has begun."""
    first, *others = (Client(server, f"p{number}") for number in range(16))
    for number in range(size):
        key = await first.ask(club.CreateLeague(LeagueTerms(f"League {number}", "capitals")))
        for other in others:
            await other.ask(club.JoinLeague(server.club.leagues.get(key).code))
        await first.ask(club.BeginLeague(key, True))

    async def show_the_menu_the_list_and_one():
        for request in (club.GetAgenda(), club.ListLeagues(), club.GetLeague(key)):
            await first.ask(request)

    return (show_the_menu_the_list_and_one,)


USUAL = {rounds: 20, saves: 100, players: 20, chat_lines: 100, territories: 42, leagues: 5}


async def cost(job):
    """The least of three times, in milliseconds, and the most memory allocated, in megabytes."""
    times = []
    for _ in range(3):
        started = process_time()
        await job()
        times.append((process_time() - started) * 1000)
    tracemalloc.start()
    await job()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return min(times), peak


async def costs(prepare, size):
    access = HostedAccess(Limits(chat_rate=1e8, leagues=1000))
    with fresh_home() as home, contextlib.closing(server_at(home, access)) as server:
        return {job.__name__: await cost(job) for job in await prepare(server, size)}


async def main():
    for prepare, size in USUAL.items():
        usual, tenfold = await costs(prepare, size), await costs(prepare, 10 * size)
        for job, (time, memory) in tenfold.items():
            print(
                f"{size} to {10 * size} {prepare.__name__}, {job}:",
                f"{time:.0f} ms (x{time / usual[job][0]:.1f}),",
                f"{memory:.1f} MB (x{memory / usual[job][1]:.1f})",
                flush=True,
            )


if __name__ == "__main__":
    asyncio.run(main())
