"""The review of a finished game: chances over time, turning points, and one's own turns."""

from typing import NamedTuple

from whomp.core.game import State
from whomp.core.packing import unpack_state
from whomp.core.review import TurnReview, shares, turning_points
from whomp.core.text import counted
from whomp.tui.client.games.charts import band
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.lines import Line, Span, column, dim, line
from whomp.tui.protocol.link import Link
from whomp.tui.protocol.requests import ReviewTurn, Seek
from whomp.tui.protocol.solo import Comparison, RetryTurn

_NOTICEABLE = 0.02  # a smaller change in the chance of winning is within the estimate's noise


class Finding(NamedTuple):
    step: int  # where the replay shows it
    label: str
    figures: Line
    advice: str = ""
    own_turn: int | None = None  # the step that it starts at


class GameReview:
    """A game's review, worked out a turn at a time. Create it while the last position shows."""

    def __init__(self, presenter: Presenter[State], link: Link) -> None:
        self._presenter, self._scene, self._link = presenter, presenter.scene, link
        self._result = shares(self._scene.state, self._scene.game.players)
        self.starts = [start + 1 for start in self._scene.turn_starts]
        self.turns: list[TurnReview] = []
        self.own_turns: list[Finding] = []

    @property
    def done(self) -> bool:
        return len(self.turns) == len(self.starts)

    async def judge_next_turn(self) -> None:
        game, step, advice = self._scene.game, self.starts[len(self.turns)], ""
        turn = await self._link.call(ReviewTurn(step))
        verdict = "bad dice" if turn.dice < -_NOTICEABLE else "sound"
        if turn.instead and turn.choices < -_NOTICEABLE:
            step += turn.worst_at
            state = unpack_state(game, (await self._link.call(Seek(step))).state)
            better = self._presenter.advise(state, [game.parse(m, state) for m in turn.instead])
            verdict, advice = "a costly choice", f"The bot would {better.words}: {better.reason}."
        if turn.judged:
            figures = line(_change("choices", turn.choices), _change("dice", turn.dice), verdict)
            label, start = self._label(len(self.turns)), self.starts[len(self.turns)]
            self.own_turns.append(Finding(step, label, figures, advice, start))
        self.turns.append(turn)

    @property
    def worst_turn(self) -> Finding | None:
        """The player's own turn with the costliest choice, or None if no choice was costly."""
        pairs = zip((turn for turn in self.turns if turn.judged), self.own_turns, strict=True)
        costly = [(turn.choices, finding) for turn, finding in pairs if finding.advice]
        return min(costly, key=lambda pair: pair[0])[1] if costly else None

    async def retry(self, turn: Finding) -> None:
        if turn.own_turn is not None:
            await self._link.call(RetryTurn(turn.own_turn))

    def _chances(self) -> list[list[float]]:
        chances = [turn.chances for turn in self.turns]
        last = chances[-1:] if self._scene.ended_early else [self._result]  # no turn caused it
        return chances + last if self.done else chances

    def _label(self, number: int) -> str:
        began = self._scene.turn_began(self.starts[number] - 1)
        return f"Round {began.round}, {self._scene.name(began.side)}"

    def turning_points(self) -> list[Finding]:
        chances, findings = self._chances(), []
        for number, seat in turning_points(chances):
            shift = f" from {chances[number][seat]:.0%} to {chances[number + 1][seat]:.0%}"
            figures = line(self._scene.who(seat), shift)
            step = self.starts[number]
            own_turn = step if self.turns[number].judged else None
            findings.append(Finding(step, self._label(number), figures, own_turn=own_turn))
        return findings

    def chart(self, width: int, rows_each: int) -> list[Line]:
        scene, chances, span, lines = self._scene, self._chances(), len(self.starts) + 1, []
        columns = [column * span // (width - 14) for column in range(width - 14)]
        for seat in range(scene.game.players):
            known = [chances[number][seat] for number in columns if number < len(chances)]
            *upper, lowest = band(known, rows_each, scene.who(seat).role)
            lines += [line(" " * 14, bars) for bars in upper]
            lines.append(line(scene.chip(seat), " ", column(scene.name(seat), 10), lowest))
        axis = [" "] * len(columns)
        for key, (number, _) in enumerate(turning_points(chances) if self.done else (), 1):
            axis[min(len(axis) - 1, (number + 1) * len(axis) // span)] = str(key)
        return [*lines, line(" " * 14, Span("".join(axis), "key"))]


def comparison_in_words(tries: Comparison) -> Line:
    def outcome(turn: TurnReview) -> str:
        points = counted(abs(round(100 * turn.choices)), "point")
        if abs(turn.choices) < _NOTICEABLE:
            return "were as good as the bot's"
        return f"cost {points}" if turn.choices < 0 else f"gained {points} on the bot"

    gain = tries.second.choices - tries.first.choices
    verdict = Span("Better. ", "good") if gain > 0 else Span("Worse. ", "warn")
    return line(
        verdict if abs(gain) >= _NOTICEABLE else Span("Much the same. ", "title"),
        f"In the game your choices {outcome(tries.first)}; this time they {outcome(tries.second)}.",
        dim(" Points are of your chance of winning, whatever the dice did."),
    )


def _change(label: str, change: float) -> Span:
    role = "dim" if abs(change) < _NOTICEABLE else "good" if change > 0 else "warn"
    return Span(f"{label} {round(change * 100):+3d}  ", role)
