"""What one player asks of a host's club."""

import logging

from whomp.core.text import sanitized
from whomp.saves.club.accounts import Account, Credential
from whomp.saves.club.chat import ChatLine
from whomp.tui.protocol import club as ask
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.requests import MAX_CHAT
from whomp.tui.server.club.club import MESSAGE_OF_THE_DAY
from whomp.tui.server.club.online import Visit
from whomp.tui.server.listings import invitations, public_tables, turns_of
from whomp.tui.server.saved_games import SavedGames
from whomp.tui.server.server import Server

_PLAYERS_LISTED = 500
_log = logging.getLogger("whomp")


class ClubRequests:
    def __init__(self, server: Server, visit: Visit) -> None:
        self._server, self._club, self._visit = server, server.club, visit
        self._player = visit.player

    async def answer(self, request: object) -> object:
        club, player = self._club, self._player
        match request:
            case ask.ListKeys():
                return list(map(self._key_info, club.accounts.credentials(player.id)))
            case ask.RemoveKey(credential_id):
                self._remove_key(credential_id)
            case ask.NewLinkCode():
                return club.codes.new_link(player.id, club.clock.unix())
            case ask.SetName(name):
                self._server.membership.rename(player, name)
                await SavedGames(self._server, player).rename_seats()
                return player.name
            case ask.Mute(name, muted):
                self._mute(club.named(name), muted)
            case ask.GetAgenda():
                return await self._agenda()
            case ask.GetLobby():
                return await self._lobby()
            case ask.SayInLobby(text):
                if line := sanitized(text, MAX_CHAT):
                    club.chat.add(player.id, ChatLine(club.clock.unix(), player.name, line))
                    club.online.lobby_changed()
            case ask.ListPlayers():
                return self._players()
            case ask.GetLeaderboard():
                return club.results.leaderboard()
            case _:
                raise TypeError(f"no answer to {request!r}")
        return None

    def _key_info(self, credential: Credential) -> ask.KeyInfo:
        keyless = "a browser" if credential.is_browser else "a rejoin code"
        label = credential.fingerprint or ("a key" if credential.is_key else keyless)
        in_use = credential.id == self._player.credential_id
        return ask.KeyInfo(credential.id, label, credential.is_key, credential.used, in_use)

    def _remove_key(self, credential_id: str) -> None:
        club, player = self._club, self._player
        own = {credential.id: credential for credential in club.accounts.credentials(player.id)}
        if credential_id not in own:
            raise Refused("you have no such key")
        if credential_id == player.credential_id:
            raise Refused("you came in with that one; remove it from another device")
        with club.database.transaction():
            club.accounts.remove_credential(credential_id)
            club.codes.cancel_link(player.id)  # which the lost device may have asked for
        _log.info("%r removed %s", player.name, self._key_info(own[credential_id]).label)
        for visit in club.online.of(player.id):
            if visit.player.credential_id == credential_id:
                visit.hang_up("This device has been removed from the account.")

    def _mute(self, other: Account, muted: bool) -> None:
        club, player = self._club, self._player
        if other.id == player.id:
            raise Refused("you cannot mute yourself")
        club.accounts.set_muted(player.id, other.id, muted)
        for visit in club.online.of(player.id):
            visit.player.muted = club.accounts.muted_by(player.id)

    async def _agenda(self) -> ask.Agenda:
        server, club, player = self._server, self._club, self._player
        turns, invited = await turns_of(server, player), await invitations(server, player)
        message = club.database.fact(MESSAGE_OF_THE_DAY) or ""
        left, came = player.absence
        latest = club.results.history(player.id, player.id, 0, 1)
        ended = next(
            (
                result
                for result in latest
                if left < result.ended < came and result.has_several_people
            ),
            None,
        )
        return ask.Agenda(turns, invited, message, len(club.online.people()) - 1, ended)

    async def _lobby(self) -> ask.LobbyView:
        server, player = self._server, self._player
        self._visit.follows_lobby = True
        tables = [*await invitations(server, player), *await public_tables(server, player)]
        once_each = list({table.id: table for table in tables}.values())
        return ask.LobbyView(once_each, self._online(), self._club.chat.lines(player.muted))

    def _player_row(self, account_id: str, name: str, doing: str) -> ask.PlayerRow:
        return ask.PlayerRow(
            name, doing, account_id == self._player.id, account_id in self._player.muted
        )

    def _online(self) -> list[ask.PlayerRow]:
        return [
            self._player_row(visit.player.id, visit.player.name, self._doing(visit))
            for visit in self._club.online.people()
        ]

    def _doing(self, visit: Visit) -> str:
        if visit.match is None:
            return "online"
        return "playing" if self._server.access.seats(visit.player, visit.match) else "watching"

    def _players(self) -> list[ask.PlayerRow]:
        here = {visit.player.id for visit in self._club.online.visits}
        away = [a for a in self._club.accounts.all() if a.id not in here and not a.is_banned]
        away.sort(key=lambda account: -account.seen)
        return self._online() + [self._player_row(a.id, a.name, "") for a in away[:_PLAYERS_LISTED]]
