"""The part of the board that deals with other people: chat, invitations, and running the table."""

import contextlib

from textual.binding import Binding

from whomp.core.errors import WhompError
from whomp.core.text import folded
from whomp.saves.match import MAX_NAME
from whomp.tui.client.base_screen import COPIED
from whomp.tui.client.dialogs.base import ChoiceDialog, ConfirmDialog
from whomp.tui.client.dialogs.chat import ChatDialog
from whomp.tui.client.dialogs.players import player_dialog
from whomp.tui.client.dialogs.prompt import PromptDialog
from whomp.tui.client.games.terms import way_out_question
from whomp.tui.client.lines import Span, dim, line
from whomp.tui.client.screens.panes import PanesScreen
from whomp.tui.client.widgets.choices import Choice
from whomp.tui.protocol import club
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.updates import WayOut

NEXT_TURN = Binding("n", "next_turn", "Go to the next game that waits for you")
COPY_LINK = Binding("@", "copy_link", "Copy the link to this table")
# These avoid capital letters: under Caps Lock, a key meant as a move would trigger one.
TABLE_COMMANDS = {
    Binding("c", "chat", "Chat"): Right.CHAT,
    Binding("i", "invite", "Invite a player, or withdraw that"): Right.INVITE,
    Binding("!", "start_clock", "Start a clock on this turn"): Right.START_CLOCK,
    Binding("%", "hand_over", "Hand a silent player's seat to a bot"): Right.HAND_OVER,
    Binding("#", "resign", "Resign, call it off, or give up your seat"): Right.RESIGN,
    Binding("~", "mute", "Mute a player, or hear them again"): Right.CHAT,
}


class SharedTableScreen(PanesScreen):
    BINDINGS = [NEXT_TURN, COPY_LINK, *TABLE_COMMANDS]

    async def fetch_again(self) -> None:
        if self.session.is_hosted:
            with contextlib.suppress(WhompError):
                turns = (await self.link.call(club.GetAgenda())).turns
                self.scene.other_turns = [t.table for t in turns if t.table != self.scene.status.id]
                self.redraw()

    async def action_next_turn(self) -> None:
        if self.scene.status.deciding:  # in the game's own questions, n means no
            return
        await self.fetch_again()
        if self.scene.other_turns:
            await self.link.call(ask.Join(self.scene.other_turns[0]))
        elif self.session.is_hosted:
            raise Refused("no other game waits for you")

    async def action_chat(self) -> None:
        self.scene.status.permissions.require(Right.CHAT)
        self.scene.unread = 0
        self.redraw()
        chat = ChatDialog(self.scene.chat, lambda text: self.link.call(ask.Chat(text)))
        await self.app.push_screen(chat)

    async def action_invite(self) -> None:
        self.scene.status.permissions.require(Right.INVITE)
        names = [each.name for each in await self.link.call(club.ListPlayers()) if not each.is_me]
        dialog = PromptDialog(
            "Invite",
            lambda name: self.link.call(ask.Invite(name)),
            limit=MAX_NAME,
            suggest=lambda text: [name for name in names if folded(text) in folded(name)],
        )
        await self.app.push_screen(dialog)

    def action_copy_link(self) -> None:
        if url := self.scene.status.url:
            self.app.copy_to_clipboard(url)
            self.message = [Span(url, "accent"), dim(f" is {COPIED}")]
            self.redraw()

    async def action_start_clock(self) -> None:
        await self.link.call(ask.StartClock())

    async def action_hand_over(self) -> None:
        status = self.scene.status
        status.permissions.require(Right.HAND_OVER)
        seats = [(n, seat.name) for n, seat in enumerate(status.seats) if seat.may_be_handed_over]
        choices = [Choice(f"{name}'s seat", ask.HandOver(number)) for number, name in seats]
        text = line("A bot has played their last three turns. They will lose the game.")
        await self.open_dialog(ChoiceDialog("Hand to a bot", choices, [text]), self.link.call)

    async def action_resign(self) -> None:
        status = self.scene.status
        status.permissions.require(Right.RESIGN)
        dialog = ConfirmDialog(*way_out_question(status))
        await self.open_dialog(dialog, lambda _: self._resign(status.way_out))

    async def _resign(self, way: WayOut) -> None:
        await self.link.call(ask.Resign(way))
        if way == "leave-seat":
            await self.app.action_back()

    async def action_mute(self) -> None:
        self.scene.status.permissions.require(Right.CHAT)
        players = [each for each in await self.link.call(club.ListPlayers()) if not each.is_me]
        here = {note.speaker for note in self.scene.chat} | {
            s.name for s in self.scene.status.seats
        }
        if not players:
            raise Refused("nobody else has come to this host")
        players.sort(key=lambda player: player.name not in here)
        await self.open_dialog(player_dialog("Mute, or hear again", players), self._mute)

    async def _mute(self, player: club.PlayerRow) -> None:
        await self.link.call(club.Mute(player.name, not player.muted))
        self.scene.chat[:] = [note for note in self.scene.chat if note.speaker != player.name]
        self.say(f"you {'hear' if player.muted else 'no longer hear'} {player.name}", "accent")
