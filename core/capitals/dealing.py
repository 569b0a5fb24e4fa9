"""Dealing out the board, and the starting forces."""

from collections import Counter
from itertools import combinations
from random import Random

from whomp.core.board.model import Board
from whomp.core.capitals import events as ev
from whomp.core.capitals.actions import Deal
from whomp.core.capitals.force import Force, cheapest, minus
from whomp.core.capitals.state import Position
from whomp.core.deals import are_adjacent, lands_apart, most_even
from whomp.core.game import Events
from whomp.core.teams import Teams

_FORCES = {2: (15, 5, 5), 3: (15, 5, 5), 4: (15, 5, 7), 5: (12, 5, 3), 6: (12, 3, 3)}
WORLD_SIZE = 42
NEUTRAL_CAPITAL: Force = (2, 1, 1)
# What each is worth to a seat, in hundredths of a point of winning chance, as fitted to games of
# Normal bots. They are whole numbers, so that every machine chooses the same deal.
_LAND, _INCOME = 500, 400  # a territory; three of them, which pay income
_EXPOSED_LAND = -1500  # over one more than its steps from the nearest rival capital
_RIVAL_CAPITAL = -1200  # over its steps from one's own
_TARGET = 300  # a territory that new units can attack from the capital


def starting_force(players: int, territories: int) -> Force:
    scale = max(territories, WORLD_SIZE)
    infantry, cavalry, cannon = (-(-count * scale // WORLD_SIZE) for count in _FORCES[players])
    return infantry, cavalry, cannon


def _dealing_ring(order: tuple[int, ...], sides: int, territories: int) -> list[int]:
    """Return the side that gets each card. It deals backwards, so later sides get the extras."""
    ring = [*order, *range(len(order), sides)][::-1]
    return [ring[index % sides] for index in range(territories)]


def shuffle(order: tuple[int, ...], sides: int, territories: int, rng: Random) -> Deal:
    cards = rng.sample(range(territories), territories)
    owners = dict(zip(cards, _dealing_ring(order, sides, territories), strict=True))
    capitals = sorted(cards[:sides], key=owners.__getitem__)
    return Deal(order, tuple(capitals), tuple(owners[land] for land in range(territories)))


def likely_even(
    board: Board, order: tuple[int, ...], sides: int, team_of: Teams, rng: Random
) -> Deal:
    """Return a deal whose capitals lie apart, and whose teams have much the same prospects."""

    def draw() -> Deal:
        capitals = lands_apart(board, sides, rng)
        others = [land for land in range(board.size) if land not in capitals]
        shares = _dealing_ring(order, sides, board.size)[sides:]
        owners = dict(zip(rng.sample(others, len(others)), shares, strict=True))
        owners |= {land: side for side, land in enumerate(capitals)}
        return Deal(order, tuple(capitals), tuple(owners[land] for land in range(board.size)))

    return most_even(draw, lambda deal: _unevenness(board, deal, team_of), sides * board.size)


def _unevenness(board: Board, deal: Deal, team_of: Teams) -> tuple[int, int]:
    """Count the players' capitals that touch, then the gap between the teams' prospects."""
    capitals = deal.capitals[: len(deal.order)]
    prospects = [
        sum(_prospects(board, deal, seat, team) for seat in team) // len(team)
        for team in {team_of[seat] for seat in deal.order}
    ]
    touching = sum(are_adjacent(board, *pair) for pair in combinations(capitals, 2))
    return touching, max(prospects) - min(prospects)


def _prospects(board: Board, deal: Deal, seat: int, team: tuple[int, ...]) -> int:
    capital = deal.capitals[seat]
    from_rivals = [board.distances[deal.capitals[each]] for each in deal.order if each not in team]
    lands = [land for land, owner in enumerate(deal.owners) if owner == seat]
    return (
        _LAND * len(lands)
        + _INCOME * (len(lands) // 3)
        + sum(_EXPOSED_LAND // (1 + min(steps[land] for steps in from_rivals)) for land in lands)
        + sum(_RIVAL_CAPITAL // steps[capital] for steps in from_rivals)
        + sum(_TARGET for land in board.neighbours[capital] if deal.owners[land] not in team)
    )


def dealt_to(order: tuple[int, ...], deal: Deal) -> Deal:
    side_of = (*order, len(order))  # the neutral keeps its place
    owners = tuple(side_of[owner] for owner in deal.owners)
    return Deal(order, tuple(sorted(deal.capitals, key=owners.__getitem__)), owners)


def has_even_shares(deal: Deal, players: int, sides: int, territories: int) -> bool:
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
