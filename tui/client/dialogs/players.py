"""Choosing one of a host's players."""

from collections.abc import Iterable

from whomp.tui.client.dialogs.base import ChoiceDialog
from whomp.tui.client.lines import Line, dim, line
from whomp.tui.client.widgets.choices import Choice
from whomp.tui.protocol.club import PlayerRow


def _remarks(player: PlayerRow) -> str:
    return ", ".join(
        filter(None, ("you" if player.is_me else player.doing, "muted" if player.muted else ""))
    )


def player_line(player: PlayerRow) -> Line:
    """Return a player's line in the list of those online, without the word "online"."""
    remarks = _remarks(player).removeprefix("online").lstrip(", ")
    return line(player.name, dim(f" {remarks}"))


def player_dialog(title: str, players: Iterable[PlayerRow]) -> ChoiceDialog[PlayerRow]:
    return ChoiceDialog(title, (Choice(p.name, p, note=[dim(_remarks(p))]) for p in players))
