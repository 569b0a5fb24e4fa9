"""The game-over dialog. Each of its choices is the name of one of the board's actions."""

from textual.app import ComposeResult

from whomp.core.game import State
from whomp.tui.client.big_letters import big_letters
from whomp.tui.client.dialogs.base import ChoiceDialog
from whomp.tui.client.games.ending import Ending
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.lines import Line, Span, centred, wrap
from whomp.tui.client.widgets.choices import Choice
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol.permissions import Right

_WIDTH, _HEIGHT = 100, 36  # at most; also in whomp.tcss
_FRAME_ROWS = 3  # the border and the keys


class GameOverDialog(ChoiceDialog[str]):
    def __init__(self, presenter: Presenter[State], blocks: bool) -> None:
        self._scene, self._ending, self._blocks = presenter.scene, Ending(presenter), blocks
        super().__init__("Game over", self._choices())
        self._story = Lines(id="story")

    def _choices(self) -> list[Choice[str]]:
        status = self._scene.status
        choices = [Choice("Review: turning points, and your choices", "replay(True)", "r")]
        if status.called_off:
            choices = []
        elif self._scene.ended_early and self._could_play_on():
            choices.append(Choice("Play on against the bots, in a copy", "play_on", "p"))
        if status.daily:
            choices.append(Choice("Copy the result, to share", "copy_result", "c"))
        elif status.permissions.allows(Right.REMATCH):
            offer = "accept the offer" if status.rematch_offered else "offer one"
            choices.append(
                Choice(f"Rematch: {offer}" if status.shared else "Rematch", "rematch", "n")
            )
        return [*choices, Choice("Replay", "replay", "R"), Choice("Leave", "leave", "q")]

    def _could_play_on(self) -> bool:
        seats = self._scene.status.seats
        return any(seats[seat].mine for seat in self._scene.winners) and any(s.bot for s in seats)

    def follow_scene(self) -> None:
        """Refresh the text and the choices, as ratings and rematch offers arrive after the end."""
        self._list.change(self._choices())
        self.on_resize()

    def compose_body(self) -> ComposeResult:
        self.on_resize()
        yield self._story
        yield from super().compose_body()

    def on_resize(self) -> None:
        width, height = self.app.size
        room = min(height, _HEIGHT) - _FRAME_ROWS - len(self._list.choices)
        self._story.show(self._rows(max(60, min(width, _WIDTH) - 4), room))

    def _rows(self, width: int, height: int) -> list[Line]:
        """Return the fullest story that fits: the chart shrinks, then the gaps and big word go."""
        banner = self._ending.banner()
        word = big_letters([Span(banner.word, self._scene.who(banner.side).role)], self._blocks)
        told = [banner.text, *([Span(text, "accent")] for text in self._ending.afterwords())]
        result = [centred(row, width) for text in told for row in wrap(text, width)]
        head, gap = [*(centred(row, width) for row in word), *result], [Line()]
        for top, space, chart_rows, fact_rows in (
            *((head, gap, rows, 2) for rows in (4, 3, 2, 1)),
            (head, gap, 1, 1),
            (head, [], 1, 1),
            (result, [], 1, 1),
        ):
            chart, facts = (
                self._ending.chart(width, chart_rows),
                self._ending.facts(width, fact_rows),
            )
            if len(rows := [*top, *space, *chart, *space, *facts, *space]) <= height:
                break
        return rows
