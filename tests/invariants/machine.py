"""The state machine that the rules belong to.

A rule chooses among whatever is there at the time, so every rule can always run.
"""

import asyncio
import contextlib
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from tests.invariants.observer import Observer
from tests.invariants.world import World
from whomp.core import WhompError

tally = Counter()  # of the steps taken, and of the requests that were carried out


def action(work):
    """Make a rule of a coroutine, which gets a seeded `Random` for its choices."""

    def step(self, seed):
        self.story.append(work.__name__)
        self.take_step(work(self, Random(f"{seed} {len(self.story)}")))

    step.__name__ = work.__name__
    return rule(seed=st.integers(0, 2**32))(step)


class Machine(RuleBasedStateMachine):
    """The means that all rules share."""

    def __init__(self):
        super().__init__()
        self._stack = contextlib.ExitStack()
        self._home = Path(self._stack.enter_context(tempfile.TemporaryDirectory()))
        self._runner = self._stack.enter_context(asyncio.Runner())
        self.world = None
        self.story = []  # the requests and their answers, to explain a failure

    @initialize(is_closed=st.booleans())
    def open_the_club(self, is_closed):
        async def start():
            self.world.start()
            for device in self.world.devices[:3]:
                assert await self.world.arrive(device)

        self.world = World(self._home, is_closed)
        self.observer = Observer(self.world)
        self.take_step(start())

    def take_step(self, work):
        async def step():
            with self.world.on_its_disk():
                for device in self.world.devices if len(self.world.connected) == 1 else ():
                    if not device.connection:  # so that there is usually someone to play with
                        await self.world.arrive(device, device.rejoin_code)
                await work
                await self.world.settle()
                await self.observer.check()

        tally["steps"] += 1
        try:
            self._runner.run(step())
        except Exception as error:
            error.add_note("\n".join(self.story[-60:]))
            raise

    def teardown(self):
        with self._stack:
            if self.world:
                self._runner.run(self.world.stop())

    async def ask(self, device, request):
        """Return the answer, or the refusal: anything else that is raised is a fault."""
        if device.connection is None:
            return WhompError("it is not connected")
        try:
            answer = await device.connection.answer(request)
            tally[type(request).__name__] += 1
        except WhompError as refusal:
            assert str(refusal), "a refusal gives no reason"
            answer = refusal
        self.story.append(f"{device}: {request!r:.150} -> {answer!r:.100}")
        return answer

    async def does(self, device, request):
        return not isinstance(await self.ask(device, request), WhompError)

    def someone(self, rng):
        """A connected device, or None."""
        return rng.choice(self.world.connected) if self.world.connected else None
