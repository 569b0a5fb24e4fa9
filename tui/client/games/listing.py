"""Saves in words: for lists, and for `whomp show`."""

from whomp.ai.roster import BOT_TITLES
from whomp.core.text import counted, round_name
from whomp.saves.schema import Summary
from whomp.tui.client.lines import Line, bold, cell, dim, line, seat_chip

_UNITS = ("day", "d", 86_400), ("hour", "h", 3600), ("minute", "min", 60)


def age(seconds: float, short: bool = False) -> str:
    for unit, sign, length in _UNITS:
        if (count := int(seconds // length)) > 0:
            return f"{count} {sign}" if short else f"{counted(count, unit)} ago"
    return "now" if short else "just now"


def rivals_of(save: Summary) -> str:
    """Name the first person's rivals, or every player if it is not known whose save it is."""
    names = [
        BOT_TITLES.get(bot, bot) or name for name, bot in zip(save.players, save.bots, strict=False)
    ]
    if "" not in save.bots or save.contest:
        return ", ".join(names or save.players)
    del names[save.bots.index("")]
    return f"v {', '.join(names)}"


def in_brief(save: Summary) -> str:
    return f"{save.game.title()}, {round_name(save.round)}, {rivals_of(save)}"


def standings(save: Summary, unit: str) -> list[Line]:
    rows = [
        line(seat_chip(seat), " ", cell(name, 17), bold(f"{value:4}"))
        for seat, (name, value) in enumerate(zip(save.players, save.standing, strict=False))
    ]
    return [line(cell(save.map, 13), dim(f"{unit:>12}")), *rows, [dim(save.name)]]
