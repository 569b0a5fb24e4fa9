"""What can happen in Propaganda."""

from typing import Literal

from whomp.core.game import Amount, EarlyEnding, Event, Land, Side, TurnBegan
from whomp.core.propaganda.state import Die

Ending = Literal["call", "last-claim", "round-limit", EarlyEnding]


class Placed(Event, frozen=True, tag="placed"):
    notable = True
    side: Side
    value: Amount
    land: Land


class Rolled(Event, frozen=True, tag="rolled"):
    side: Side
    first: Die
    second: Die


class Stepped(Event, frozen=True, tag="stepped"):
    """`side` moved `owner`'s token: a push if they differ."""

    notable = True
    side: Side
    owner: Side
    value: Amount
    origin: Land
    land: Land


class Whomped(Event, frozen=True, tag="whomped"):
    owner: Side
    value: Amount
    origin: Land
    land: Land


class Rewarded(Event, frozen=True, tag="rewarded"):
    """`side` got the bounty for the tokens that it has just whomped."""

    side: Side
    points: Amount
    score: Amount


class Claimed(Event, frozen=True, tag="claimed"):
    notable = True
    side: Side
    land: Land
    score: Amount


class Declared(Event, frozen=True, tag="declared"):
    notable = True
    side: Side
    score: Amount


class Lapsed(Event, frozen=True, tag="lapsed"):
    """`side` got ahead of `declarer` and did not declare."""

    side: Side
    declarer: Side


class Ended(Event, frozen=True, tag="ended"):
    how: Ending


EVENT_TYPES = (
    TurnBegan, Placed, Rolled, Stepped, Whomped, Rewarded, Claimed, Declared, Lapsed, Ended,
)  # fmt: skip
