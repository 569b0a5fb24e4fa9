"""What a host does with nobody asking: it plays resting games on, keeps time, and tidies up."""

import asyncio
import contextlib
import logging

from whomp.core.errors import WhompError
from whomp.core.text import DAY
from whomp.saves.club.accounts import Account
from whomp.saves.club.database import require_database
from whomp.saves.club.devices import GUEST_PREFIX, KEY_PREFIX, Credential
from whomp.saves.entry import autosaved_game
from whomp.saves.envelope import SaveError
from whomp.saves.files import read_seats
from whomp.saves.settings_file import read_settings
from whomp.tui.server.host.seasons import Seasons
from whomp.tui.server.requests.account_changes import AccountChanges
from whomp.tui.server.server import Server

_BEAT_SECONDS = 30  # between notes of the running time; a crash gives players up to this extra
_TIDY_SECONDS, _RETRY_SECONDS = 3600, 600
_NEARLY_FULL = 0.8  # the share of a limit at which the host is warned
_log = logging.getLogger("whomp")


class Upkeep:
    def __init__(self, server: Server) -> None:
        self._server, self._club, self._store = server, server.club, server.store

    def prepare(self) -> None:
        """Restore the running time, accounts and alarms before anyone comes. Raises `SaveError`."""
        require_database(self._club.folder)
        self._club.resume_running_time()
        self._adopt_players()
        for match_id, moment in self._store.due_times().items():
            self._server.alarms.set(match_id, moment)

    async def run(self) -> None:
        """Run all the background jobs until cancelled."""
        alarms = self._server.alarms.run(self._wake)
        await asyncio.gather(alarms, self._keep_time(), self._tidy(), Seasons(self._server).run())

    async def _keep_time(self) -> None:
        while True:
            await self._club.clock.sleep(_BEAT_SECONDS)
            self._club.note_running_time()
            self._note_who_is_here()

    def _note_who_is_here(self) -> None:
        """Keep last-seen times true after a crash or a restore, which nobody logs out for."""
        club = self._club
        if visits := club.online.visits:
            with contextlib.suppress(SaveError), club.database.transaction():
                for visit in visits:
                    club.devices.note_in_use(visit.player.credential_id, club.clock.unix())

    def _adopt_players(self) -> None:
        """Create an account for each player known only from files, as from before accounts."""
        accounts, latest = self._club.accounts, self._store.latest_by_identity()
        files = (self._club.folder / "players").glob("*.json")
        known = {file.name.partition(".")[0] for file in files} | latest.keys()
        strangers = [
            (*self._last_known(identity, *latest.get(identity, ("", 0))), identity)
            for identity in known - accounts.ids()
            if identity.startswith((KEY_PREFIX, GUEST_PREFIX))
        ]
        # Of namesakes, one with a key keeps the name before a guest, and then whoever came last.
        strangers.sort(key=lambda each: (each[2].startswith(KEY_PREFIX), each[1]), reverse=True)
        with self._club.database.transaction() if strangers else contextlib.nullcontext():
            for name, seen, identity in strangers:
                account = accounts.create(Credential(identity, used=seen), name)
                if account.name != name:
                    _log.info("a player who went by %r is called %r", name, account.name)

    def _last_known(self, identity: str, save: str, saved: float) -> tuple[str, float]:
        """Return a player's last known name and time of visit. `save` is their latest save."""
        file = self._server.membership.settings_file(identity)
        name, seen = read_settings(file)[0].name, file.stat().st_mtime if file.exists() else 0.0
        with contextlib.suppress(SaveError):
            seats = read_seats(self._store.folder / save) if save and not name else []
            name = next((seat.name for seat in seats if seat.owner == identity), name)
        return name, max(seen, saved) or self._club.clock.unix()

    async def _wake(self, match_id: str) -> None:
        """Let a game's bots move and its deadlines pass, and lay it to rest again."""
        server = self._server
        try:
            if match_id in server.rooms:
                return
            room = await server.room_of(match_id)
            if not room.turns.is_started:
                room.turns.restart()
            while not room.turns.at_rest.is_set():
                await room.turns.at_rest.wait()
            await server.close_if_empty(room)
            if room.turns.has_failed and match_id not in server.rooms:
                server.alarms.set(match_id, self._club.clock.now() + _RETRY_SECONDS)
        except SaveError as error:
            if self._store.autosave_of(match_id).exists():
                _log.error("the game %s cannot go on: %s", match_id, error)
                server.alarms.set(match_id, self._club.clock.now() + _RETRY_SECONDS)
        except Exception:
            _log.exception("the game %s cannot go on", match_id)

    async def _tidy(self) -> None:
        while True:
            with contextlib.suppress(SaveError):
                await self._repair_autosaves()
                await self._server.count_missed_results()
                await self._warn_of_limits()
                for guest in self._club.accounts.guests():
                    await self._tidy_guest(guest)
            await self._club.clock.sleep(_TIDY_SECONDS)

    async def _repair_autosaves(self) -> None:
        """Open each game whose summary is damaged, which puts it back on its players' lists."""
        for entry in await asyncio.to_thread(self._store.unreadable):
            with contextlib.suppress(SaveError):
                if match_id := autosaved_game(entry.file):
                    await self._server.close_if_empty(await self._server.room_of(match_id))

    async def _warn_of_limits(self) -> None:
        limits, saves = self._server.access.limits, await asyncio.to_thread(self._store.count)
        for name, used, most in (
            ("all-saves", saves, limits.all_saves),
            ("accounts", self._club.accounts.count(), limits.accounts),
        ):
            if used >= _NEARLY_FULL * most:
                _log.warning("%d of %d are used: raise --limit %s", used, most, name)

    async def _tidy_guest(self, guest: Account) -> None:
        club, membership = self._club, self._server.membership
        await asyncio.sleep(0)  # there may be thousands
        away = club.clock.unix() - guest.seen
        if away > self._server.access.limits.guest_days * DAY and not club.online.of(guest.id):
            try:
                await AccountChanges(self._server, guest).delete()
                _log.info("the guest %r has expired", guest.name)
            except WhompError as error:
                _log.warning("the guest %r has not expired yet: %s", guest.name, error)
        else:
            membership.forget_if_idle_guest(guest.id)
