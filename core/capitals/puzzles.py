"""Capitals' puzzles. Each is about one army's march on a capital, and is judged by exact odds."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Self, cast

from msgspec.structs import replace

from whomp.core.capitals import actions as act
from whomp.core.capitals.choices import attack_targets
from whomp.core.capitals.force import NONE, plus, strongest
from whomp.core.capitals.marches import March, surest_way
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position
from whomp.core.game import Action, Game
from whomp.core.goal import Actions, Goal, Verdict
from whomp.core.notation import SEAT_NAMES
from whomp.core.text import joined_by_and

_AS_GOOD = 0.01  # an answer this near the best counts
_CLEAR = 0.06  # in a fair puzzle, every other answer is at least this far from the best
_MOST_UNITS = 30  # in one territory, so that the odds are quick to work out
_LEAST_LANDS = 6  # of each player, so that no march ends the game by taking someone's last
_UNASKED = {"defend": "all", "casualties": "cheapest"}


def _chance(march: March | None) -> float:
    return march.chance if march else 0.0


def _is_clear(gaps: Iterable[float]) -> bool:
    return not any(_AS_GOOD < gap < _CLEAR for gap in gaps)


class _MarchGoal(Goal[Position]):
    game: Capitals
    phase: str

    @classmethod
    def found_in(cls, game: Game[Position], state: Position) -> Self | None:
        if state.phase != cls.phase or state.arrived or max(map(sum, state.units)) > _MOST_UNITS:
            return None
        # Without cards, nothing is hidden.
        bare = replace(state.copy(), hands=((),) * game.players, shown=(), traded=(), held_over=())
        goal = cls(game, bare)
        return goal if min(game.standing(state)) >= _LEAST_LANDS and goal._applies() else None

    def _applies(self) -> bool:
        raise NotImplementedError

    @property
    def _capital(self) -> int:
        raise NotImplementedError

    @property
    def about(self) -> tuple[int, ...]:
        return (self._capital,)

    def _way_in_words(self, march: March) -> str:
        origin, *between, _ = (self.game.board.names[land] for land in march.way)
        if len(between) > 3:
            between = [between[0], f"{len(between) - 1} more"]
        by = joined_by_and(between)
        return f"from {origin} by {by}" if by else f"straight from {origin}"


class TakeTheCapital(_MarchGoal):
    kind, phase = "take", "attack"

    def _applies(self) -> bool:
        return self.game.capitals_short(self.start, self.seat) == 1

    @property
    def _capital(self) -> int:
        return next(at for at in self.start.capitals if self.start.owners[at] != self.seat)

    @property
    def sentence(self) -> str:
        return (
            f"{self.game.board.names[self._capital]} is the last capital. March one army there by "
            "the surest way. You win each battle; the way is judged by its odds."
        )

    def _completed(self, way: Sequence[int]) -> March | None:
        """Return the surest march on the capital that begins with `way`, or None."""
        start = self.start
        march = March.starting(way[0], start.units[way[0]])
        for land in way[1:]:
            march = march.on_to(land, start.units[land])
        return surest_way(self.game, start, march, self._capital)

    def _next_steps(self, way: tuple[int, ...]) -> list[tuple[int, ...]]:
        start, board = self.start, self.game.board
        if way:
            onward = (at for at in board.neighbours[way[-1]] if start.owners[at] != self.seat)
            return [(*way, land) for land in onward if land not in way]
        armies = (land for land in start.lands_of(self.seat) if sum(start.units[land]) > 1)
        targets = partial(attack_targets, start, board, self.game.options)
        return [(land, target) for land in armies for target in targets(land)]

    def _gaps(self, way: tuple[int, ...], best: float) -> Iterator[float]:
        """Yield how far each next step falls short of `best`, and go on from each good one."""
        for longer in self._next_steps(way):
            yield (gap := best - _chance(self._completed(longer)))
            if gap <= _AS_GOOD and longer[-1] != self._capital:
                yield from self._gaps(longer, best)

    def best_answer(self) -> Actions:
        marches = sorted(filter(None, map(self._completed, self._next_steps(()))), key=_chance)
        if not marches or not 0.4 < (best := marches[-1]).chance < 0.95 or len(best.way) < 3:
            return ()
        has_a_trap = any(_CLEAR < best.chance - march.chance < 0.4 for march in marches)
        if not (has_a_trap and _is_clear(self._gaps((), best.chance))):
            return ()
        units, steps = sum(best.army), enumerate(pairwise(best.way), 1)
        return tuple(act.Attack(*step, strongest(best.army, units - n)) for n, step in steps)

    def objection(self, moves: Sequence[Action], action: Action) -> str | None:
        if not isinstance(action, act.Attack):
            return "in this puzzle, only attacks count"
        way = _way_of(moves) or (action.origin,)
        if action.origin != way[-1]:
            return f"only one army marches here: go on from {self.game.board.names[way[-1]]}"
        army = self.start.units[way[0]]
        whole = action.force == strongest(army, sum(army) - len(way))
        return None if whole else "in this puzzle, the army attacks with all that it can spare"

    def judge(
        self, moves: Sequence[Action], state: Position, best: Sequence[Action]
    ) -> Verdict | None:
        way, most = _way_of(moves), _chance(self._completed(_way_of(best)))
        march, there_is = self._completed(way), f"Another way wins {most:.0%}."
        if march is None:
            capital = self.game.board.names[self._capital]
            text = f"That army would never get to {capital}. {there_is}"
            return Verdict(False, text, way[-2:], is_made=False)
        said = f"{self._way_in_words(march)}, it wins {march.chance:.0%}."
        if march.chance < most - _AS_GOOD:
            return Verdict(False, f"At best, {said} {there_is}", march.way, is_made=False)
        return Verdict(True, f"Marching {said}", way) if way[-1] == self._capital else None

    def fixed_move(self, state: Position) -> Action | None:
        """Return the battle's next move. Every attacking die hits, and no defending die does."""
        if (battle := state.battle) is None:
            return None
        if state.phase == "volley":
            return act.Volley("1" * sum(battle.attackers), "6" * sum(battle.defenders))
        return self.game.automatic(state, _UNASKED) or act.FIGHT

    def is_obscure(self, best: Sequence[Action]) -> bool:
        """Whether the answer marches an army other than the largest, or not by a shortest way."""
        way, start = _way_of(best), self.start
        largest = max(sum(start.units[land]) for land in start.lands_of(self.seat))
        shortest = self.game.board.distances[way[0]][way[-1]]
        return sum(start.units[way[0]]) < largest or len(way) - 1 > shortest


