"""The panes at any step of a recorded game."""

from functools import partial

from whomp.core.packing import unpack_state
from whomp.saves.settings import Pace
from whomp.tui.client.lines import Line, bar, dim, line
from whomp.tui.client.screens.panes import PanesScreen
from whomp.tui.protocol.requests import ReplayPosition, Seek

_AUTOPLAY_SECONDS = {"instant": 0.05, "fast": 0.15, "normal": 0.4, "slow": 1.0}


class SteppingScreen(PanesScreen):
    @property
    def pace(self) -> Pace:
        return self.session.settings.pace

    async def seek(self, step: int) -> None:
        self._show(await self.link.call(Seek(step)))

    def _show(self, moment: ReplayPosition) -> None:
        self.scene.shown = moment.step
        self.scene.state = unpack_state(self.scene.game, moment.state)
        self.position_changed()

    @property
    def autoplay_seconds(self) -> float:
        return _AUTOPLAY_SECONDS[self.pace]

    async def play_next(self, last: int) -> bool:
        """Play out the next notable move up to step `last`. Returns whether there was one."""
        scene, here = self.scene, self.scene.shown
        if self.animator.frame:
            return True
        # A move that today's rules refuse cannot be shown: go on to the next that can.
        for step in range(here + 1, last + 1):
            if step == last or any(event.notable for event in scene.steps[step - 1]):
                with self.refusals_shown():
                    moment = await self.link.call(Seek(step))
                    if moment.step > here:
                        happened = partial(scene.events, here, moment.step)
                        self.play_out(happened, partial(self._show, moment), self.pace)
                        return True
        return False

    def progress(self, steps: range) -> Line:
        done = (self.scene.shown - steps.start) / len(steps) if steps else 1
        return line(bar(done, 1, 12, "accent"), dim(f" {done:4.0%}"))
