"""What one player asks of a host's club."""

from collections import Counter

from whomp.core.text import sanitized
from whomp.saves.club.accounts import Account
from whomp.saves.club.chat import ChatLine
from whomp.saves.club.devices import MAX_DEVICE_NAME, Credential
from whomp.tui.protocol import club as ask
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.requests import MAX_CHAT
from whomp.tui.server.club.club import MESSAGE_OF_THE_DAY
from whomp.tui.server.club.online import Visit
from whomp.tui.server.requests.account_changes import AccountChanges, holiday_days_left
from whomp.tui.server.requests.league_requests import LeagueRequests
from whomp.tui.server.requests.listings import invitations, public_tables, waiting_turns
from whomp.tui.server.server import Server

_PLAYERS_LISTED = 500


class ClubRequests:
    def __init__(self, server: Server, visit: Visit) -> None:
        self._server, self._club, self._visit = server, server.club, visit
        self._player = visit.player

    async def answer(self, request: object) -> object:
        club, player = self._club, self._player
        match request:
            case ask.ListDevices():
                return self._devices()
            case ask.RemoveDevice(credential_id):
                await self._remove_device(self._device(credential_id))
            case ask.RenameDevice(credential_id, name):
                name = sanitized(name, MAX_DEVICE_NAME)
                club.devices.rename(self._device(credential_id).id, name)
            case ask.DeleteAccount(name):
                await self._delete_account(name)
            case ask.NewLinkCode():
                return club.codes.new_link(player.id, club.clock.unix())
            case ask.SetName(name):
                self._server.membership.rename(player, name)
                await self._changes().rename_seats()
                return player.name
            case ask.Mute(name, muted):
                self._mute(club.named(name), muted)
            case ask.GetHoliday():
                days_left = holiday_days_left(self._server, player.id)
                return ask.Holiday(club.away_until(player.id), days_left)
            case ask.SetHoliday(days):
                await self._changes().set_holiday(days)
            case ask.LeagueRequest():
                return await LeagueRequests(self._server, self._visit).answer(request)
            case ask.GetAgenda():
                return await self._agenda()
            case ask.GetLobby():
                return await self._lobby()
            case ask.SayInLobby(text):
                if line := sanitized(text, MAX_CHAT):
                    club.chat.add(player.id, ChatLine(club.clock.unix(), player.name, line))
                    club.accounts.note_mention(player.id, club.clock.unix())
                    club.online.lobby_changed()
            case ask.ListPlayers():
                return self._players()
            case ask.GetLeaderboard():
                return club.results.leaderboard()
            case _:
                raise TypeError(f"no answer to {request!r}")
        return None

    def _changes(self) -> AccountChanges:
        return AccountChanges(self._server, self._club.named(self._player.name))

    def _devices(self) -> list[ask.DeviceInfo]:
        club, names, listed = self._club, Counter[str](), []
        connected = {visit.player.credential_id for visit in club.online.of(self._player.id)}
        for device in club.devices.of(self._player.id):
            keyless = "Browser" if device.is_browser else "SSH by rejoin code"
            name = device.name or ("SSH key" if device.is_key else keyless)
            names[name] += 1
            listed.append(
                ask.DeviceInfo(
                    device.id,
                    name if names[name] == 1 else f"{name} ({names[name]})",
                    device.fingerprint,
                    device.is_key,
                    used=club.clock.unix() if device.id in connected else device.used,
                    in_use=device.id == self._player.credential_id,
                )
            )
        return listed

    def _device(self, credential_id: str) -> Credential:
        for device in self._club.devices.of(self._player.id):
            if device.id == credential_id:
                return device
        raise Refused("you have no such device")

    async def _remove_device(self, device: Credential) -> None:
        if device.id == self._player.credential_id:
            raise Refused("you came in with that one; remove it from another device")
        await self._changes().remove_device(device, self._visit.address)

    async def _delete_account(self, typed_name: str) -> None:
        account = self._club.accounts.named(typed_name)
        if account is None or account.id != self._player.id:
            raise Refused(f"to delete this account, type its name: {self._player.name}")
        await self._changes().delete()

    def _mute(self, other: Account, muted: bool) -> None:
        club, player = self._club, self._player
        if other.id == player.id:
            raise Refused("you cannot mute yourself")
        club.accounts.set_muted(player.id, other.id, muted)
        for visit in club.online.of(player.id):
            visit.player.muted = club.accounts.muted_by(player.id)

    async def _agenda(self) -> ask.Agenda:
        server, club, player = self._server, self._club, self._player
        turns, invited = await waiting_turns(server, player), await invitations(server, player)
        message = club.database.fact(MESSAGE_OF_THE_DAY) or ""
        left, came = player.absence
        latest = club.results.history(player.id, player.id, 0, 1)
        missed = [each for each in latest if each.contest and left < each.ended < came]
        ended = missed[0].as_told_to(player.id) if missed else ""
        own, others = player.identities, len(club.online.people()) - 1
        leagues = sum(not own.isdisjoint(each.invited) for each in club.leagues.unfinished_of(own))
        return ask.Agenda(turns, invited, message, others, ended, leagues)

    async def _lobby(self) -> ask.LobbyView:
        server, player = self._server, self._player
        self._visit.follows_lobby = True
        tables = [*await invitations(server, player), *await public_tables(server, player)]
        once_each = list({table.id: table for table in tables}.values())
        return ask.LobbyView(once_each, self._online(), self._club.chat.lines(player.muted))

    def _player_row(self, account_id: str, name: str, doing: str) -> ask.PlayerRow:
        is_muted = account_id in self._player.muted
        is_me, away_until = account_id == self._player.id, self._club.away_until(account_id)
        return ask.PlayerRow(name, doing, is_me, is_muted, away_until)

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
