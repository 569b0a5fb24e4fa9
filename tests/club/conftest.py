import asyncio
import contextlib
import shutil

import pytest

from tests.support.clocks import ForwardClock
from tests.support.screens import server_at
from whomp.tui.server.club.notifier import Notifier
from whomp.tui.server.host.upkeep import Upkeep
from whomp.tui.server.policy.access import HostedAccess
from whomp.tui.server.policy.limits import Limits


class Recorder(Notifier):
    def __init__(self):
        super().__init__()
        self.sent = []

    def send(self, notification):
        self.sent.append(notification)


class Host:
    """A hosted server in this process, which can be stopped and started again."""

    def __init__(self, home):
        self.home, self.ahead, self._notifier = home, 0, Recorder()
        self.start()

    def start(self, **limits):
        self.clock = ForwardClock()
        self.clock.ahead = self.ahead
        access = HostedAccess(Limits(chat_rate=1e6, **limits))
        self.server = server_at(self.home, access, clock=self.clock, notifier=self._notifier)
        self.club, upkeep = self.server.club, Upkeep(self.server)
        upkeep.prepare()
        self._running = asyncio.create_task(upkeep.run())

    async def stop(self):
        self._running.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await self._running
        self.club.note_running_time()
        self.server.close()

    async def restart(self, down_for=0, **limits):
        await self.stop()
        self.ahead += down_for
        self.start(**limits)

    async def kill_and_restart(self):
        """Start again from what is on disk at this moment, with nothing saved on the way out."""
        moment = self.home.with_name("at the kill")
        # A file may be replaced as it is copied. The index is a cache, which threads write.
        with contextlib.suppress(shutil.Error):
            shutil.copytree(self.home, moment, ignore=shutil.ignore_patterns(".*", "*index*"))
        await self.stop()
        await asyncio.sleep(0.05)  # for writes that are under way
        shutil.rmtree(self.home)
        moment.rename(self.home)
        self.start()

    def forward(self, seconds):
        self.clock.ahead = self.ahead = self.ahead + seconds

    def told(self, event):
        return [each.player for each in self._notifier.sent if each.event == event]

    def all_told(self, name):
        return [each.text for each in self._notifier.sent if each.player == name]

    def last_told(self, name):
        return self.all_told(name)[-1]


@pytest.fixture
async def host(home):
    faults = []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: faults.append(context))
    running = Host(home)
    yield running
    await running.stop()
    assert faults == []
