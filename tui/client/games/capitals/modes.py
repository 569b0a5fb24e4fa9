"""The descriptions of Capitals' presets and house rules that a player is shown."""

from collections.abc import Mapping

from whomp.core.capitals.options import Options
from whomp.core.text import counted

_BIG_MAP = 100  # territories

MODES = {
    "campaign": "A race for crowns, a few conquests at a time, with mixed armies.",
    "balanced": "Take every capital. With two or three players, hold them for a round too.",
    "written": "Take every capital. One rush can cross the map, and often decides.",
}


def briefing(rules: Mapping[str, str]) -> list[str]:
    options, lines = Options.read(rules, players=2), []
    if options.crowns:
        crowns = f"Each capital that you start a turn with gives a crown; {options.crowns} win."
        lines.append(crowns)
    limit = f"Take at most {counted(options.conquests, 'territory', 'territories')} a turn"
    if options.conquests:
        lines.append(limit + (", none from a player yet to move." if options.truce else "."))
    elif options.truce:
        lines.append("Nobody may be attacked before their first turn.")
    if options.dice.front:
        lines.append(f"Only {options.dice.front} of each kind fight at once, so mix your armies.")
    return lines


def written_rules_warning(players: int, territories: int) -> str:
    if territories >= _BIG_MAP:
        return "big maps often fall in round 1"
    return "a first rush often wins" if players <= 3 else ""
