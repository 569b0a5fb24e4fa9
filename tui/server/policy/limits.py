"""What a host allows. Each field is also an option of `whomp serve --limit`."""

from collections.abc import Mapping
from math import inf
from time import monotonic

from msgspec import Struct, structs

from whomp.core.errors import SetupError
from whomp.core.spelling import read_choice

_LEAST = {"columns": 80, "rows": 24, "workers": 1, "maps": 0, "holiday-days": 0}


class Limits(Struct, frozen=True):
    connections: float = 500
    terminals: float = 100  # of those, over SSH: each has a process of its own
    animated: float = 40  # with a greater `Online.load` than this, moves are not animated
    per_address: float = 10
    tables: float = 50  # unfinished, opened by one player
    saves: float = 200  # of one player: named ones, and those of unfinished games
    all_saves: float = 20_000
    maps: float = 3  # that one player has offered
    all_maps: float = 100  # that players have offered
    leagues: float = 5  # unfinished, that one player is in
    holiday_days: float = 30  # in any 365
    accounts: float = 10_000
    guest_days: float = inf  # that a guest may stay away before their games are deleted
    login_seconds: float = 30
    idle_seconds: float = 1800
    input_rate: float = 4000  # bytes a second
    chat_rate: float = 20  # lines a minute
    columns: float = 300
    rows: float = 100
    think: float = 2
    workers: float = 2

    @classmethod
    def read(cls, given: Mapping[str, str]) -> "Limits":
        names = {field.name.replace("_", "-"): field.name for field in structs.fields(cls)}
        values = {}
        for typed, text in given.items():
            key = read_choice("limit", typed, names)
            try:
                values[names[key]] = value = float(text)
            except ValueError:
                value = 0
            least = _LEAST.get(key, 0.01)
            if not least <= value < 1e9:
                raise SetupError(f"limit {key} must be a number, at least {least}, not {text!r}")
        if "connections" in values:
            values.setdefault("terminals", values["connections"])
        return cls(**values)


NO_LIMITS = Limits(tables=inf, saves=inf, all_saves=inf, think=inf)


class RateLimit:
    """A token bucket: `rate` a second, and up to `burst` at once."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._since = burst, monotonic()

    def take(self, amount: float = 1) -> bool:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._since) * self._rate)
        self._since = now
        if amount > self._left:
            return False
        self._left -= amount
        return True

    def give_back(self) -> None:
        self._left += 1
