"""Capitals' presets as a player meets them."""

from collections.abc import Mapping

from whomp.core.capitals.options import Options
from whomp.core.text import counted
from whomp.tui.client.games.presenter import Mode

_BIG_MAP = 100  # territories

# The lengths are from `python -m tests.benchmarks.modes`.
_AS_WRITTEN = {2: (1, 45), 3: (4, 28), 4: (5, 11), 5: (5, 11), 6: (6, 11)}
MODES = {
    "campaign": Mode(
        "A race for crowns, a few conquests at a time, with mixed armies.",
        {2: (9, 12), 3: (9, 12), 4: (11, 14), 5: (11, 13), 6: (10, 13)},
    ),
    "balanced": Mode(
        "Take every capital. With two or three players, hold them for a round too.",
        _AS_WRITTEN | {2: (5, 9), 3: (7, 11)},
    ),
    "written": Mode(
        "Take every capital. One rush can cross the map, and often decides.", _AS_WRITTEN
    ),
}


def briefing(rules: Mapping[str, str]) -> list[str]:
    options, lines = Options.read(rules, players=2), []
    if options.crowns:
        lines.append(
            f"Each capital that you start a turn with gives a crown; {options.crowns} win."
        )
    limit = f"Take at most {counted(options.conquests, 'territory', 'territories')} a turn"
    if options.conquests:
        lines.append(limit + (", none from a player yet to move." if options.truce else "."))
    elif options.truce:
        lines.append("Nobody may be attacked before their first turn.")
    if options.dice.front:
        lines.append(f"Only {options.dice.front} of each kind fight at once, so mix your armies.")
    return lines


def collapse(players: int, territories: int) -> str:
    if territories >= _BIG_MAP:
        return "big maps often fall in round 1"
    return "a first rush often wins" if players <= 3 else ""
