"""What the fitted evaluation sees of a position in Capitals."""

from math import inf, log

from whomp.ai.capitals.survey import FULL_INCOME_ROUND, detour, strengths, threat
from whomp.ai.planner import Features
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position


def features(game: Capitals, state: Position) -> Features:
    """Strengths are shares of the whole or ratios, so that they carry over to any map."""
    options, players, owners, board = game.options, game.players, state.owners, game.board
    power = list(map(strengths(options.dice).__getitem__, state.units))
    lands: list[list[int]] = [[] for _ in range(game.sides)]
    for land, side in enumerate(owners):
        lands[side].append(land)
    living = [seat for seat in state.order if lands[seat]]
    incomes = [game.income(state, seat, FULL_INCOME_ROUND) for seat in range(players)]
    armies = [sum(map(power.__getitem__, lands[seat])) for seat in range(players)]
    whole = max(1, sum(armies) + sum(incomes))
    mover = living.index(state.turn)
    ending = 1 / max(1, options.round_limit - state.round + 1) if options.round_limit else 0.0
    rows: dict[int, dict[str, float]] = {}
    for seat in living:
        own = lands[seat]
        cards = len(state.hands[seat])
        fresh = incomes[seat] + (0, 0, 0, 4, 8, 10)[min(cards, 5)]
        sites = state.recruiting(seat)
        stacks = {land: power[land] for land in own if power[land] > 2}
        stacks.update({site: power[site] + fresh for site in sites or own[:1]})
        fronts = [at for at in stacks if any(owners[n] != seat for n in board.neighbours[at])]
        base = max(fronts or stacks, key=stacks.__getitem__)
        punch = stacks[base] if fronts else 1.0
        held = [land for land in state.capitals if owners[land] == seat]
        safety = [_share(power[land], threat(game, state, power, land)[0]) for land in held]
        main = max(own, key=power.__getitem__)
        exposure = threat(game, state, power, main)[0]
        missing = [land for land in state.capitals if owners[land] != seat]
        cost = detour(board, power, base, missing) if options.capitals_win else 1e3
        wait = (living.index(seat) - mover) % len(living)
        rush = _share(punch, cost)
        short = game.capitals_short(state, seat)
        main_share = 4 * power[main] / whole
        rows[seat] = {
            "alive": 1.0,
            "force against the average": log(max(1, armies[seat] + fresh) / whole * len(living)),
            "army": 3 * armies[seat] / whole,
            "spare army": 3 * (armies[seat] - len(own)) / whole,
            "land": 3 * len(own) / board.size,
            "income": 6 * incomes[seat] / whole,
            "strongest front": 4 * punch / whole,
            "main stack": main_share,
            "main stack in danger": main_share if exposure > power[main] else 0.0,
            "threat to the main stack": _share(exposure, power[main]),
            "capitals": len(held) / game.sides,
            "about to win": short == 0,
            "one capital short": short == 1,
            "least safe capital": min(safety, default=0.0),
            "safest capital": max(safety, default=0.0),
            "holds own capital": owners[state.capitals[seat]] == seat,
            "places to buy": min(len(sites), 4) / 2,
            "cards": min(cards, 6) / 3,
            "rush": 2 * rush,
            "rush now": 2 * rush if wait == 0 else 0.0,
            "nearly eliminated": len(own) <= 3,
            "to move": wait == 0,
            "turns to wait": wait / len(living),
            "few players": 2 / len(living),
            "rule hold": options.hold,
            "capitals win": options.capitals_win,
            "near the round limit": ending,
            "staggered round": options.stagger and state.round == 1,
            "limited conquests": options.conquests > 0,
            **_race_for_crowns(game, state, seat),
        }
    eliminated = dict.fromkeys(rows[state.turn], 0.0)
    return [rows.get(seat, eliminated) for seat in range(players)]


def _share(part: float, rest: float) -> float:
    """Both may be nothing, where territories may be left empty."""
    return part / (part + rest) if part else 0.0


def _race_for_crowns(game: Capitals, state: Position, seat: int) -> dict[str, float]:
    target, crowns = game.options.crowns, state.crowns
    own, best = (crowns[seat] / target, max(crowns) / target) if target else (0.0, 0.0)
    turns = (target - crowns[seat]) / (state.capitals_held(seat) + 0.3) if target else inf
    return {
        "rule crowns": target > 0,
        "crowns": 2 * own,
        "crowns behind": 3 * (best - own),
        "crowns behind, late": 4 * (best - own) * best,
        "pace to the last crown": 3 / (1 + turns),
    }
