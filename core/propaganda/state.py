"""A position in Propaganda."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from whomp.core.game import Amount, State

VALUES = (8, 4, 3, 2)
SLOT = {value: slot for slot, value in enumerate(VALUES)}
UNPLACED = UNCLAIMED = NO_CALL = -1

Die = Annotated[int, Meta(ge=1, le=6)]
Phase = Literal["order", "place", "roll", "push", "move", "declare", "over"]


class Position(State, kw_only=True):
    tokens: list[int]  # where each token stands: seat 0's 8, 4, 3 and 2, then seat 1's, ...
    claims: tuple[int, ...]  # the seat that claimed each territory
    scores: tuple[Amount, ...]
    phase: Phase = "order"
    dice: tuple[Die, ...] = ()
    budget: int = 0
    pushed: tuple[int, ...] = ()  # tokens pushed in this phase
    declarer: int = NO_CALL

    def copy(self) -> Self:
        return replace(self, tokens=self.tokens[:])

    def add_points(self, seat: int, points: int) -> None:
        self.scores = (*self.scores[:seat], self.scores[seat] + points, *self.scores[seat + 1 :])

    def bounties(self, points: Sequence[int]) -> list[int]:
        """The part of each seat's score that is not from its claims, which are worth `points`."""
        rest = list(self.scores)
        for seat, worth in zip(self.claims, points, strict=True):
            if seat != UNCLAIMED:
                rest[seat] -= worth
        return rest

    def tokens_of(self, seat: int) -> list[int]:
        """Where a seat's 8, 4, 3 and 2 stand."""
        return self.tokens[seat * 4 : seat * 4 + 4]

    def eights(self) -> list[int]:
        """Where each seat's 8 stands."""
        return self.tokens[::4]

    def tokens_on(self, land: int) -> list[int]:
        return [token for token, place in enumerate(self.tokens) if place == land]


# A token is its index in `Position.tokens`. Only this module knows how that is made up.


def token_of(seat: int, slot: int) -> int:
    """Return the token of `seat` whose value is `VALUES[slot]`."""
    return seat * 4 + slot


def owner_of(token: int) -> int:
    return token >> 2


def slot_of(token: int) -> int:
    return token & 3


def value_of(token: int) -> int:
    return VALUES[token & 3]


def eight_of(seat: int) -> int:
    return seat * 4
