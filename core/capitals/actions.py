"""What can be done in Capitals."""

from whomp.core.capitals.force import Force
from whomp.core.game import Action


class Deal(Action, frozen=True):
    """Chance: the order of play, each side's capital, and each territory's side."""

    order: tuple[int, ...]
    capitals: tuple[int, ...]
    owners: tuple[int, ...]


class Volley(Action, frozen=True):
    """Chance: one round of dice, a digit each, infantry's first and cannon's last."""

    attack: str
    defence: str


class Draw(Action, frozen=True):
    """Chance: the card earned by a turn."""

    card: int


class Place(Action, frozen=True):
    land: int
    force: Force


class Buy(Action, frozen=True):
    land: int
    force: Force


class Trade(Action, frozen=True):
    cards: tuple[int, ...]  # ascending, so that a set is one action in whatever order it is named


class Found(Action, frozen=True):
    """Make a depot: by showing its card, or freely when there is nowhere left to buy."""

    land: int


class Attack(Action, frozen=True):
    origin: int
    target: int
    force: Force


class Defend(Action, frozen=True):
    force: Force


class Lose(Action, frozen=True):
    force: Force


class Fight(Action, frozen=True):
    """Roll another round."""


class Press(Action, frozen=True):
    """Go on against the reserve, adding `force`, which may be empty, from the origin."""

    force: Force


class Retreat(Action, frozen=True):
    """Go home, losing the one unit in `force`."""

    force: Force


class Move(Action, frozen=True):
    origin: int
    target: int
    force: Force


class End(Action, frozen=True):
    """End the phase; after moving, the turn."""


END, FIGHT = End(), Fight()
