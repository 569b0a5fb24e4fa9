"""Dealing out the board, and the starting forces."""

from collections import Counter
from random import Random

from whomp.core.capitals import events as ev
from whomp.core.capitals.actions import Deal
from whomp.core.capitals.force import Force, cheapest, minus
from whomp.core.capitals.state import Position
from whomp.core.game import Events

_FORCES = {2: (15, 5, 5), 3: (15, 5, 5), 4: (15, 5, 7), 5: (12, 5, 3), 6: (12, 3, 3)}
WORLD_SIZE = 42
NEUTRAL_CAPITAL: Force = (2, 1, 1)


def starting_force(players: int, territories: int) -> Force:
    scale = max(territories, WORLD_SIZE)
    infantry, cavalry, cannon = (-(-count * scale // WORLD_SIZE) for count in _FORCES[players])
    return infantry, cavalry, cannon


def _dealing_ring(order: tuple[int, ...], sides: int, territories: int) -> list[int]:
    """Return the side that gets each card. It deals backwards, so later sides get the extras."""
    ring = [*order, *range(len(order), sides)][::-1]
    return [ring[index % sides] for index in range(territories)]


def shuffle(players: int, sides: int, territories: int, rng: Random) -> Deal:
    order = tuple(rng.sample(range(players), players))
    cards = rng.sample(range(territories), territories)
    owners = dict(zip(cards, _dealing_ring(order, sides, territories), strict=True))
    capitals = sorted(cards[:sides], key=owners.__getitem__)
    return Deal(order, tuple(capitals), tuple(owners[land] for land in range(territories)))


def is_fair(deal: Deal, players: int, sides: int, territories: int) -> bool:
    return (
        sorted(deal.order) == list(range(players))
        and Counter(deal.owners) == Counter(_dealing_ring(deal.order, sides, territories))
        and all(0 <= land < territories for land in deal.capitals)
        and [deal.owners[land] for land in deal.capitals] == list(range(sides))
    )


def lay_out(state: Position, deal: Deal, events: Events) -> None:
    players = len(deal.order)
    state.order, state.capitals, state.owners = deal.order, deal.capitals, list(deal.owners)
    left = [starting_force(players, len(deal.owners))] * players
    for land, side in enumerate(deal.owners):
        if side < players:
            state.units[land] = cheapest(left[side], 1)
            left[side] = minus(left[side], state.units[land])
        else:
            state.units[land] = NEUTRAL_CAPITAL if land in deal.capitals else (1, 0, 0)
    state.unplaced = tuple(left)
    if events is not None:
        events += [ev.Dealt(side, land) for side, land in enumerate(deal.capitals)]
