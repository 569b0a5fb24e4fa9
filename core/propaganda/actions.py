"""What can be done in Propaganda."""

from whomp.core.game import Action


class DrawOrder(Action, frozen=True):
    """Chance: the order of set-up. Play runs the other way."""

    order: tuple[int, ...]
    twos: tuple[int, ...] = ()  # in a fair deal: where the 2s go, in that order


class Roll(Action, frozen=True):
    first: int
    second: int


class Place(Action, frozen=True):
    land: int


class MoveToken(Action, frozen=True):
    """Move or push a token across one border. `token` indexes `Position.tokens`."""

    token: int
    land: int


class End(Action, frozen=True):
    """End the propaganda phase, or the turn."""


class Declare(Action, frozen=True):
    pass


class Pass(Action, frozen=True):
    """Let the chance to declare go by."""


END, DECLARE, PASS = End(), Declare(), Pass()
