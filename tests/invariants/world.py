"""A real host in this process, the devices that visit it, and what they have been told."""

import asyncio
import contextlib
import resource
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from zlib import crc32

import asyncssh
from msgspec.structs import replace

from tests.support.clocks import ForwardClock
from tests.support.screens import server_at
from whomp.ai.challenge import Challenge
from whomp.ai.coach.judging import Candidate, TurnSurvey, Weighing
from whomp.ai.runtime.jobs import (
    Chart,
    ChooseChallenge,
    Outcome,
    SurveyTurn,
    WeighCandidate,
    perform,
)
from whomp.core import WhompError
from whomp.core.folders import HOSTED
from whomp.core.game import MAX_PLAYERS
from whomp.core.packing import unpack_state
from whomp.core.practice.review import Consequence, Fork
from whomp.saves.club.codes import browser_id, key_id, rejoin_code_of
from whomp.tui.protocol.updates import Update
from whomp.tui.server.club.arrival import AccessLevel, Arrival
from whomp.tui.server.club.notifier import Notifier
from whomp.tui.server.club.online import Visit
from whomp.tui.server.host.doors.admission import Admission
from whomp.tui.server.host.doors.allow_list import AllowList
from whomp.tui.server.host.doors.identify import log_in
from whomp.tui.server.host.host_requests import HostRequests
from whomp.tui.server.host.upkeep import Upkeep
from whomp.tui.server.policy.access import HostedAccess
from whomp.tui.server.policy.limits import Limits
from whomp.tui.server.requests.dispatcher import Dispatcher

_USUAL_LIMIT = resource.getrlimit(resource.RLIMIT_FSIZE)
LIMITS = Limits(chat_rate=1e6, tables=4, saves=6)  # low, so that a short run can reach them


@cache
def public_key(name):
    return asyncssh.generate_private_key("ssh-ed25519").convert_to_public()


@dataclass(eq=False)
class Device:
    name: str
    kind: str  # "key", "browser" or "guest"
    connection: Dispatcher | None = None
    rejoin_code: str = ""
    credential_id: str = ""
    last: Update | None = None  # of the table that it is at
    game: object = None
    unchecked: list = field(default_factory=list)  # updates, each with its game
    table_codes: dict = field(default_factory=dict)  # those that it has been shown, by table

    def __post_init__(self):
        self.fingerprint = public_key(self.name).get_fingerprint() if self.kind == "key" else ""
        self.credential_id = key_id(self.fingerprint) if self.fingerprint else ""
        self.cookie = self.name
        if self.kind == "browser":
            self.clear_cookies()

    def clear_cookies(self):
        self.cookie, self.rejoin_code = self.cookie + "+", ""
        self.credential_id = browser_id(rejoin_code_of(self.cookie))

    def __repr__(self):
        return self.name

    @property
    def player(self):
        return self.connection.player

    @property
    def status(self):
        is_at_table = self.connection and self.connection.visit.match and self.last
        return self.last.status if is_at_table else None

    @property
    def state(self):
        return unpack_state(self.game, self.last.state)

    def receive(self, pushed):
        if isinstance(pushed, Update):
            self.last, self.game = pushed, pushed.game.setup.build() if pushed.game else self.game
            self.unchecked.append((pushed, self.game))
            self.table_codes[pushed.status.id] = pushed.status.code


class TypedCode:
    """A door's prompt, at which one code is typed."""

    def __init__(self, code):
        self._codes = [None, code or None]

    def say(self, text):
        pass

    async def ask(self):
        return self._codes.pop()


class Recorder(Notifier):
    def __init__(self):
        self.sent = []

    def send(self, notification):
        self.sent.append(notification)


async def _think_here(job, *_, **__):
    """Every bot is the quickest one, and every turn a mistake: neither is what is tested."""
    await asyncio.sleep(0)
    if isinstance(job, ChooseChallenge):
        return Outcome(challenge=Challenge(crc32(job.key.encode()), par=9))
    if isinstance(job, Chart):
        return Outcome(chances=[[0.5] * MAX_PLAYERS] * len(job.states))
    if isinstance(job, SurveyTurn):
        return Outcome(survey=TurnSurvey(0.5, 0.1, Candidate(0, 0.1), None))
    if isinstance(job, WeighCandidate):
        fork = Fork(0, 1, 0, job.turn.moves, job.turn.moves, 0.4, 0.5, Consequence("prize", 0, 1))
        return Outcome(verdict=Weighing(0.1, fork))
    return perform(replace(job, bot="greedy"))


async def _is_not_compiling(*_):
    return False


