"""The daily deal: the same table for everyone on one date, and its score."""

import secrets
from datetime import UTC, date, datetime
from random import Random
from typing import NamedTuple

from whomp.core.errors import SetupError
from whomp.core.game import Game, State
from whomp.core.registry import game_type, new_game
from whomp.saves.club.dailies import DailyScore, DailyTry
from whomp.saves.club.results import Result
from whomp.saves.match import Match
from whomp.saves.placing import places
from whomp.saves.store import Store
from whomp.tui.protocol.updates import DailyStatus
from whomp.tui.server.club.club import Club

_SEATS_ON = {"world": 3, "isles": 3, "narrows": 2, "japan": 3, "caribbean": 3}
# Left out: bots with a neural network, whose sums may differ among machines, and the weakest bot.
_RIVALS = "tortoise", "hare", "mule"
_SECRET = "daily secret"  # a fact of the database


class Deal(NamedTuple):
    game: Game[State]
    rivals: list[str]
    seed: int


class DailyDeals:
    """A club's scored tries at the daily deals."""

    def __init__(self, club: Club) -> None:
        self._club = club
        club.while_counting.append(self._score)

    def secret(self) -> str:
        """What makes this club's dice its own, so that nobody can learn them at home."""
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


def deal_for(name: str, day: date, secret: str = "") -> Deal:
    """The map and the rivals go by the date alone; the position and the dice, by `secret` too."""
    kind = game_type(name)
    rng = Random(f"{kind.name} {day}")
    board, players = rng.choice(list(_SEATS_ON.items()))
    game = new_game(name, players, board=board, preset="campaign", rules=kind.short_game)
    rivals, dice = rng.sample(_RIVALS, players - 1), Random(f"{secret} {kind.name} {day}")
    return Deal(game, rivals, (dice if secret else rng).getrandbits(63))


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
    return DailyStatus(match.table.game.name, terms.daily, score, terms.scored)
