"""Plays the turns since the player's last once more, and then returns to the board."""

from msgspec.structs import replace
from textual import events

from whomp.saves.settings import Pace
from whomp.tui.client.games.presenter import Marks
from whomp.tui.client.lines import Keys, bold
from whomp.tui.client.screens.stepping import SteppingScreen
from whomp.tui.client.session import Session
from whomp.tui.protocol.updates import Status, Update


class WatchAgainScreen(SteppingScreen):
    def __init__(self, session: Session, game: Update, steps: range, status: Status) -> None:
        """`status` is the table's, so that the news is addressed to the same player."""
        super().__init__(session, replace(game, status=replace(game.status, seats=status.seats)))
        self._steps = steps

    @property
    def pace(self) -> Pace:
        """The player's pace, but "fast" in place of "instant", so there is something to see."""
        return "fast" if super().pace == "instant" else super().pace

    async def on_mount(self) -> None:
        await self.seek(self._steps.start + 1)
        self.set_interval(self.autoplay_seconds, self._advance)

    async def _advance(self) -> None:
        if self.is_active and not await self.play_next(self._steps.stop):
            self.dismiss()

    def redraw(self) -> None:
        self.draw_panes(Marks(), self.latest_roll() or [[]], self.progress(self._steps), None)
        self.prompt_bar.prompt = [bold("Since your last turn, again")], [], [("escape", "stop")]

    def view_keys(self) -> Keys:
        return []

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.dismiss()
