"""Capitals for the search: a plan is a style, played to the end of the turn."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from whomp.ai.capitals.features import features
from whomp.ai.capitals.policy import choose
from whomp.ai.capitals.strategy import Strategy
from whomp.ai.capitals.style import NORMAL, NOWHERE, Style
from whomp.ai.planner import Features, Planner
from whomp.core.capitals.choices import depot_sites, move_range
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position
from whomp.core.game import CHANCE, Action

_REVIEW_SAMPLES = 40
_REPLIES = 1  # rivals' turns played before the network judges


class CapitalsPlanner(Planner[Position, Style]):
    weights = Path(__file__).with_name("weights.json")
    game: Capitals
    prior_weight = 0.15

    def heuristic(self, state: Position) -> Action:
        return choose(self.game, state, NORMAL)

    def play_turn(self, state: Position, rng: Random, explore: bool = False) -> None:
        explore = explore and state.actor == state.turn
        self.follow(state, rng.choice(self._styles(state)) if explore else NORMAL, rng)

    def plans(self, state: Position, root: bool) -> Sequence[tuple[Style, float]]:
        styles = self._styles(state) if root else [NORMAL, Style(raid="hold")]
        return [(style, (2 if style == NORMAL else 1) / (len(styles) + 1)) for style in styles]

    def _styles(self, state: Position) -> list[Style]:
        strategy, seat = Strategy(self.game, state, NORMAL), state.turn
        stacks = strategy.stacks()
        if state.phase == "move":
            spots = [at for stack in stacks[:2] for at in move_range(state, self.game.board, stack)]
            spots.sort(key=lambda land: strategy.appeal(land, stacks[0], 10), reverse=True)
            rallies = list(dict.fromkeys([*stacks[:2], *spots]))[:6]
            return [NORMAL, Style(rally=NOWHERE), *(Style(rally=at, guard=0) for at in rallies)]
        if state.phase == "place":
            sites = strategy.ranked_sites(state.lands_of(seat))
            return [NORMAL, *(Style(site=site) for site in sites[1:])]
        styles = [
            NORMAL,
            Style(raid="hold"),
            Style(raid="detach"),
            Style(raid="hold", goal=NOWHERE),
            Style(goal=NOWHERE, guard=0),
            Style(guard=1.1, raid="hold"),
            Style(nerve=0.38, guard=0),
        ]
        if state.phase in ("buy", "depot"):
            sites = state.recruiting(seat) + depot_sites(state, seat)
            for site in strategy.ranked_sites(sites or state.lands_of(seat))[1:3]:
                styles += [Style(site=site), Style(site=site, raid="hold")]
        if stacks:
            away, power = self.game.board.distances[stacks[0]], strategy.power
            rivals = [land for land, side in enumerate(state.owners) if side != seat]
            goals = sorted(strategy.missing, key=lambda land: 1.4 * away[land] + power[land])[:2]
            goals.append(max(rivals, key=lambda land: power[land] - 1.4 * away[land]))
            for goal in goals:
                if power[goal] + away[goal] < 1.2 * (power[stacks[0]] + state.points):
                    styles.append(replace(NORMAL, goal=goal, raid="hold"))
        return list(dict.fromkeys(styles))

    def follow(self, state: Position, plan: Style, rng: Random) -> Hashable:
        game, turn = self.game, (state.turn, state.round)
        while not state.over and (state.turn, state.round) == turn:
            if state.actor == CHANCE:
                game.apply(state, game.chance(state, rng))
            else:
                game.apply(state, choose(game, state, plan))
        return tuple(state.owners), tuple(state.units)

    def resolve_chance(self, state: Position, quantile: float) -> Hashable:
        outcome = self.game.chance(state, Random(quantile))
        self.game.apply(state, outcome)
        return outcome

    def evaluate(self, state: Position, rng: Random) -> Sequence[float]:
        while state.phase == "place":
            self.play_turn(state, rng)
        for _ in range(_REPLIES):
            self.play_turn(state, rng)
        return self.chances(state)

    def turn_ends(self, state: Position) -> list[Position]:
        ends = [state.copy() for _ in range(_REVIEW_SAMPLES)]
        for seed, end in enumerate(ends):
            self.follow(end, NORMAL, Random(seed))
        return ends

    def moment(self, state: Position) -> tuple[str, float] | None:
        if state.battle:
            return None
        if state.phase == "place":
            return "place", 0.9
        if state.phase == "move":
            return "move", 0.7
        return f"with {state.capitals_held(state.turn)} capitals", 0.6

    def note(self, plan: Style) -> object:
        return msgspec.to_builtins(plan)

    def next_move(self, state: Position, note: object) -> tuple[Action, object]:
        return choose(self.game, state, msgspec.convert(note or {}, Style)), note

    def features(self, state: Position) -> Features:
        return features(self.game, state)
