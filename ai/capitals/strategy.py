"""Where one seat should strike, and what it must guard, as the board stands."""

from math import ceil

from whomp.ai.capitals.march import Limits, March, Stack
from whomp.ai.capitals.style import AUTO, Style
from whomp.ai.capitals.survey import STEP_COST, detour, strengths, threat, win_chance
from whomp.core.capitals.actions import Attack
from whomp.core.capitals.choices import attack_targets, open_targets, spare
from whomp.core.capitals.force import NONE, Force, cheapest, minus, plus
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position

_CAPITAL, _DEPOT, _CARD = 6.0, 3.0, 3.0  # prizes, in infantry
_HOME = 30.0  # for setting up on the capital
_WEAR = 1.3  # what strength spent on a march is worth
_DETOUR = 0.4  # how much of a rival's way to the other capitals is counted on
_RUSH = 0.5  # go for the win at this chance
_PATIENCE = 50  # garrisons dwindle to nothing by this round, so that stand-offs end
_MARCHING = 4.0  # a weaker stack only raids


class Strategy:
    def __init__(self, game: Capitals, state: Position, style: Style) -> None:
        self.game, self.state, self.style = game, state, style
        self.board, self.seat = game.board, state.turn
        self._strength = strengths(game.options.dice)
        self.power = list(map(self._strength.__getitem__, state.units))
        self.missing = [land for land in state.capitals if state.owners[land] != self.seat]
        self._garrisons: dict[int, int] = {}

    def stacks(self) -> list[int]:
        """Own territories with units to spare, the strongest first."""
        owners, units, seat = self.state.owners, self.state.units, self.seat
        lands = [
            land for land, power in enumerate(self.power) if power > 1 and owners[land] == seat
        ]
        return sorted([at for at in lands if sum(units[at]) > 1], key=lambda at: -self.power[at])

    def garrison(self, land: int) -> int:
        """How many units should stay in an own territory."""
        options = self.game.options
        if land not in self.state.capitals or not options.capitals_win:
            return 1
        # Under `hold` a lost capital can be won back, and units do more good in the field.
        if options.hold and not options.crowns:
            return 1
        if land not in self._garrisons:
            guard = self._guard_of_crown if options.crowns else self._guard_against_rush
            self._garrisons[land] = guard(land)
        return self._garrisons[land]

    def _guard_against_rush(self, land: int) -> int:
        state = self.state
        danger, rival = threat(self.game, state, self.power, land)
        # Guard only against what is left of a stack that could take the others too.
        others = [at for at in state.capitals if state.owners[at] != rival]
        danger -= detour(self.board, self.power, land, others) * _DETOUR
        caution = self.style.guard * max(0.0, 1 - state.round / _PATIENCE)
        return max(1, ceil(danger * caution))

    def _guard_of_crown(self, land: int) -> int:
        """Enough to hold the capital, unless that would take most of the stack."""
        units = self.state.units[land]
        danger = threat(self.game, self.state, self.power, land)[0] * self.style.guard
        winning = self.game.has_enough_capitals(self.state, self.seat)
        counts = range(1, (sum(units) if winning else sum(units) // 2) + 1) if danger else ()
        return next((n for n in counts if self._strength[cheapest(units, n)] > danger + 1), 1)

    def _free(self, land: int) -> Force:
        units = self.state.units[land]
        return minus(units, cheapest(units, self.garrison(land)))

    def _march(self, origin: int, force: Force, strength: float | None = None) -> March:
        strength = self._strength[force] if strength is None else strength
        stack = Stack(origin, strength, self._strength.most_fire(force))
        limits = Limits.this_turn(self.game, self.state)
        return March(self.game, self.state.owners, self.power, stack, limits)

    def _targets(self, origin: int) -> list[int]:
        return open_targets(self.state, self.board, self.game.options, origin)

    def attack(self) -> Attack | None:
        origins = [land for land in self.stacks() if self._targets(land)]
        for origin in origins[:3]:
            if self.power[origin] >= _MARCHING and (attack := self._advance(origin)):
                return attack
        for origin in reversed(origins):  # small stacks first: the big one keeps its choices
            if attack := self._raid(origin, main=origin == origins[0]):
                return attack
        return None

    def _advance(self, origin: int) -> Attack | None:
        everything, goal = spare(self.state, self.game.options, origin), self.style.goal
        march = self._march(origin, everything)
        if goal >= 0 and self.state.owners[goal] != self.seat:
            if march.chance.get(goal, 0) >= self.style.nerve / 2:
                return Attack(origin, march.first[goal], everything)
            return None
        chance, first = self.rush(march)
        if chance >= _RUSH:
            return Attack(origin, first, everything)
        if (must := self._must_take(march)) is not None:
            return Attack(origin, march.first[must], everything)
        force = self._free(origin)
        if goal < AUTO or force == NONE:
            return None
        if force != everything:
            march = self._march(origin, force)
        gain, goal = self.best_prize(march, self._strength[force])
        return Attack(origin, march.first[goal], force) if gain > 0 else None

    def rush(self, march: March) -> tuple[float, int]:
        """The chance of taking enough capitals to win in one run, and the run's first step."""
        short = self.game.capitals_short(self.state, self.seat)
        reached = [land for land in self.missing if land in march.left]
        if not short or len(reached) < short:
            return 0.0, -1
        best = 0.0, -1
        for start in reached:
            here, left, chance = start, march.left[start], march.chance[start]
            rest = [land for land in reached if land != start]
            steps = march.conquests_left[start]
            while len(reached) - len(rest) < short and chance > best[0]:
                away = self.board.distances[here]
                here = min(rest, key=away.__getitem__)
                rest.remove(here)
                left, steps = left - STEP_COST * away[here], steps - away[here]
                chance *= win_chance(left, self.power[here]) if steps >= 0 else 0.0
                left = max(0.0, max(left, 0) ** 2 - self.power[here] ** 2) ** 0.5
            best = max(best, (chance, march.first[start]))
        return best

    def _must_take(self, march: March) -> int | None:
        """Under `hold`, a rival with enough capitals wins unless one is taken now."""
        game, state = self.game, self.state
        reached = [
            land
            for land in self.missing
            if land in march.chance and game.has_enough_capitals(state, state.owners[land])
        ]
        return max(reached, key=march.chance.__getitem__, default=None)

    def best_prize(self, march: March, strength: float) -> tuple[float, int]:
        """The most worthwhile capital, depot, stack or dying player in reach, and its gain."""
        state, power, players = self.state, self.power, self.game.players
        counts = [state.owners.count(side) for side in range(self.game.sides)]
        best = 0.0, -1
        for land, chance in march.chance.items():
            side = state.owners[land]
            prize = self._worth_of_capital(side) if land in state.capitals else 0.0
            if land in state.depots:
                prize += _DEPOT
            if side < players and counts[side] <= 3:
                prize += (2 + _CARD * len(state.hands[side])) / counts[side]
            if side < players and power[land] > 2:
                prize += power[land] * 2 / players
            if prize and chance >= self.style.nerve:
                gain = chance * prize - _WEAR * (strength - march.left[land])
                best = max(best, (gain, land))
        return best

    def _worth_of_capital(self, holder: int) -> float:
        """Where crowns count it is worth more, and most if it would bring the leader one."""
        crowns = self.state.crowns
        if not crowns:
            return _CAPITAL
        leads = holder < len(crowns) and crowns[holder] == max(crowns)
        return _CAPITAL * (3 if leads else 2)

    def _raid(self, origin: int, main: bool) -> Attack | None:
        state, power, style = self.state, self.power, self.style
        force = self._free(origin)
        strength = self._strength[force]
        big = main and strength >= _MARCHING
        if force == NONE or (big and style.raid == "hold" and state.conquered):
            return None
        owners, neighbours, players = state.owners, self.board.neighbours, self.game.players
        best, target = -1e9, -1
        for land in self._targets(origin):
            side = owners[land]
            if power[land] and win_chance(strength, power[land]) < style.nerve:
                continue
            onward = any(owners[at] != self.seat and power[at] < 3 for at in neighbours[land])
            merit = 1.0 if side < players else 0.0
            if land in state.capitals or land in state.depots:
                merit += 2.0
            merit += (1.5 if onward and strength > 3 else 0.0) - power[land] / 3
            if merit > best:
                best, target = merit, land
        if target < 0:
            return None
        if big and style.raid != "sweep":
            extra = 2 if style.raid == "detach" else 1
            force = cheapest(force, ceil(1.5 * power[target]) + extra)
        return Attack(origin, target, force)

    def best_site(self, sites: list[int]) -> int:
        """Where new units do most: a capital in danger, or the best start for an attack."""
        if self.style.site in sites:
            return self.style.site
        return self.ranked_sites(sites)[0] if len(sites) > 1 else sites[0]

    def ranked_sites(self, sites: list[int]) -> list[int]:
        state, seat = self.state, self.seat
        fresh = self._strength[state.unplaced[seat]] if state.phase == "place" else state.points
        capital = state.capitals[seat]

        def promise(land: int) -> float:
            return self.power[land] + (3 if land == capital else 0) - self._way_to_capital(land)

        def merit(land: int) -> float:
            force, strength = self._reinforced(land)
            march = self._march(land, force, strength)
            chance = self.rush(march)[0]
            value = (40 * chance if chance >= _RUSH else 0) + self.best_prize(march, strength)[0]
            if (must := self._must_take(march)) is not None:
                value += 100 * march.chance[must]
            if state.phase == "place" and land == capital:
                value += _HOME  # the first turn's recruits arrive there
            short = self.garrison(land) - sum(state.units[land])
            return value + max(0, min(short, fresh)) + min(len(march.left), 8) / 2 + strength / 3

        return sorted(sorted(sites, key=promise, reverse=True)[:5], key=merit, reverse=True)

    def _reinforced(self, land: int) -> tuple[Force, float]:
        """The force at `land` once the new units have come, and the strength that could leave."""
        state, strength, units = self.state, self._strength, self.state.units[land]
        if state.phase == "place":
            placed = state.unplaced[self.seat]
            return plus(units, placed), self.power[land] + strength[placed] - 1
        bought = strength.best_buy(units, state.points)
        return plus(units, bought), strength.joined(units, state.points) - 1

    def _way_to_capital(self, land: int) -> int:
        towards = self.board.distances_to
        return min([towards[capital][land] for capital in self.missing], default=0)

    def _saves(self, land: int, origin: int) -> bool:
        """Whether `land` would hold with the stack at `origin`, and fall without it."""
        alone = 1 if land == origin else self.power[land]
        danger = threat(self.game, self.state, self.power, land)[0]
        return alone < danger < alone + self.power[origin] - 1

    def appeal(self, land: int, origin: int, arriving: float) -> float:
        """How good a place `land` is to end the turn, for a stack from `origin`."""
        state = self.state
        if not attack_targets(state, self.board, land):
            front = self.board.distances.nearest(land, 1, lambda at: state.owners[at] != self.seat)
            value = -3.0 * min(front.values())
        else:
            recruits = land in state.depots or land == state.capitals[self.seat]
            value = (4.0 if recruits else 0.0) + min(self.power[land], arriving) / 2
        if land in state.capitals:
            value += 1 + min(arriving, self.garrison(land) - 1)
            if state.crowns and self._saves(land, origin):
                value += 2 * _CAPITAL
        return value - self._way_to_capital(land) / 2
