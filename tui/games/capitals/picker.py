"""The one force picker: for placing, buying, attacking, defending, losing and moving."""

from whomp.core.capitals.force import COSTS, NONE, Force, cheapest, strongest
from whomp.tui.games.capitals.wording import KINDS
from whomp.tui.lines import Keys, Line, Span, dim, joined, line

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
    def for_buying(cls, points: int) -> "Picker":
        pool = points, points // COSTS[1], points // COSTS[2]
        return cls(pool, 1, points, points=points, cheap_first=True)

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

    def press(self, key: str) -> bool:
        if len(key) == 1 and key in "0123456789":
            if self._typed is None:
                self.force = NONE
            self._typed = ((self._typed or "") + key)[-_MAX_DIGITS:]
            self._set(self._kind, int(self._typed))
            return True
        if key == "backspace" and self._typed:
            self._typed = self._typed[:-1]
            self._set(self._kind, int(self._typed or 0))
            return True
        counts = {"a": self._most, "f": max(self._least, (self._most + 1) // 2), "n": self._least}
        if key in counts:
            self.force, self._typed = self._take(counts[key]), None
            return True
        if key in ("right", "tab", "/", "left", "shift+tab"):
            self._kind = (self._kind + (-1 if key in ("left", "shift+tab") else 1)) % 3
        elif key in ("up", "down", "+", "-"):
            self._set(self._kind, self.force[self._kind] + (1 if key in ("up", "+") else -1))
        elif key[:5] in ("more:", "less:"):
            kind = int(key[5:])
            self._set(kind, self.force[kind] + (1 if key.startswith("more") else -1))
        else:
            return False
        self._typed = ""
        return True

    def counts(self) -> Line:
        entries = [
            line(
                KINDS[kind].title() + " ",
                Span(" ‹ ", "key", f"less:{kind}"),
                Span(f" {self.force[kind]} ", "chosen" if kind == self._kind else "bold"),
                Span(" › ", "key", f"more:{kind}"),
                dim(f"of {self._pool[kind]}" if self._points is None else f"at {COSTS[kind]}"),
            )
            for kind in range(3)
        ]
        return joined("  ", entries)
