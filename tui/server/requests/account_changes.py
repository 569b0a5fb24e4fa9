"""Changes to an account that reach its devices, its connections and its tables."""

import contextlib
import logging
import re
from asyncio import to_thread
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from whomp.core.text import DAY, counted
from whomp.saves.club.accounts import Account
from whomp.saves.club.codes import new_table_code
from whomp.saves.club.devices import Credential
from whomp.saves.club.holidays import YEAR
from whomp.saves.club.names import NO_NAME
from whomp.saves.entry import autosaved_game, file_name
from whomp.saves.envelope import DamagedSave, SaveError
from whomp.saves.schema import Summary
from whomp.tui.protocol.errors import Refused
from whomp.tui.server.club.online import Visit
from whomp.tui.server.requests.saved_games import NoSuchSave, SavedGames
from whomp.tui.server.server import Server
from whomp.tui.server.table.room import Room
from whomp.tui.server.table.seating import name_own_seats

_log = logging.getLogger("whomp")


class AccountChanges:
    def __init__(self, server: Server, account: Account) -> None:
        self._server, self._club, self._account = server, server.club, account
        self._player = server.membership.player(account)
        self._saves = SavedGames(server, self._player)

    async def rename_seats(self) -> None:
        """Put the account's name on its shared games, since anyone may now take the old one."""

        def rename(room: Room) -> None:
            name_own_seats(room.match, self._player)
            room.save_and_publish()

        await self._change(await self._unfinished(_is_shared), rename)

    async def set_holiday(self, days: int) -> None:
        """Be away for so many days from now, in place of any holiday; with 0, come back."""
        club, now = self._club, self._club.clock.now()
        if days > (left := holiday_days_left(self._server, self._account.id)):
            raise Refused(f"you have {counted(left, 'day')} of holiday left")
        club.holidays.set_return(self._account.id, now, now + days * DAY)
        slow = await self._unfinished(lambda save: save.begun and save.days is not None)
        await self._change(slow, Room.restart_timers)
        club.online.lobby_changed()

    def _leave_leagues(self) -> None:
        for league in self._club.leagues.unfinished_of(self._player.identities):
            league.remove(self._player.identities)
            self._club.leagues.put(league)
        self._club.leagues_changed.set()

    async def remove_device(self, device: Credential, address: str) -> None:
        """Make the device a stranger. The owner, who asks from `address`, stays a member."""
        club, account, is_listed = self._club, self._account, self._club.gate.is_listed(device.id)
        with club.database.transaction():
            club.devices.remove(device.id)
            club.codes.cancel_link(account.id)  # which the lost device may have asked for
            if is_listed:
                club.devices.lock_out(device.id)
            if club.gate.objection_to_account(account, address):
                club.accounts.set_invited(account.id)
        _log.info("%r removed %s", account.name, device.fingerprint or device.name or "a device")
        if is_listed:
            told = "%r has locked out the key %s: take it out of your list. They stay a member"
            _log.warning(told, account.name, device.fingerprint)
        await self._shut_out()

    async def ban(self, resign: bool) -> None:
        self._club.accounts.set_banned(self._account.id, True)
        self._club.codes.cancel_link(self._account.id)
        await self._shut_out()
        waiting = await self._unfinished(lambda save: not save.begun)
        resigned = await self._unfinished(_is_shared) if resign else waiting
        await self._change(resigned, self._saves.resign_unless_out)
        await self._withdraw_invitations()
        self._leave_leagues()
        for match_id in await self._unfinished(lambda save: not (save.begun or save.people)):
            with contextlib.suppress(Refused):  # while someone is looking at it
                await self._saves.delete(file_name(match_id, "auto"))

    async def delete(self) -> None:
        """Delete the account with its own saves and its settings, and resign its games."""
        club, store, player = self._club, self._server.store, self._player
        at_tables = [visit for visit in club.online.of(player.id) if visit.match]
        await _send_away(at_tables, "This account is being deleted.")
        await self._change(await self._unfinished(lambda save: bool(save.code)), self._change_code)
        # From here no league opens a game for them, and the next step saves any that it has opened.
        self._leave_leagues()
        await self._withdraw_invitations()
        shared = await self._shared_games()
        for entry in await to_thread(store.entries, player.identities):
            room = self._server.rooms.get(autosaved_game(entry.file))
            if room and room.match.id not in shared:
                watchers = [visit for visit in club.online.visits if visit.is_at(room.match)]
                await _send_away(watchers, "The game that you were watching is being deleted.")
            with contextlib.suppress(NoSuchSave):  # as when its league has resigned it meanwhile
                await self._saves.delete(entry.file)
        await self._change(shared, self._take_name_off)
        club.accounts.delete(self._account)
        for visit in (visits := club.online.of(player.id)):
            visit.player.is_removed = True
        await _send_away(visits, "This account has been deleted.")
        self._delete_settings()
        club.online.lobby_changed()
        _log.info("the account %r is deleted", self._account.name)

    async def _shared_games(self) -> set[str]:
        """The ids of the games with others in which the account has, or had, a seat."""
        store = self._server.store
        given_up = await to_thread(store.given_up_by, self._player.identities)
        entries = await to_thread(store.entries, self._player.identities)
        saves = filter(None, (entry.summary for entry in entries))
        kept = (
            save.id for save in saves if self._server.access.is_kept_by_others(self._player, save)
        )
        return {*given_up, *kept, *self._club.results.contests_of(self._account.id)}

    def _take_name_off(self, room: Room) -> None:
        match, own = room.match, self._player.identities
        seats = [seat for seat in match.seats if seat.player in own]
        names = "|".join(re.escape(each) for each in {self._account.name, *(s.name for s in seats)})
        for seat in seats:
            seat.name = NO_NAME
        match.notes = [
            note
            for note in match.notes
            if note.identity not in own
            and (note.speaker or not re.search(rf"(?<!\w)({names})(?!\w)", note.text))
        ]
        room.publisher.start_afresh(match.notes)
        room.save_and_publish()

    def _delete_settings(self) -> None:
        try:
            for identity in self._player.identities:
                for file in self._player.settings_file.parent.glob(f"{identity}.*"):
                    file.unlink()
        except OSError as error:
            raise SaveError(
                f"the account is gone, but not its settings: {error.strerror}"
            ) from None

    async def _shut_out(self) -> None:
        """Hang up on those who are no longer welcome, and void the table codes that they know."""
        club = self._club
        club.gate.end_unwelcome_visits()
        for visit in club.online.of(self._account.id):
            if visit.has_ended:
                await visit.leave_table()
        await self._change(await self._unfinished(lambda save: bool(save.code)), self._change_code)
        club.online.lobby_changed()

    def _change_code(self, room: Room) -> None:
        match = room.match
        match.terms = replace(match.terms, code=new_table_code())
        if not match.terms.begun:
            room.log("This table has a new code: send it again to those whom you expect.")
        room.save_and_publish()

    async def _withdraw_invitations(self) -> None:
        def withdraw(room: Room) -> None:
            for seat in room.match.open_seats:
                seat.invited = "" if seat.invited in self._player.identities else seat.invited
            room.save_and_publish()

        await self._server.save_open_games()
        tables = await to_thread(self._server.store.inviting, self._player.identities)
        await self._change([table.id for table in tables], withdraw)

    async def _unfinished(self, is_wanted: Callable[[Summary], bool]) -> list[str]:
        await self._server.save_open_games()  # the list of saves knows only what is on disk
        entries = await to_thread(self._server.store.entries, self._player.identities)
        games = (entry.summary for entry in entries if entry.summary)
        return [s.id for s in games if s.kind == "auto" and not s.finished and is_wanted(s)]

    async def _change(self, match_ids: Iterable[str], change: Callable[[Room], None]) -> None:
        for match_id in match_ids:
            if self._server.store.autosave_of(match_id).exists():
                with contextlib.suppress(DamagedSave):
                    async with self._server.changing(match_id) as room:
                        change(room)
                        await room.autosave.keep()


def holiday_days_left(server: Server, account_id: str) -> int:
    """The whole days that a holiday from now may have. What is yet to come of one is not spent."""
    holidays, now = server.club.holidays, server.club.clock.now()
    spent = holidays.seconds_after(account_id, now - YEAR) - holidays.seconds_after(account_id, now)
    # To the hour, so that coming back at once costs no day.
    return max(0, int(server.access.limits.holiday_days - spent // 3600 / 24))


async def _send_away(visits: list[Visit], farewell: str) -> None:
    for visit in visits:
        visit.end(farewell)
    for visit in visits:
        await visit.leave_table()


def _is_shared(save: Summary) -> bool:
    return save.contest or not save.begun
