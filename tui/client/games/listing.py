"""Saves in words: for lists, and for `whomp show`."""

from whomp.core.text import counted
from whomp.saves.schema import Summary
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.client.lines import Line, bold, cell, dim, line, seat_chip


def age(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"


def standings(summary: Summary) -> list[Line]:
    unit = PRESENTERS[summary.game].standing_unit if summary.game in PRESENTERS else ""
    rows = [
        line(seat_chip(seat), " ", cell(name, 17), bold(f"{value:4}"))
        for seat, (name, value) in enumerate(zip(summary.players, summary.standing, strict=False))
    ]
    return [line(cell(summary.map, 13), dim(f"{unit:>12}")), *rows]
