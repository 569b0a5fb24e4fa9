"""Answering an invitation."""

from whomp.tui.client.dialogs.base import ChoiceDialog
from whomp.tui.client.games.terms import terms_in_short
from whomp.tui.client.lines import bold, line
from whomp.tui.client.widgets.choices import Choice
from whomp.tui.protocol.club import Decline, TableInfo
from whomp.tui.protocol.requests import Join, Request


def invitation_dialog(table: TableInfo) -> ChoiceDialog[Request[None]]:
    text = [
        line(
            bold(table.game.title()),
            f" on {table.map}, with {', '.join(table.players) or 'others'}.",
        ),
        line(f"Turns: {terms_in_short(table.days, table.rated)}."),
    ]
    choices: list[Choice[Request[None]]] = [
        Choice("Take the seat", Join(table.id), "y"),
        Choice("Decline", Decline(table.id), "d"),
    ]
    return ChoiceDialog("An invitation", choices, text)
