"""A host is killed at random moments. Whatever a player's screen had shown must still be true."""

import asyncio
import contextlib
import sys
from itertools import count
from random import Random

import asyncssh

from tests.benchmarks.common import fresh_home
from tests.support.games import some_match, store_match
from tests.support.hosting import Server, key_of
from tests.support.openssh import identity_of
from whomp.core import builtin_map
from whomp.core.fixtures import make_fixtures
from whomp.saves.club.accounts import Accounts
from whomp.saves.club.database import ClubDatabase
from whomp.saves.club.devices import Credential
from whomp.saves.club.leagues import FORFEIT, Fixture, League, Leagues, LeagueTerms
from whomp.saves.entry import file_name
from whomp.saves.files import read_save
from whomp.saves.match import Terms, new_id

ENTRANTS = [f"entrant{number}" for number in range(8)]


class Witness:
    def __init__(self, home, kills):
        self.folder, self._numbers = home / "hosted", count()
        # What a screen showed:
        self.accounts, self.turns, self.resigned, self.forfeits = [], [], [], []
        self.games = [self._store_game("a0", "b0"), self._store_game("a1", "b1", teams="RB,G")]
        self.to_resign = [self._store_game(f"c{n}", "winner") for n in range(kills * 3)]
        self._names = {identity_of(name): name for name in ENTRANTS}
        self._league = self._store_league()

    def _store_league(self):
        players = list(self._names)
        fixtures = [
            Fixture(number, tuple(players[player] for player in game), new_id())
            for number, games in enumerate(make_fixtures(len(players), 2), 1)
            for game in games
        ]
        terms = LeagueTerms("Winter", "propaganda")
        with contextlib.closing(ClubDatabase(self.folder)) as database:
            for identity, name in self._names.items():
                Accounts(database).create(Credential(identity), name)
            league = League(new_id(), "WINTER", terms, players, fixtures=fixtures)
            Leagues(database).add(league, builtin_map("world").data)
        return league.id

    def league(self):
        with contextlib.closing(ClubDatabase(self.folder)) as database:
            return Leagues(database).get(self._league)

    def _save_of(self, fixture):
        return self.folder / "saves" / file_name(fixture.match_id, "auto")

    def _store_game(self, *names, **rules):
        match = some_match(players=3, rules={"target": "1000", **rules})
        for seat, name in zip(match.seats, names, strict=False):
            seat.name, seat.bot, seat.owner = name, None, identity_of(name)
        match.terms = Terms(identity_of(names[0]), hints=False, loading=False, days=0, rated=True)
        return store_match(self.folder, match)

    async def _sit(self, server, name):
        visitor = await server.visit(key_of(name), username=name)
        await visitor.sees("Your turn")
        await visitor.does("y", f"{name}: ")
        return visitor

    async def join(self, server):
        name = f"new{next(self._numbers)}"
        visitor = await server.visit(key_of(name), username=name)
        await visitor.sees(f"You are {name}.")
        self.accounts.append(name)
        visitor.drop()

    async def take_turn(self, server, path):
        match = read_save(path)[0]
        state = match.table.state
        if not match.awaited:
            return await asyncio.sleep(0.05)
        visitor = await self._sit(server, match.seats[state.turn].name)
        if state.phase == "push":
            await visitor.does(":end\r", "e end turn")
        visitor.send(":end\r")
        while not any(words in visitor.text for words in ("to decide", "playing", "thinking")):
            if "will you declare" in visitor.text:
                visitor.send("n")
            await asyncio.sleep(0.01)
        self.turns.append((path, state.round, state.order.index(state.turn)))
        return visitor.drop()

    async def resign(self, server):
        path = self.to_resign.pop()
        visitor = await self._sit(server, read_save(path)[0].seats[0].name)
        await visitor.does("#y", "Ratings")
        self.resigned.append(path)
        visitor.drop()

    async def play_in_league(self, server):
        """Call off a game of the round, which forfeits it."""
        fixtures = enumerate(self.league().fixtures)
        saves = ((number, self._save_of(each)) for number, each in fixtures if each.remaining)
        matches = ((number, read_save(path)[0]) for number, path in saves if path.exists())
        if not (found := next((each for each in matches if each[1].awaited), None)):
            return await asyncio.sleep(0.05)
        number, match = found
        visitor = await self._sit(server, self._names[match.awaited])
        await visitor.does("#y", "called off")
        self.forfeits.append((number, match.awaited))
        return visitor.drop()

    def league_faults(self):
        """Each forfeit that was shown is in the standings, and no fixture had two games."""
        fixtures = self.league().fixtures
        saves = (read_save(path)[0] for path in self.folder.glob("saves/*.whomp"))
        pairs = [frozenset(s.player for s in match.seats) for match in saves if match.terms.league]
        missing = sum(fixtures[number].places.get(who) != FORFEIT for number, who in self.forfeits)
        return missing + len(pairs) - len(set(pairs))

    def lost(self):
        with contextlib.closing(ClubDatabase(self.folder)) as database:
            names = {name for (name,) in database.rows("SELECT name FROM accounts")}
            results = {key for (key,) in database.rows("SELECT id FROM results")}
        lost = [name for name in self.accounts if name not in names]
        lost += [path.name for path in self.resigned if path.name[:8] not in results]
        states = {path: read_save(path)[0].table.state for path in self.games}
        reached = {path: (s.round, s.order.index(s.turn)) for path, s in states.items()}
        return lost + [turn for turn in self.turns if reached[turn[0]] <= turn[1:]]

    def miscounted(self):
        """Each game that was resigned, seen or not, has moved the winner's rating just once."""
        saves = (read_save(path)[0] for path in self.folder.glob("saves/*.whomp"))
        decided = {match.id for match in saves if match.has_result}
        query = """SELECT result, rating_before, rating_after FROM placings
            WHERE name = 'winner' ORDER BY rowid"""
        with contextlib.closing(ClubDatabase(self.folder)) as database:
            rows = database.rows(query)
        befores, afters = [row[1] for row in rows], [1500, *(row[2] for row in rows)]
        breaks = sum(before != after for before, after in zip(befores, afters, strict=False))
        return len(decided ^ {row[0] for row in rows}) + len(rows) - len(decided) + breaks


