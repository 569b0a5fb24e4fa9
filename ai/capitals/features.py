"""What the fitted evaluation sees of a position in Capitals."""

from math import log

from whomp.ai.capitals.survey import detour, strengths, threat
from whomp.ai.planner import Features
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position

_WIDTH = 28


def features(game: Capitals, state: Position) -> Features:
    """Strengths are shares of the whole or ratios, so that they carry over to any map."""
    options, players, owners, board = game.options, game.players, state.owners, game.board
    power = list(map(strengths(options.heavy).__getitem__, state.units))
    lands: list[list[int]] = [[] for _ in range(game.sides)]
    for land, side in enumerate(owners):
        lands[side].append(land)
    living = [seat for seat in state.order if lands[seat]]
    incomes = [game.income(state, seat, 2) for seat in range(players)]
    armies = [sum(map(power.__getitem__, lands[seat])) for seat in range(players)]
    whole = sum(armies) + sum(incomes)
    mover = living.index(state.turn)
    ending = 1 / max(1, options.round_limit - state.round + 1) if options.round_limit else 0.0
    rows = []
    for seat in range(players):
        own = lands[seat]
        if not own:
            rows.append([0.0] * _WIDTH)
            continue
        cards = len(state.hands[seat])
        fresh = incomes[seat] + (0, 0, 0, 4, 8, 10)[min(cards, 5)]
        sites = state.recruiting(seat)
        stacks = {land: power[land] for land in own if power[land] > 2}
        stacks.update({site: power[site] + fresh for site in sites or own[:1]})
        fronts = [at for at in stacks if any(owners[n] != seat for n in board.neighbours[at])]
        base = max(fronts or stacks, key=stacks.__getitem__)
        punch = stacks[base] if fronts else 1.0
        held = [land for land in state.capitals if owners[land] == seat]
        safety = [
            power[land] / (power[land] + threat(game, state, power, land)[0]) for land in held
        ]
        main = max(own, key=power.__getitem__)
        exposure = threat(game, state, power, main)[0]
        missing = [land for land in state.capitals if owners[land] != seat]
        cost = detour(board, power, base, missing) if options.capitals_win else 1e3
        wait = (living.index(seat) - mover) % len(living)
        rush = punch / (punch + cost)
        rows.append(
            [
                1.0,
                log((armies[seat] + fresh) / whole * len(living)),
                3 * armies[seat] / whole,
                3 * (armies[seat] - len(own)) / whole,
                3 * len(own) / board.size,
                6 * incomes[seat] / whole,
                4 * punch / whole,
                4 * power[main] / whole,
                4 * power[main] / whole * (exposure > power[main]),
                exposure / (exposure + power[main]),
                len(held) / game.sides,
                float(len(held) == game.sides and options.capitals_win),
                float(len(held) == game.sides - 1 and options.capitals_win),
                min(safety, default=0.0),
                max(safety, default=0.0),
                float(owners[state.capitals[seat]] == seat),
                min(len(sites), 4) / 2,
                min(cards, 6) / 3,
                2 * rush,
                2 * rush * (wait == 0),
                float(len(own) <= 3),
                float(wait == 0),
                wait / len(living),
                2 / len(living),
                float(options.hold),
                float(options.capitals_win),
                ending,
                float(options.stagger and state.round == 1),
            ]
        )
    return rows
