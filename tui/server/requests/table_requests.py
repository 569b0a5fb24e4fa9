"""What one player asks of the table that they are at."""

import contextlib
from typing import get_args

from whomp.core.options import valid_values
from whomp.core.text import sanitized
from whomp.saves.club.names import NO_NAME
from whomp.saves.envelope import SaveError
from whomp.saves.match import Pointer, bot_name
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.tables import BotSeat, Holder, OpenSeat
from whomp.tui.protocol.updates import WayOut
from whomp.tui.server.policy.players import Player
from whomp.tui.server.policy.stalling import NOBODY_TO_HAND_OVER, seats_to_hand_over
from whomp.tui.server.requests.saved_games import SavedGames
from whomp.tui.server.server import Server
from whomp.tui.server.table.quitting import way_out
from whomp.tui.server.table.room import Room
from whomp.tui.server.table.seating import new_seat

_WAYS_OUT = get_args(WayOut)
_RIGHTS: dict[type[object], Right] = {
    ask.Undo: Right.UNDO,
    ask.SetOrders: Right.SET_ORDERS,
    ask.SetPace: Right.SET_PACE,
    ask.Pause: Right.PAUSE,
    ask.Reseat: Right.RESEAT,
    ask.Begin: Right.BEGIN,
    ask.Save: Right.SAVE,
    ask.Point: Right.POINT,
    ask.Invite: Right.INVITE,
    ask.Resign: Right.RESIGN,
    ask.StartClock: Right.START_CLOCK,
    ask.HandOver: Right.HAND_OVER,
}


