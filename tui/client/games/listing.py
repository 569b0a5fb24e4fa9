"""Saves in words: for lists, and for `whomp show`."""

from whomp.ai.roster import LEVEL_TITLES
from whomp.core.text import DAY, counted, round_name
from whomp.saves.schema import Summary
from whomp.tui.client.lines import Line, bold, cell, cells, dim, line, seat_chip
from whomp.tui.protocol.requests import SaveInfo

_UNITS = ("day", "d", DAY), ("hour", "h", 3600), ("minute", "min", 60)


def age(seconds: float, short: bool = False) -> str:
    for unit, sign, length in _UNITS:
        if (count := int(seconds // length)) > 0:
            return f"{count} {sign}" if short else f"{counted(count, unit)} ago"
    return "now" if short else "just now"


def rivals_of(save: Summary) -> str:
    """Name the first person's rivals, or every player if it is not known whose save it is."""
    pairs = zip(save.players, save.bots, strict=False)
    names = [LEVEL_TITLES.get(bot) or name for name, bot in pairs]
    if save.open_seats:
        return counted(save.open_seats, "open seat")
    if save.teams:
        return " v ".join("+".join(names[n] for n in team if n < len(names)) for team in save.teams)
    if "" not in save.bots or save.contest:
        return ", ".join(names or save.players)
    del names[save.bots.index("")]
    return f"v {', '.join(names)}"


def in_brief(save: Summary) -> str:
    return f"{game_of(save)}, {round_name(save.round)}, {rivals_of(save)}"


def stage_of(save: Summary) -> str:
    """Such as "round 4", "called off" or "Ada won"."""
    if not save.finished:
        return round_name(save.round) if save.begun else "waiting"
    if save.void:
        return "called off"
    return f"{' and '.join(save.winners_names)} won" if save.winners else "finished"


def game_of(save: Summary) -> str:
    """Such as "Capitals", "Daily Capitals" or "Copy of Capitals"."""
    kind = "Daily " if save.scored else "Practice " if save.daily else ""
    return f"{'Copy of ' if save.copy_of else kind}{save.scenario or save.game.title()}"


def standings(save: Summary, unit: str) -> list[Line]:
    rows = [
        cells(
            line(seat_chip(n), " ", cell(name, 17)),
            bold(f"{value:4}"),
            " won" * (n in save.winners),
        )
        for n, (name, value) in enumerate(zip(save.players, save.scores, strict=False))
    ]
    return [cells(cell(save.map, 13), dim(f"{unit:>12}")), *rows, [dim(save.name)]]


def deletion_question(info: SaveInfo) -> str:
    name, save = info.entry.name, info.entry.summary
    if info.kept_by_others:
        return f"Leave {name} for good? The others keep it. If it is under way, you resign."
    if save and save.deleting_is_a_loss:
        what = "your one scored try at that deal" if save.scored else "a rated game"
        return f"Delete {name}? It is {what}, so that counts as a loss."
    return f"Delete {name}? It cannot be brought back."
