"""The one force picker: for placing, buying, attacking, defending, losing and moving."""

from functools import partial
from string import digits

from whomp.core.capitals.cards import KINDS
from whomp.core.capitals.force import COSTS, NONE, Force, cheapest, strongest
from whomp.tui.client.games.presenter import Handlers, Stepper
from whomp.tui.client.lines import Adjust, Keys

_MAX_DIGITS = 7


class Picker:
    """Chooses from `pool` between `least` and `most` units, or what `points` can pay for."""

    keys: Keys = (("a", "all"), ("f", "half"), ("n", "min"))

    def __init__(
        self,
        pool: Force,
        least: int = 1,
        most: int | None = None,
        *,
        points: int | None = None,
        cheap_first: bool = False,
    ) -> None:
        self._pool, self._least, self._points = pool, least, points
        self._most = sum(pool) if most is None else most
        self._cheap_first = cheap_first
        self.force = self._take(self._most)
        self._kind = 0
        self._typed: str | None = None  # None until the first digit, which starts afresh

    @classmethod
    def for_buying(cls, points: int, offered: Force) -> "Picker":
        pool = points, points // COSTS[1], points // COSTS[2]
        picker = cls(pool, 1, points, points=points, cheap_first=True)
        picker.force = offered
        return picker

    def _take(self, count: int) -> Force:
        return cheapest(self._pool, count) if self._cheap_first else strongest(self._pool, count)

    def _set(self, kind: int, count: int) -> None:
        """Set one kind. If that passes the limit, the other kinds give way, cheapest first."""
        counts = list(self.force)
        counts[kind] = max(0, min(count, self._pool[kind], self._most))
        weights = (1, 1, 1) if self._points is None else COSTS
        for other in range(3):
            excess = sum(n * w for n, w in zip(counts, weights, strict=True)) - self._most
            if other != kind and excess > 0:
                counts[other] = max(0, counts[other] + -excess // weights[other])
        self.force, self._kind = (counts[0], counts[1], counts[2]), kind

    def handlers(self) -> Handlers:
        counts = {"a": self._most, "f": max(self._least, (self._most + 1) // 2), "n": self._least}
        turns = {"right": 1, "tab": 1, "/": 1, "left": -1, "shift+tab": -1}
        steps = {"up": 1, "+": 1, "down": -1, "-": -1}
        handlers: Handlers = {digit: partial(self._type, digit) for digit in digits}
        handlers |= {key: partial(self._choose_count, count) for key, count in counts.items()}
        changes = {key: Adjust((self._kind + turn) % 3, 0) for key, turn in turns.items()}
        changes |= {key: Adjust(self._kind, step) for key, step in steps.items()}
        handlers |= {key: partial(self.adjust, change) for key, change in changes.items()}
        if self._typed:
            handlers["backspace"] = partial(self._retype, self._typed[:-1])
        return handlers

    def adjust(self, change: Adjust) -> None:
        self._set(change.which, self.force[change.which] + change.step)
        self._typed = ""

    def _choose_count(self, count: int) -> None:
        self.force, self._typed = self._take(count), None

    def _type(self, digit: str) -> None:
        if self._typed is None:
            self.force = NONE
        self._retype((self._typed or "") + digit)

    def _retype(self, text: str) -> None:
        self._typed = text[-_MAX_DIGITS:]
        self._set(self._kind, int(self._typed or 0))

    def steppers(self) -> list[Stepper]:
        prices = [f"at {cost}" for cost in COSTS]
        notes = prices if self._points else [f"of {n}" for n in self._pool]
        return [
            Stepper(KINDS[kind].title(), self.force[kind], notes[kind], kind == self._kind)
            for kind in range(3)
        ]
