"""What the mover has, and what it must guard, as the board stands."""

from functools import cached_property
from math import ceil

from whomp.ai.capitals.march import MarchLimits, MarchMap, Stack
from whomp.ai.capitals.normal.finishing import finishing, has_decisive_lead
from whomp.ai.capitals.normal.style import Style
from whomp.ai.capitals.survey import Threats, detour, strengths
from whomp.core.capitals.choices import attack_targets, open_targets
from whomp.core.capitals.force import Force, cheapest, minus
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position

MARCHING = 4.0  # a weaker stack only raids
_STAND_OFF_ROUND = 6  # before it, a lead in land says little about who gains by waiting


class Situation:
    def __init__(self, game: Capitals, state: Position, style: Style) -> None:
        self.is_finishing = has_decisive_lead(game, state)
        self.game, self.state = game, state
        self.style = finishing(style) if self.is_finishing else style
        self.board, self.seat = game.board, state.turn
        self.team = game.team_of[self.seat]
        self.strength = strengths(game.options.dice)
        self.power = list(map(self.strength.__getitem__, state.units))
        self.missing = [land for land in state.capitals if state.owners[land] not in self.team]
        self.limits = MarchLimits.this_turn(game, state)
        self._garrisons: dict[int, int] = {}

    @cached_property
    def stacks(self) -> list[int]:
        """Own territories with units to spare, the strongest first."""
        units = self.state.units
        lands = [land for land in self.state.lands_of(self.seat) if sum(units[land]) > 1]
        return sorted(lands, key=lambda land: -self.power[land])

    @cached_property
    def origins(self) -> list[int]:
        """Those of the `stacks` that may attack."""
        options = self.game.options
        return [at for at in self.stacks if open_targets(self.state, self.board, options, at)]

    @cached_property
    def threats(self) -> Threats:
        return Threats(self.game, self.state, self.power, self.seat)

    @cached_property
    def sites(self) -> list[int]:
        """Where new units can arrive, now or once a card is shown."""
        state = self.state
        cards = [card for card in state.hands[self.seat] if 0 <= card < self.board.size]
        return state.recruiting(self.seat) + [at for at in cards if state.owners[at] == self.seat]

    @cached_property
    def lands_of_only_rival(self) -> list[int]:
        """Empty while several rivals are left."""
        rivals = set(self.state.owners).intersection(self.game.rivals_of(self.seat))
        return self.state.lands_of(*rivals) if len(rivals) == 1 else []

    @cached_property
    def lead_in_land(self) -> int:
        """Its land less its only rival's in a stand-off, or else 0. The poorer must gamble."""
        state, options = self.state, self.game.options
        one_rush_wins = options.capitals_win and not (options.hold or options.crowns)
        if not one_rush_wins or state.round < _STAND_OFF_ROUND or not self.lands_of_only_rival:
            return 0
        return len(state.lands_of(self.seat)) - len(self.lands_of_only_rival)

    @property
    def impatience(self) -> float:
        """Grows with the rounds from 0 to 1. At 1 it keeps no garrison."""
        rounds = self.style.patience / (2 if self.lead_in_land < 0 else 1)
        return min(1.0, self.state.round / rounds)

    def is_at_front(self, land: int) -> bool:
        return bool(attack_targets(self.state, self.board, self.game.options, land))

    def stack(self, origin: int, force: Force) -> Stack:
        return Stack(origin, self.strength[force], self.strength.most_fire(force))

    def march(self, stack: Stack) -> MarchMap:
        return MarchMap(self.game, self.state.owners, self.power, stack, self.limits)

    def free(self, land: int, units: Force) -> Force:
        """Those of `units` that the territory's garrison can do without."""
        return minus(units, cheapest(units, self.garrison(land)))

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
        state, style = self.state, self.style
        danger, rival = self.threats.to(land)
        # Guard only against what is left of a stack that could take the others too.
        others = [at for at in state.capitals if state.owners[at] not in self.game.team_of[rival]]
        danger -= detour(self.board, self.power, land, others) * style.detour
        if danger > style.futile * (self.power[land] + state.points):
            return 1
        wanted = ceil(danger * style.guard * (1 - self.impatience**4))
        if state.phase == "attack" and not state.conquered:
            wanted = min(wanted, sum(state.units[land]) - round(style.raiders))
        return max(1, wanted)

    def _guard_of_crown(self, land: int) -> int:
        """Return the fewest units that hold a capital, or 1 if that takes over half of its stack.

        A seat that is about to win may keep the whole stack there.
        """
        units = self.state.units[land]
        danger = self.threats.to(land)[0] * self.style.guard
        winning = self.game.has_enough_capitals(self.state, self.seat)
        counts = range(1, (sum(units) if winning else sum(units) // 2) + 1) if danger else ()
        return next((n for n in counts if self.strength[cheapest(units, n)] > danger + 1), 1)

    def exposure(self, land: int, strength: float) -> float:
        """What it costs to end the turn with a stack there."""
        if strength < MARCHING or self.threats.to(land)[0] <= strength:
            return 0.0
        return self.style.caution * strength

    def way_to_capital(self, land: int) -> int:
        towards = self.board.distances_to
        return min([towards[capital][land] for capital in self.missing], default=0)