async def again_and_again(task, *arguments):
    with contextlib.suppress(asyncssh.Error, OSError, IndexError):
        while True:
            await task(*arguments)


async def main(home, kills):
    witness, rng, lost = Witness(home, kills), Random(0), set()
    with Server(home) as server:
        for _ in range(kills):
            jobs = [(witness.join,), (witness.resign,), (witness.play_in_league,)]
            jobs += [(witness.take_turn, path) for path in witness.games]
            tasks = [asyncio.create_task(again_and_again(d, server, *rest)) for d, *rest in jobs]
            await asyncio.sleep(rng.uniform(1, 5))
            server.process.kill()
            await asyncio.sleep(0.2)  # for the screens to take in what was sent
            for task in tasks:
                task.cancel()
            assert "Traceback" not in server.log, server.log
            lost.update(witness.lost())
            server.restart()
        await asyncio.sleep(3)
    seen = len(witness.accounts), len(witness.turns), len(witness.resigned)
    print("{} kills, among {} new accounts, {} turns and {} results".format(kills, *seen))
    print(f"lost: {len(lost)} {lost or ''}; results not counted just once: {witness.miscounted()}")
    stage = f"{len(witness.forfeits)} forfeits, up to round {witness.league().latest_round}"
    print(f"the league: {stage}; faults: {witness.league_faults()}")


if __name__ == "__main__":
    with fresh_home() as folder:
        asyncio.run(main(folder, int(sys.argv[1]) if sys.argv[1:] else 100))
