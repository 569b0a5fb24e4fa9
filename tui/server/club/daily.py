"""The daily deal: the same table for everyone on one date, and its score."""

import asyncio
import secrets
from collections import defaultdict
from datetime import UTC, date, datetime
from random import Random
from typing import NamedTuple

from whomp.ai.challenge import Challenge
from whomp.ai.runtime.jobs import ChooseChallenge, pack_game
from whomp.ai.runtime.pool import BotPool
from whomp.core.errors import SetupError
from whomp.core.game import Game, State
from whomp.core.registry import game_type, new_game
from whomp.saves.club.dailies import DailyScore, DailyTry
from whomp.saves.club.results import Result
from whomp.saves.match import Match
from whomp.saves.placing import places
from whomp.saves.store import Store
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.updates import DailyStatus
from whomp.tui.server.club.club import Club

_SEATS_ON = {"world": 3, "isles": 3, "narrows": 2, "japan": 3, "caribbean": 3}
# Mule always sits in, or Easy would win too often for a deal to be found quickly. Fox and Owl never
# do, since a neural network's sums may differ among machines.
_FIRST_RIVAL, _SECOND_RIVALS = "mule", ("tortoise", "hare")
_SECRET = "daily secret"  # a fact of the database
_CHOOSING_SECONDS = 180


class DailyTable(NamedTuple):
    """What goes by the date alone."""

    game: Game[State]
    rivals: list[str]
    day: date

    def key(self, secret: str = "") -> str:
        """What its deal and dice are drawn by."""
        return f"{secret} {self.game.name} {self.day}"


class DailyDeals:
    """A club's daily deals, and the scored tries at them."""

    def __init__(self, club: Club, pool: BotPool) -> None:
        self._club, self._pool = club, pool
        self._choosing = defaultdict[str, asyncio.Lock](asyncio.Lock)  # by game
        club.while_counting.append(self._score)

    def chosen(self, table: DailyTable, is_open: bool) -> Challenge | None:
        """Return the table's dice and par, if they have been chosen yet."""
        stored = self._club.database.fact(_fact_name(table, is_open))
        return Challenge(*map(int, stored.split())) if stored else None

    async def choose(self, table: DailyTable, is_open: bool) -> Challenge:
        """Return the table's dice and par, which takes some seconds the first time.

        Unless it `is_open`, they are this club's own, so that nobody can learn them at home.
        """
        async with self._choosing[table.game.name]:
            if challenge := self.chosen(table, is_open):
                return challenge
            key = table.key("" if is_open else self._secret())
            job = ChooseChallenge(pack_game(table.game), table.rivals, key)
            outcome = await self._pool.run(job, _CHOOSING_SECONDS)
            if not (challenge := outcome.challenge):
                raise Refused(f"the deal could not be chosen: {outcome.error}")
            stored = f"{challenge.seed} {challenge.par}"
            self._club.database.set_fact(_fact_name(table, is_open), stored)
            return challenge

    def _secret(self) -> str:
        if not self._club.database.fact(_SECRET):
            self._club.database.set_fact(_SECRET, secrets.token_hex(16))
        return str(self._club.database.fact(_SECRET))

    def begin(self, account_id: str, match: Match) -> bool:
        """Make `match` the player's scored try, unless they have one. Return whether it is."""
        club, game = self._club, match.table.game.name
        club.accounts.create_if_local(account_id, club.clock.unix())
        return club.dailies.begin(account_id, game, match.terms.daily, match.id)

    def _score(self, match: Match, result: Result) -> None:
        if match.terms.scored and match.solo_seat is not None:
            self._club.dailies.finish(result.id, score_of(match, match.solo_seat))


def _fact_name(table: DailyTable, is_open: bool) -> str:
    return f"{'open' if is_open else 'secret'} daily {table.game.name} {table.day}"


def day_at(unix_time: float) -> date:
    """Return the date in UTC, so that friends in any two places have the same deal."""
    return datetime.fromtimestamp(unix_time, UTC).date()


def read_day(text: str) -> date:
    try:
        return datetime.strptime(
            text.strip().replace("/", "-").replace(".", "-"), "%Y-%m-%d"
        ).date()
    except ValueError:
        raise SetupError(f"{text[:30]!r} is not a date; write YYYY-MM-DD") from None


def daily_table(name: str, day: date) -> DailyTable:
    kind = game_type(name)
    rng = Random(f"{kind.name} {day}")
    board, players = rng.choice(list(_SEATS_ON.items()))
    game = new_game(name, players, board=board, preset="campaign", rules=kind.short_game)
    return DailyTable(game, [_FIRST_RIVAL, *rng.sample(_SECOND_RIVALS, players - 2)], day)


def is_under_way(attempt: DailyTry, store: Store) -> bool:
    return not attempt.score and store.autosave_of(attempt.match_id).exists()


def score_of(match: Match, seat: int) -> DailyScore:
    table, game = match.table, match.table.game

    def own_and_best_other(state: State) -> tuple[int, int]:
        scores = list(game.scores(state))
        return scores.pop(seat), max(scores)

    ends = {mark.state.round - 1: mark.state for mark in reversed(table.history.checkpoints)}
    ends[table.state.round] = table.state
    pairs = [own_and_best_other(ends[number]) for number in sorted(ends) if number > 0]
    course = "".join("+" if own > other else "-" if own < other else "=" for own, other in pairs)
    (own, other), place = own_and_best_other(table.state), places(match)[seat]
    how = "won" if place.won else "resigned" if place.quit else "lost"
    words = f"{how} in round {table.state.round}, {own} to {other}"
    return DailyScore(place.won, table.state.round, own - other, words, course, place.quit)


def daily_status(match: Match) -> DailyStatus | None:
    terms, seat = match.terms, match.solo_seat
    if not terms.daily:
        return None
    score = score_of(match, seat) if seat is not None and match.has_result else None
    return DailyStatus(match.table.game.name, terms.daily, score, terms.scored, terms.par)
