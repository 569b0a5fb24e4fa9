"""What may be done about a player who stalls. Only their own silence ever allows it."""

from collections.abc import Sequence

from whomp.core.text import DAY, duration
from whomp.saves.match import Match

_SILENCE_LIVE, _SILENCE_SLOW = 120, 3 * DAY
_CLOCK_AT_THE_TABLE, _CLOCK_AWAY = 120, DAY
NOBODY_TO_HAND_OVER = "that takes three missed turns in a row, over ten minutes or more"


def stalls_from(match: Match) -> float:
    """When the turn in progress will count as stalled, unless its player moves."""
    return match.time.moved + (_SILENCE_SLOW if match.terms.is_slow else _SILENCE_LIVE)


def objection_to_clock(match: Match, own_seats: Sequence[int], now: float) -> str:
    """Why the holder of `own_seats` may not start a clock on this turn; empty if they may."""
    state, time = match.table.state, match.time
    if not (own_seats and match.awaited) or state.actor in own_seats or state.actor != state.turn:
        return "a clock is for another person's turn that you are waiting on"
    if time.deadline is not None or time.lapsed or match.seats[state.turn].held:
        return "this turn has a deadline already"
    if now < stalls_from(match):
        silence = duration(stalls_from(match) - time.moved)
        return f"a clock can be started after {silence} without a move"
    return ""


def clock_seconds(match: Match, is_present: bool) -> float:
    """Return the seconds that a started clock gives: a day, unless the player is there live."""
    return _CLOCK_AT_THE_TABLE if is_present and not match.terms.is_slow else _CLOCK_AWAY


def seats_to_hand_over(match: Match, own_seats: Sequence[int], now: float) -> list[int]:
    others = [seat for seat in match.people_in_play if seat not in own_seats] if own_seats else []
    return [seat for seat in others if match.seats[seat].is_abandoned(now)]