class TableRequests:
    def __init__(self, server: Server, player: Player, room: Room) -> None:
        self._server, self._player, self._room, self._match = server, player, room, room.match

    @property
    def _name(self) -> str:
        own = self._room.seats_of(self._player)
        return self._match.seats[own[0]].name if own else self._player.name

    async def answer(self, request: object) -> object:
        room, player = self._room, self._player
        if right := _RIGHTS.get(type(request)):
            room.permissions(player).require(right)
        match request:
            case ask.Submit(revision, seat, moves, orders):
                room.check_turn(player, seat, revision)
                room.play(seat, moves, orders or {})
            case ask.Undo(revision, seat):
                room.check_turn(player, seat, revision)
                room.undo(seat)
            case ask.SetOrders(seat, orders):
                room.check_turn(player, seat, None)
                room.set_orders(seat, orders)
            case ask.SetPace(pace):
                room.turns.pace = pace
                room.publish()
            case ask.Pause(paused):
                self._pause(paused)
            case ask.Begin():
                room.begin()
            case ask.Reseat(seat, holder):
                await self._reseat(seat, holder)
            case ask.Chat(text, for_team):
                room.permissions(player).require(Right.TEAM_CHAT if for_team else Right.CHAT)
                if line := sanitized(text, ask.MAX_CHAT):
                    self._note_mention(player.id)
                    room.chat(player, line, for_team)
            case ask.Point(seat, land):
                room.check_turn(player, seat, None)
                self._point(seat, land)
            case ask.Save(name, confirmed):
                return await SavedGames(self._server, player).save(room, name, confirmed)
            case ask.Invite(name):
                self.invite(name)
            case ask.Resign(seen):
                if _WAYS_OUT.index(way_out(self._match)) > _WAYS_OUT.index(seen):
                    raise Refused("the game has moved on meanwhile, so you still have your seat")
                room.resign(player)
            case ask.StartClock():
                room.timekeeper.start_clock(self._name)
                room.restart_timers()
            case ask.HandOver(seat):
                self._hand_over(seat)
            case _:
                raise TypeError(f"no answer to {request!r}")
        return None

    def _point(self, seat: int, land: int | None) -> None:
        room, match = self._room, self._match
        game, state, pointer = match.table.game, match.table.state, None
        if land is not None:
            if not 0 <= land < game.board.size:
                raise Refused("there is no such territory")
            pointer = Pointer(seat, land, state.round, game.holder(state, land))
        for member in game.team_of[seat]:
            match.seats[member].pointer = pointer
        if pointer and room.permissions(self._player).allows(Right.TEAM_CHAT):
            self._note_mention(self._player.id)
            room.chat(self._player, f"I point at {game.board.names[pointer.land]}.", for_team=True)
        room.save_and_publish()

    def _note_mention(self, account_id: str) -> None:
        with contextlib.suppress(SaveError):
            self._server.club.accounts.note_mention(account_id, self._server.club.clock.unix())

    async def _reseat(self, number: int, holder: Holder) -> None:
        room, player = self._room, self._player
        if not 0 <= number < len(self._match.seats) or isinstance(holder, OpenSeat):
            raise Refused("there is no such seat")
        # A client knows a user's own bot by its class alone.
        own = {BotSeat(bot_name(bot)): BotSeat(bot) for bot in self._server.trusted_bots}
        holder = own.get(holder, holder) if isinstance(holder, BotSeat) else holder
        await room.reseat(number, new_seat(holder, number, player, room.permissions(player)))

    def _pause(self, paused: bool) -> None:
        room, match = self._room, self._match
        if not self._server.access.is_shared(match):
            room.turns.paused = paused
            for seat in match.seats:
                seat.wants_pause = False
            return room.restart_timers()
        own = [match.seats[number] for number in room.seats_of(self._player)]
        if match.is_paused and not paused:
            for seat in match.seats:
                seat.wants_pause = False
            room.timekeeper.end_pause()
            room.attendance.begin_sitting()
            room.log(f"{self._name} ends the pause.")
        elif not match.is_paused and any(seat.wants_pause != paused for seat in own):
            for seat in own:
                seat.wants_pause = paused
            asks = "asks for a pause" if paused else "no longer asks for a pause"
            agreed = "The game is paused, by agreement."
            room.log(agreed if match.is_paused else f"{self._name} {asks}.")
        return room.restart_timers()

    def _hand_over(self, number: int) -> None:
        match = self._match
        if number not in seats_to_hand_over(
            match, self._room.seats_of(self._player), self._server.club.clock.now()
        ):
            raise Refused(NOBODY_TO_HAND_OVER)
        news = f"{self._name} hands {match.seats[number].name}'s seat to a bot."
        self._room.take_seat_away(number, news)
        self._room.after_move()

    def invite(self, name: str) -> None:
        """Keep an open seat for `name`, or withdraw their invitation if they have one."""
        room, club = self._room, self._server.club
        seats = self._match.open_seats
        gone = [seat for seat in seats if seat.invited and not club.accounts.get(seat.invited)]
        if gone and name == NO_NAME:
            gone[0].invited = ""
            return room.save_and_publish()
        invitee = club.named(name)
        theirs = club.accounts.identities(invitee.id)
        if kept := next((seat for seat in seats if seat.invited in theirs), None):
            kept.invited = ""
            room.log(f"{self._name} withdraws the invitation to {invitee.name}.")
        elif (
            any(seat.owner in theirs for seat in self._match.seats) or invitee.id == self._player.id
        ):
            raise Refused(f"{invitee.name} is at this table already")
        elif free := next((seat for seat in seats if not seat.invited), None):
            free.invited = invitee.id
            self._note_mention(invitee.id)
            room.log(f"{self._name} invites {invitee.name}.")
            room.announce("invitation", invitee.id)
        else:
            raise Refused("every open seat is kept for someone")
        return room.save_and_publish()

    def take_seat(self) -> None:
        """Seat the player in the seat that is kept for them, or else the first free one, if any."""
        room, match, player = self._room, self._match, self._player
        if (first := match.free_seat(player.identities)) is None:
            return
        others = [seat for seat in match.open_seats if seat.invited and seat is not first]
        # In a rematch, several seats may be kept for one player.
        for seat in (first, *(seat for seat in others if seat.invited in player.identities)):
            seat.owner, seat.name, seat.invited = player.id, player.name, ""
            seat.orders = valid_values(match.table.game.standing_orders, player.settings.orders)
        online = self._server.club.online
        opener = (v for v in online.of(match.terms.opener) if v.player.id != player.id)
        elsewhere = (v for v in opener if not v.is_at(match))
        online.tell(elsewhere, f"{player.name} has joined your table.", player.id)
        if match.terms.starts_when_full and not match.open_seats:
            room.begin()
        else:
            room.after_move()

    def decline(self) -> None:
        for seat in self._match.open_seats:
            if seat.invited in self._player.identities:
                seat.invited = ""
                self._room.log(f"{self._player.name} declines.")
                self._room.save_and_publish()
