"""What `whomp host` asks of the running server."""

import logging
from asyncio import to_thread
from time import monotonic

from whomp.core.text import sanitized
from whomp.saves.club.accounts import HOST_NAME, Account
from whomp.saves.club.chat import ChatLine
from whomp.saves.club.leagues import League
from whomp.tui.protocol import host as ask
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.requests import MAX_CHAT
from whomp.tui.server.club.club import MESSAGE_OF_THE_DAY
from whomp.tui.server.requests.account_changes import AccountChanges
from whomp.tui.server.requests.league_requests import standings_of
from whomp.tui.server.requests.listings import seated_names, watchers, with_open_rooms
from whomp.tui.server.server import Server

_log = logging.getLogger("whomp")


class HostRequests:
    def __init__(self, server: Server) -> None:
        self._server, self._club = server, server.club

    async def answer(self, request: object) -> object:
        club = self._club
        match request:
            case ask.ListVisitors():
                return self._visitors()
            case ask.ListTables():
                return await self._tables()
            case ask.ListAccounts():
                return list(map(self._account_row, club.accounts.all()))
            case ask.ListAllLeagues():
                return list(map(self._league_row, club.leagues.all()))
            case ask.Say(text):
                return self._say(_line(text))
            case ask.SetMessage(text):
                club.database.set_fact(MESSAGE_OF_THE_DAY, text.strip() and _line(text))
                club.online.tell(club.online.visits)
            case ask.GetMessage():
                return club.database.fact(MESSAGE_OF_THE_DAY) or ""
            case ask.Kick(name):
                return self._kick(club.named(name))
            case ask.Ban(name, banned, resign):
                return await self._ban(club.named(name), banned, resign)
            case ask.Remove(name):
                await AccountChanges(self._server, account := club.named(name)).delete()
                return account.name
            case ask.NewInvitation():
                _log.info("the host made an invitation")
                return club.codes.new_invitation(club.clock.unix())
            case ask.SaveAll():
                await self._server.save_all()
            case _:
                raise TypeError(f"no answer to {request!r}")
        return None

    def _visitors(self) -> list[ask.VisitorRow]:
        return [
            ask.VisitorRow(
                name=visit.player.name,
                table=visit.match.id if visit.match else None,
                idle_s=round(monotonic() - visit.last_input),
                address=visit.address,
                connections=len(self._club.online.of(visit.player.id)),
            )
            for visit in self._club.online.people()
        ]

    async def _tables(self) -> list[ask.TableRow]:
        server, club = self._server, self._club
        saved = await to_thread(server.store.unfinished_tables)
        return [
            ask.TableRow(
                table=table.id,
                game=table.game,
                map=table.map,
                players=seated_names(table),
                round=table.round,
                begun=table.begun,
                public=not table.code,
                days=table.days,
                rated=table.rated,
                waiting_for=club.name_of(table.awaited) if table.awaited else None,
                deadline=club.clock.as_unix(table.deadline) if table.awaited else None,
                watchers=watchers(server, table),
            )
            for table in with_open_rooms(server, saved, lambda match: not match.table.state.over)
        ]

    def _account_row(self, account: Account) -> ask.AccountRow:
        keys = [each for each in self._club.devices.of(account.id) if each.is_key]
        return ask.AccountRow(
            name=account.name,
            account=account.id,
            keys=tuple(key.fingerprint or "unknown" for key in keys),
            guest=account.is_guest,
            invited=account.is_invited,
            banned=account.is_banned,
            online=bool(self._club.online.of(account.id)),
            seen=round(account.seen),
        )

    def _league_row(self, league: League) -> ask.LeagueRow:
        return ask.LeagueRow(
            name=league.terms.name,
            game=league.terms.game,
            finished=league.is_finished,
            round=league.latest_round,
            rounds=league.rounds,
            standings=standings_of(self._club, league),
            champions=list(map(self._club.name_of, league.champions())),
        )

    def _say(self, line: str) -> int:
        club = self._club
        club.chat.add("", ChatLine(club.clock.unix(), HOST_NAME, line))
        club.online.tell(club.online.visits, f"{HOST_NAME}: {line}")
        _log.info("the host said %r", line)
        return len(club.online.people())

    def _kick(self, account: Account) -> str:
        if not (visits := self._club.online.of(account.id)):
            raise Refused(f"{account.name} is not online")
        for visit in visits:
            visit.end("The host has disconnected you.")
        _log.info("the host kicked %r", account.name)
        return account.name

    async def _ban(self, account: Account, banned: bool, resign: bool) -> str:
        if banned:
            await AccountChanges(self._server, account).ban(resign)
        elif account.is_banned:
            self._club.accounts.set_banned(account.id, False)
        else:
            raise Refused(f"{account.name} is not banned")
        _log.info("the host %s %r", "banned" if banned else "unbanned", account.name)
        return account.name


def _line(text: str) -> str:
    line = sanitized(text, MAX_CHAT + 1)
    if not 0 < len(line) <= MAX_CHAT:
        raise Refused(f"a message has 1 to {MAX_CHAT} characters")
    return line