class World:
    def __init__(self, home, is_closed):
        self.home, self.folder, self.is_closed = home, home / HOSTED, is_closed
        self.devices = [
            *(Device(name, "key") for name in ("ada", "bea", "cem", "ada-laptop")),
            *(Device(name, "browser") for name in ("phone", "tablet")),
            Device("kiosk", "guest"),
        ]
        self.listed = {"ada", "bea", "cem", "the-host"}
        self.came_by_list = set()  # the credentials that the list has let in
        self.notifier, self.faults, self.ahead = Recorder(), [], 0
        self.is_disk_full = False
        self._leaving = set()
        self.folder.mkdir(parents=True)
        (self.folder / "host_key").write_text("not used by these visitors")

    @property
    def connected(self):
        return [device for device in self.devices if device.connection]

    def set_disk_full(self, is_full):
        """While the disk is full, the system refuses every write of this process."""
        self.is_disk_full = is_full
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, _USUAL_LIMIT[1]) if is_full else _USUAL_LIMIT)

    @contextlib.contextmanager
    def on_its_disk(self):
        self.set_disk_full(self.is_disk_full)
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, _USUAL_LIMIT)

    # The host

    def start(self):
        asyncio.get_running_loop().set_exception_handler(lambda _, fault: self.faults.append(fault))
        self._threads = ThreadPoolExecutor(4)
        asyncio.get_running_loop().set_default_executor(self._threads)
        self.clock = ForwardClock()
        self.clock.ahead = self.ahead
        access = HostedAccess(LIMITS)
        self.server = server_at(self.folder, access, clock=self.clock, notifier=self.notifier)
        pool = self.server.pool
        pool.run = _think_here
        pool.compiler.is_busy_with = pool.compiler.wait_for = _is_not_compiling
        self.club, self.store, upkeep = self.server.club, self.server.store, Upkeep(self.server)
        self.write_list()
        self.allow = AllowList(self.home / "allowed") if self.is_closed else None
        self.admission, self.host = Admission(self.club, self.allow), HostRequests(self.server)
        upkeep.prepare()
        self._upkeep = asyncio.create_task(upkeep.run())

    async def stop(self):
        """Return what the host is told has been lost."""
        for device in self.connected:
            await self.leave(device)
        self._upkeep.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await self._upkeep
        self._threads.shutdown()  # as a process waits for its threads before it exits
        self.club.note_running_time()
        return self.server.close()

    def write_list(self):
        keys = (public_key(name).export_public_key() for name in sorted(self.listed))
        (self.home / "allowed").write_bytes(b"".join(keys))

    def check_list_again(self):
        """As the doors do within ten seconds."""
        if self.allow:
            self.allow.reload()
            for _ in range(2):
                with contextlib.suppress(WhompError):
                    self.club.gate.end_unwelcome_visits(forgiving=True)

    async def forward(self, seconds):
        self.clock.ahead = self.ahead = self.ahead + seconds
        await asyncio.sleep(0.05)  # for the sleepers to notice

    async def settle(self):
        """Wait until no bot is to move, and what has changed has been saved and sent."""
        async with asyncio.timeout(60):
            await asyncio.gather(*self._leaving)
            while busy := [turns for turns in self._started_turns() if not turns.at_rest.is_set()]:
                await busy[0].at_rest.wait()
            for room in list(self.server.rooms.values()):
                await room.autosave.flush()
                room.publish()
        if self._upkeep.done():
            self._upkeep.result()

    def _started_turns(self):
        return [room.turns for room in self.server.rooms.values() if room.turns.is_started]

    # Its visitors

    async def arrive(self, device, code=""):
        """Come through a door, typing `code` if asked for one. Return whether that worked."""
        arrival = Arrival(
            device.name, f"10.0.0.{self.devices.index(device)}", fingerprint=device.fingerprint
        )
        arrival.credential_id = device.credential_id if device.kind != "guest" else ""
        if device.kind == "browser":
            self.server.membership.recognise_browser(arrival, device.cookie)
        arrival.level = self.admission.at_login(arrival.credential_id, arrival.address).level
        is_asked = arrival.level is AccessLevel.NEEDS_CODE
        try:
            player = await log_in(self.server, arrival, TypedCode(code) if is_asked else None)
        except WhompError:
            return False
        visit = Visit(player, device.receive, lambda _: self._hang_up(device), arrival.address)
        device.connection, device.last = Dispatcher(self.server, visit, "instant"), None
        device.credential_id, device.rejoin_code = player.credential_id, player.rejoin_code
        if is_asked:
            self.came_by_list.discard(device.credential_id)
        if device.name in self.listed and not self.is_disk_full:
            self.came_by_list.add(device.credential_id)
        return True

    def _hang_up(self, device):
        if connection := device.connection:
            device.connection, task = None, asyncio.create_task(connection.disconnect())
            self._leaving.add(task)
            task.add_done_callback(self._leaving.discard)

    async def leave(self, device):
        connection, device.connection = device.connection, None
        await connection.disconnect()

    def account_of(self, credential_id):
        return self.club.accounts.opened_by(credential_id)

    def credentials_of(self, account):
        rows = self.club.database.rows("SELECT id FROM credentials WHERE account = ?", account.id)
        return {credential_id for (credential_id,) in rows}