def _way_of(moves: Sequence[Action]) -> tuple[int, ...]:
    attacks = cast(Sequence[act.Attack], moves)
    return tuple(dict.fromkeys(land for each in attacks for land in (each.origin, each.target)))


class SaveTheCapital(_MarchGoal):
    kind, phase = "save", "move"

    @property
    def _capital(self) -> int:
        return self.start.capitals[self.seat]

    def _applies(self) -> bool:
        start = self.start
        return start.owners[self._capital] == self.seat and bool(start.recruiting(self.next_seat))

    @property
    def sentence(self) -> str:
        return (
            f"{SEAT_NAMES[self.next_seat]} will buy infantry, and march one army on your capital, "
            f"{self.game.board.names[self._capital]}. Make the one move that best saves it."
        )

    def _threat(self, state: Position) -> March | None:
        game, rival, marches = self.game, self.next_seat, []
        recruits, sites = (game.next_income(state, rival), 0, 0), state.recruiting(rival)
        for land in state.lands_of(rival):
            army = plus(state.units[land], recruits if land in sites else NONE)
            marches.append(surest_way(game, state, March.starting(land, army), self._capital))
        return max(marches, key=_chance)

    def _danger_after(self, moves: Sequence[Action]) -> float:
        return _chance(self._threat(self.after(moves)))

    def best_answer(self) -> Actions:
        """Return the move that best saves the capital, or () if the puzzle would not be fair.

        Only whole armies are tried here; a player may move a part, if that does as well.
        """
        if (danger := self._danger_after(())) < 0.6:
            return ()
        moves = [move for move in self.game.moves(self.start) if isinstance(move, act.Move)]
        dangers = {move: self._danger_after([move]) for move in moves}
        least = min(dangers.values(), default=1)
        good = [move for move in moves if dangers[move] - least <= _AS_GOOD]
        is_one_move = len({(move.origin, move.target) for move in good}) == 1
        is_fair = is_one_move and len(moves) >= 5 and least < min(0.45, danger - 0.3)
        return (good[0],) if is_fair and _is_clear(d - least for d in dangers.values()) else ()

    def objection(self, moves: Sequence[Action], action: Action) -> str | None:
        return None if isinstance(action, act.Move) else "this puzzle needs a move"

    def judge(self, moves: Sequence[Action], state: Position, best: Sequence[Action]) -> Verdict:
        threat = self._threat(state)
        least = self._danger_after(best)
        rival = SEAT_NAMES[self.next_seat]
        if threat is None or threat.chance <= least + _AS_GOOD:
            fall = f"from {self._danger_after(()):.0%} to {_chance(threat):.0%}"
            return Verdict(True, f"{rival}'s chance of taking it falls {fall}.")
        text = (
            f"{rival} marches {self._way_in_words(threat)}, and takes it {threat.chance:.0%} of "
            f"the time. Another move leaves {least:.0%}."
        )
        return Verdict(False, text, threat.way)

    def is_obscure(self, best: Sequence[Action]) -> bool:
        """Whether the answer blocks the way instead of reinforcing the capital."""
        return cast(act.Move, best[0]).target != self._capital


GOALS = TakeTheCapital, SaveTheCapital
