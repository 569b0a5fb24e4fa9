"""A game's review, filled in as it is worked out."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import ProgressBar, Static

from whomp.tui.client.dialogs.base import Dialog
from whomp.tui.client.games.review import Finding, GameReview
from whomp.tui.client.widgets.choices import Choice, ChoiceList
from whomp.tui.client.widgets.text import Lines

_LONG_WAIT = 4.0  # seconds


class ReviewDialog(Dialog[Finding]):
    BINDINGS = [Binding("r", "dismiss", show=False), Binding("t", "retry", "try the turn again")]

    def __init__(self, review: GameReview, players: int) -> None:
        super().__init__("Review: each player's chance of winning")
        self._review, self._players = review, players
        self._chart, self._list = Lines(), ChoiceList[Finding]()
        self._progress = ProgressBar(len(review.starts), show_eta=False)
        self._advice = Static(id="help", markup=False)

    def compose_body(self) -> ComposeResult:
        yield from (self._chart, self._progress, self._list, self._advice)

    def on_mount(self) -> None:
        self.run_worker(self._work())
        self.set_timer(_LONG_WAIT, self._explain_wait)

    def _explain_wait(self) -> None:
        if not self._review.turns:
            self._advice.update("The first review on a machine can take a minute to begin.")

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw_chart)

    def _draw_chart(self) -> None:
        rows_each = max(1, min(4, (self.size.height // 2 - 3) // self._players))
        self._chart.show(self._review.chart(max(20, self._chart.size.width), rows_each))

    async def _work(self) -> None:
        review = self._review
        with self.refusals_shown():
            while not review.done:
                await review.judge_next_turn()
                self._progress.update(progress=len(review.turns))
                self._draw_chart()
            choices = [Choice[Finding]("Turning points", None)]
            for number, point in enumerate(review.turning_points(), 1):
                choices.append(Choice(point.label, point, str(number), point.figures))
            if review.own_turns:
                heading = "Your turns: percentage points won or lost, against the bot's own play"
                choices.append(Choice(heading, None))
            choices += [Choice(turn.label, turn, note=turn.figures) for turn in review.own_turns]
            self._progress.display = False
            self._list.offer(choices)
            self.refresh_bindings()

    @property
    def _to_retry(self) -> Finding | None:
        """The turn under the cursor if it is the player's own, or else their worst."""
        chosen = self._list.chosen
        return chosen if chosen and chosen.own_turn is not None else self._review.worst_turn

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "retry" or (self._review.done and self._to_retry is not None)

    async def action_retry(self) -> None:
        if turn := self._to_retry:
            await self._review.retry(turn)

    def on_option_list_option_highlighted(self) -> None:
        advice = self._list.chosen.advice if self._list.chosen else ""
        usual, turn = "Enter goes to this turn in the replay.", self._to_retry
        if turn and turn is not self._list.chosen:
            usual += f" Press t to play your costliest turn again: {turn.label}."
        self._advice.update(advice or usual, layout=False)
        self.refresh_bindings()

    def on_option_list_option_selected(self) -> None:
        self.dismiss(self._list.chosen)
