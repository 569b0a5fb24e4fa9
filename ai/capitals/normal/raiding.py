"""The most gainful route for one stack, when no win is at stake."""

from heapq import nlargest
from typing import NamedTuple

from whomp.ai.capitals.march import Stack, after_battle
from whomp.ai.capitals.normal.situation import MARCHING, Situation

_BEAM, _DEPTH = 3, 8
_DYING = 3  # a rival with no more territories is worth hunting for its cards

_Route = tuple[float, tuple[int, ...], float]  # its prizes, its way, the strength left


class Raid(NamedTuple):
    gain: float
    way: tuple[int, ...]


class Raids:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._most_power = max([situation.power[at] for at in situation.stacks], default=0.0)
        self._prizes: dict[int, float] = {}

    def best(self, stack: Stack) -> Raid:
        """Return the most gainful raid for `stack`. Its way is empty if staying is best.

        It tries a beam search nearby, and the cheapest way to each prize beyond.
        """
        situation, style = self._situation, self._situation.style
        start = style.wear * stack.strength + self._ending(stack.land, stack.strength)
        card = 0.0 if situation.state.conquered else style.card
        raids, is_main = [Raid(0.0, ())], stack.strength + 2 >= self._most_power
        avoids_dead_ends = is_main and not situation.is_finishing
        for prizes, way, left in self._sweeps(stack) + self._marches(stack):
            if avoids_dead_ends and left >= MARCHING and self._is_dead_end(way):
                continue
            value = prizes + style.wear * left + self._ending(way[-1], left)
            raids.append(Raid(value + card - start, way))
        return max(raids)

    def _sweeps(self, stack: Stack) -> list[_Route]:
        situation, style = self._situation, self._situation.style
        owners, closed = situation.state.owners, situation.limits.spared
        found: list[_Route] = []
        beam: list[_Route] = [(0.0, (stack.land,), stack.strength)]
        for _ in range(int(min(_DEPTH, situation.limits.conquests))):
            steps = []
            for prizes, way, strength in beam:
                for land in situation.board.neighbours[way[-1]] if strength >= 1 else ():
                    if owners[land] not in closed and land not in way:
                        chance, left, unit = after_battle(stack, strength, situation.power[land])
                        if chance >= style.nerve:
                            steps.append((prizes + self._prize(land), (*way, land), left - unit))
            beam = nlargest(_BEAM, steps, key=lambda step: step[0] + style.wear * step[2])
            found += [(prizes, way[1:], max(left, 0.0)) for prizes, way, left in beam]
        return found

    def _marches(self, stack: Stack) -> list[_Route]:
        if stack.strength < MARCHING:
            return []
        style, march = self._situation.style, self._situation.march(stack)
        return [
            (chance * sum(map(self._prize, way)), way, max(march.left[land] - 1, 0.0))
            for land, chance in march.chance.items()
            if chance >= style.nerve and self._prize(land) > style.land + style.rivals_land + 1
            for way in [march.way_to(land)]
        ]

    def _prize(self, land: int) -> float:
        if land in self._prizes:
            return self._prizes[land]
        situation = self._situation
        state, style, game = situation.state, situation.style, situation.game
        side, prize = state.owners[land], style.land
        if land in state.capitals:
            scores = game.scores(state)
            leads = side < game.players and scores[side] == max(scores)
            prize += style.crown * (1.5 if leads else 1) if state.crowns else style.capital
        if side < game.players:
            harm = style.rivals_land + style.prey * (situation.power[land] - 1)
            prize += harm * 2 / len(game.teams) + style.depot * (land in state.recruiting(side))
            if (lands := state.owners.count(side)) <= _DYING:
                prize += (2 + style.card * len(state.hands[side])) / lands
        self._prizes[land] = prize
        return prize

    def _is_dead_end(self, way: tuple[int, ...]) -> bool:
        """Whether the move that ends the turn could not bring a stack from there to a front."""
        situation, owners, ring = self._situation, self._situation.state.owners, {way[-1]}
        for _ in range(3):
            ring = {land for here in ring for land in situation.board.neighbours[here]}
            if any(owners[at] not in situation.team and at not in way for at in ring):
                return False
        return True

    def _ending(self, land: int, strength: float) -> float:
        """Return the worth of ending a raid on `land` with `strength`, apart from its prizes."""
        situation = self._situation
        if strength < MARCHING:
            return 0.0
        steps = situation.board.distances[land]
        is_home = any(steps[site] <= 2 for site in situation.sites)
        return situation.style.homing * strength * is_home - situation.exposure(land, strength)
