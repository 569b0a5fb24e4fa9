"""What can happen in Capitals."""

from typing import Annotated, Literal

from msgspec import Meta

from whomp.core.capitals.force import Force
from whomp.core.game import Amount, EarlyEnding, Event, Land, Side, TurnBegan

Dice = Annotated[str, Meta(pattern=r"\A[1-6]*\Z")]
Ending = Literal["capitals", "crowns", "world", "round-limit", EarlyEnding]


class Dealt(Event, frozen=True, tag="dealt"):
    side: Side
    capital: Land


class Placed(Event, frozen=True, tag="placed"):
    notable = True
    side: Side
    land: Land
    force: Force


class Earned(Event, frozen=True, tag="earned"):
    side: Side
    points: Amount


class Crowned(Event, frozen=True, tag="crowned"):
    side: Side
    crowns: Amount
    total: Amount


class Traded(Event, frozen=True, tag="traded"):
    notable = True
    side: Side
    cards: tuple[Amount, ...]
    points: Amount


class Bought(Event, frozen=True, tag="bought"):
    notable = True
    side: Side
    land: Land
    force: Force


class Founded(Event, frozen=True, tag="founded"):
    notable = True
    side: Side
    land: Land
    by_card: bool


class Attacked(Event, frozen=True, tag="attacked"):
    side: Side
    origin: Land
    land: Land
    force: Force
    defender: Side


class Rolled(Event, frozen=True, tag="rolled"):
    side: Side
    defender: Side
    attackers: Force
    defenders: Force
    attack_dice: Dice
    defence_dice: Dice


class Lost(Event, frozen=True, tag="lost"):
    side: Side
    force: Force


class Pressed(Event, frozen=True, tag="pressed"):
    side: Side
    force: Force


class Decided(Event, frozen=True, tag="decided"):
    """The attack is over."""

    notable = True
    outcome: Literal["taken", "repelled", "retreated"]
    depot_destroyed: bool = False


class Eliminated(Event, frozen=True, tag="eliminated"):
    side: Side
    victim: Side
    cards: Amount


class Moved(Event, frozen=True, tag="moved"):
    notable = True
    side: Side
    origin: Land
    land: Land
    force: Force


class HandedOver(Event, frozen=True, tag="handed"):
    """The units that have just moved stopped on a partner's land, and are now the partner's."""

    side: Side
    partner: Side
    force: Force


class Drew(Event, frozen=True, tag="drew"):
    side: Side
    card: int


class Ended(Event, frozen=True, tag="ended"):
    how: Ending


EVENT_TYPES = (
    TurnBegan, Dealt, Placed, Earned, Crowned, Traded, Bought, Founded, Attacked, Rolled, Lost,
    Pressed, Decided, Eliminated, Moved, HandedOver, Drew, Ended,
)  # fmt: skip
