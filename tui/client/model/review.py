"""The review of a finished game: chances over time, turning points, and one's own turns."""

from functools import partial
from typing import NamedTuple

from whomp.core.packing import unpack_state
from whomp.core.practice.review import TurnReview, of_teams, shares, turning_points
from whomp.core.text import counted
from whomp.tui.client.games.charts import band
from whomp.tui.client.games.standings import team_label
from whomp.tui.client.lines import Line, Span, dim, fit, line
from whomp.tui.client.model.pages import Action, Menu
from whomp.tui.client.model.replay import Replay
from whomp.tui.protocol.requests import ReviewTurn, Seek
from whomp.tui.protocol.solo import Comparison, RetryTurn

_NOTICEABLE = 0.02  # a smaller change in the chance of winning is within the estimate's noise
_OWN_TURNS = "Your turns: percentage points won or lost, against the bot's own play"


class Finding(NamedTuple):
    step: int  # where the replay shows it
    label: str
    figures: Line
    advice: str = ""
    own_turn: int | None = None  # the step that it starts at


class GameReview:
    """A game's review, worked out a turn at a time."""

    def __init__(self, replay: Replay) -> None:
        self._presenter, self.scene, self._call = replay.presenter, replay.scene, replay.call
        game = self.scene.game
        self._result = of_teams(game, shares(replay.last_state, game.players))
        self.firsts = [team[0] for team in game.teams]  # each has a band of the chart
        self.starts = [start + 1 for start in self.scene.turn_starts]
        self.turns: list[TurnReview] = []
        self.own_turns: list[Finding] = []

    @property
    def done(self) -> bool:
        return len(self.turns) == len(self.starts)

    async def judge_next_turn(self) -> None:
        game, step, advice = self.scene.game, self.starts[len(self.turns)], ""
        start, turn = step, await self._call(ReviewTurn(step))
        verdict = "bad dice" if turn.dice < -_NOTICEABLE else "sound"
        if turn.instead and turn.choices < -_NOTICEABLE:
            step += turn.worst_at
            state = unpack_state(game, (await self._call(Seek(step))).state)
            better = self._presenter.advise(state, [game.parse(m, state) for m in turn.instead])
            verdict, advice = "a costly choice", f"The bot would {better.words}: {better.reason}."
        if self.starts[len(self.turns) :][:1] != [start]:  # it was opened twice meanwhile
            return
        if turn.judged:
            figures = line(_change("choices", turn.choices), _change("dice", turn.dice), verdict)
            label = self._label(len(self.turns))
            self.own_turns.append(Finding(step, label, figures, advice, start))
        self.turns.append(turn)

    @property
    def worst_turn(self) -> Finding | None:
        """The player's own turn with the costliest choice, or None if no choice was costly."""
        pairs = zip((turn for turn in self.turns if turn.judged), self.own_turns, strict=True)
        costly = [(turn.choices, finding) for turn, finding in pairs if finding.advice]
        return min(costly, key=lambda pair: pair[0])[1] if costly else None

    def chances(self) -> list[list[float]]:
        """Return each player's chance as each judged turn starts, and last at the end."""
        chances = [turn.chances for turn in self.turns]
        last = chances[-1:] if self.scene.ended_early else [self._result]  # no turn caused it
        return chances + last if self.done else chances

    def _label(self, number: int) -> str:
        began = self.scene.turn_began(self.starts[number] - 1)
        return f"Round {began.round}, {self.scene.name(began.side)}"

    def turning_points(self) -> list[Finding]:
        chances, findings = self.chances(), []
        for number, seat in turning_points(chances):
            shift = f" from {chances[number][seat]:.0%} to {chances[number + 1][seat]:.0%}"
            figures = line(self.scene.team(seat), shift)
            step = self.starts[number]
            own_turn = step if self.turns[number].judged else None
            findings.append(Finding(step, self._label(number), figures, own_turn=own_turn))
        return findings

    def chart(self, width: int, rows_each: int) -> list[Line]:
        scene, chances, span, lines = self.scene, self.chances(), len(self.starts) + 1, []
        columns = [column * span // (width - 14) for column in range(width - 14)]
        for seat in self.firsts:
            known = [chances[number][seat] for number in columns if number < len(chances)]
            *upper, lowest = band(known, rows_each, scene.who(seat).role)
            lines += [line(" " * 14, bars) for bars in upper]
            lines.append(line(fit(team_label(scene, seat, 13), 13), " ", lowest))
        axis = [" "] * len(columns)
        for key, (number, _) in enumerate(turning_points(chances) if self.done else (), 1):
            axis[min(len(axis) - 1, (number + 1) * len(axis) // span)] = str(key)
        return [*lines, line(" " * 14, Span("".join(axis), "key"))]


async def open_review(replay: Replay) -> None:
    review = replay.review = replay.review or GameReview(replay)
    assert isinstance(review, GameReview)
    client, side = replay.client, "team" if replay.scene.game.has_teams else "player"

    async def page() -> Menu:
        title, entries = f"Review: each {side}'s chance of winning", _findings(replay, review)
        return Menu(title=title, figure=review, entries=entries, is_dialog=True)

    async def work() -> None:
        while not review.done and opened in client.pages:
            await review.judge_next_turn()
            opened.page = await page()
            client.on_change()

    await client.open(page)
    opened = client.pages[-1]
    client.spawn(work())


def _findings(replay: Replay, review: GameReview) -> list[Action]:
    if not review.done:
        return []
    worst = review.worst_turn

    async def show(finding: Finding) -> None:
        await replay.go_to(finding.step)
        if finding.advice:
            replay.client.say(finding.advice, "accent")

    def entry(finding: Finding, key: str = "") -> Action:
        """Its turn can be tried again if it is the player's own, and otherwise their worst."""
        again, others = finding if finding.own_turn is not None else worst, []
        if again and again.own_turn is not None:
            which = (
                "the turn again"
                if again is finding
                else f"your costliest turn again: {again.label}"
            )
            others = [Action(f"try {which}", partial(replay.call, RetryTurn(again.own_turn)), "t")]
        go_there = partial(show, finding)
        return Action(finding.label, go_there, key, finding.figures, finding.advice, others)

    points = [entry(point, str(n)) for n, point in enumerate(review.turning_points(), 1)]
    own = [Action(_OWN_TURNS), *map(entry, review.own_turns)] if review.own_turns else []
    return [Action("Turning points"), *points, *own] if points else own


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
