"""Tables that teach: a lesson, a puzzle, and a second try at a turn."""

from functools import partial
from itertools import pairwise
from typing import Generic, TypeVar, cast

from whomp.core.practice.script import Progress
from whomp.core.registry import GAMES
from whomp.core.text import round_name
from whomp.tui.client.games.coaching import chances_of, why
from whomp.tui.client.games.picture import Arrow
from whomp.tui.client.games.presenter import Marks
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.client.lines import Keys, Line, Span, bold, dim, line, with_keys
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.commands import Scope
from whomp.tui.client.model.looking import all_rules
from whomp.tui.client.model.new_game import quick_play
from whomp.tui.client.model.pages import Menu, PageAction
from whomp.tui.client.model.playing import leave
from whomp.tui.client.model.replay import show_replay
from whomp.tui.client.model.scenarios import ScenarioSession, next_to_try
from whomp.tui.client.model.table import TableSession
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol import solo
from whomp.tui.protocol.updates import PuzzleStatus, RetryStatus, ScenarioStatus, Update

A = TypeVar("A")
LESSONS = [lesson for each in PRESENTERS.values() for lesson in each.lessons.values()]


class PracticeSession(TableSession, Generic[A]):
    @property
    def activity(self) -> A:
        return cast(A, self.scene.status.activity)


class LessonSession(PracticeSession[Progress]):
    @property
    def address(self) -> dict[str, str]:
        for number, lesson in enumerate(LESSONS, 1):
            if any(stage.text == self.activity.text for stage in lesson.stages):
                return {"lesson": str(number), "stage": str(self.activity.stage)}
        return {}

    def instruction(self) -> list[Line]:
        stage = Span(f"{self.activity.stage}/{self.activity.stages} ", "title")
        return [] if self.scene.state.over else [line(stage, with_keys(self.activity.text))]

    async def go_on(self) -> None:
        if not self.scene.state.over:
            return
        client, game = self.client, self.scene.game.name
        await client.remember(has_had_lesson=True)
        play = partial(quick_play, client, game, afresh=True)
        lessons = list(self.presenter.lessons.items())
        done = [lesson.farewell for _, lesson in lessons].index(self.activity.text)
        entries = [
            PageAction(f"Next lesson: {title}", partial(client.call, ask.StartLesson(lesson)), "n")
            for title, lesson in lessons[done + 1 : done + 2]
        ]
        listed = await client.call(solo.ListScenarios())
        if suggested := next_to_try([each for each in listed if each.game == game]):
            start = partial(client.call, solo.StartScenario(suggested.scenario.id))
            entries.append(PageAction(f"A scenario: {suggested.scenario.title}", start, "e"))
        entries += [
            PageAction("Play a real game, against rivals of your level", play, "p"),
            PageAction("Try a puzzle", partial(next_puzzle, client, game), "z"),
            PageAction("Back to the menu", partial(leave, self), "q"),
        ]
        text = [with_keys(self.activity.text)]
        client.show(Menu(title="Lesson complete", entries=entries, text=text, is_dialog=True))


class PuzzleSession(PracticeSession[PuzzleStatus]):
    @property
    def address(self) -> dict[str, str]:
        return {"puzzle": self.activity.id}

    @property
    def scopes(self) -> list[Scope]:
        return [*super().scopes, "puzzle", "repeatable"]

    @property
    def plays_by_itself(self) -> bool:
        return super().plays_by_itself and not self.activity.verdict

    def instruction(self) -> list[Line]:
        scene, puzzle = self.scene, self.activity
        game = scene.game.name.title()
        figures = f"Puzzle rated {puzzle.rating} · you {puzzle.own_rating} at {game}"
        if (verdict := puzzle.verdict) is None:
            own = next(number for number, seat in enumerate(scene.status.seats) if seat.mine)
            goal = line(bold("You are "), scene.who(own), ". ", puzzle.goal)
            return [goal, [dim(f"{figures} · a hint counts as a miss")]]
        right = Span("The answer. " if puzzle.was_helped else "Solved! ", "good")
        judged = line(right if verdict.solved else Span("No. ", "warn"), verdict.text)
        return [judged, [dim(figures)]]

    def marks(self) -> Marks:
        if verdict := self.activity.verdict:
            arrows = [Arrow(*step, "chosen") for step in pairwise(verdict.way)]
            return Marks(targets=dict.fromkeys(verdict.way, ""), arrows=arrows)
        marks = super().marks()
        marks.targets = dict.fromkeys(self.activity.about, "!") | marks.targets
        return marks

    def prompt(self) -> tuple[Line, Keys]:
        if (verdict := self.activity.verdict) is None:
            return super().prompt()
        again = [] if verdict.solved else self.keys_for("again", "answer")
        return [], [*again, ("enter", "next"), *self.keys_for("log", "switch", "leave")]

    async def on_top(self) -> None:
        """Show no ending, as the verdict is result enough."""

    async def go_on(self) -> None:
        if self.activity.verdict:
            await next_puzzle(self.client, self.scene.game.name)


class RetrySession(PracticeSession[RetryStatus]):
    def __init__(self, client: Client, first: Update) -> None:
        super().__init__(client, first)
        self._start, self._verdict = self.scene.state, Line()
        self._first_step, self.is_judged = len(self.scene.steps), False

    @property
    def is_under_way(self) -> bool:
        return len(self.scene.steps) > self._first_step and not self._verdict

    @property
    def scopes(self) -> list[Scope]:
        return [*super().scopes, "repeatable"]

    @property
    def plays_by_itself(self) -> bool:
        return super().plays_by_itself and not self.activity.is_done

    def instruction(self) -> list[Line]:
        title = "From a game of yours. " if self.activity.is_puzzle else "Second try. "
        you, when = self.scene.who(self._start.turn), round_name(self.activity.round)
        asked = line("You are ", you, f", in {when}. Find the best way to finish this turn.")
        return [self._verdict or line(Span(title, "title"), asked)]

    def prompt(self) -> tuple[Line, Keys]:
        if self.activity.is_done:
            onward = "next puzzle" if self.activity.is_puzzle else "back to the review"
            return [], [("enter", onward), *self.keys_for("again", "leave")]
        return super().prompt()

    async def on_top(self) -> None:
        if self.activity.is_done and not self._verdict:
            self._verdict = [dim("Playing it out…")]
            self.client.spawn(self._judge())

    async def _judge(self) -> None:
        if fault := await self.call(solo.JudgeRetry()):
            title = Span(f"That leaves you {chances_of(fault)}. ", "warn")
            said = why(self.presenter, self._start, fault)
            self._verdict = line(title, said, dim(" A hint shows that way."))
        else:
            title = Span(
                "That is the way. " if self.activity.was_helped else "Well played! ", "good"
            )
            self._verdict = line(title, "The Hard bot finds nothing clearly better.")
        self.is_judged = True

    async def go_on(self) -> None:
        if self.activity.is_done and self.activity.is_puzzle:
            await next_puzzle(self.client, self.scene.game.name)
        elif self.activity.is_done:
            game = await self.call(ask.OpenReplay(again=True))
            await self.call(ask.Leave())
            await show_replay(self.client, game, review=True)
            self.client.close(self)


_KINDS: dict[type, type[TableSession]] = {
    Progress: LessonSession,
    PuzzleStatus: PuzzleSession,
    RetryStatus: RetrySession,
    ScenarioStatus: ScenarioSession,
}


def sit_down(client: Client, first: Update) -> None:
    """Open the table that the server has taken the player to."""
    table = _KINDS.get(type(first.status.activity), TableSession)(client, first)
    client.show(table, table.fetch_other_turns)
    if client.is_hosted:
        client.refresh_soon()
    for note in first.notes:
        if note.important:
            client.say(note.text)


async def next_puzzle(client: Client, game: str) -> None:
    await client.call(solo.StartPuzzle(game))


async def other_game(table: PuzzleSession) -> None:
    games = list(GAMES)
    await next_puzzle(table.client, games[games.index(table.scene.game.name) - 1])


async def start_again(table: PuzzleSession | RetrySession) -> None:
    if isinstance(table, PuzzleSession):
        await table.call(solo.StartPuzzle(id=table.activity.id))
    else:
        await table.call(solo.RetryTurn())


async def give_up(table: PuzzleSession) -> None:
    puzzle = table.activity
    show = partial(table.call, solo.StartPuzzle(id=puzzle.id, with_answer=True))
    if puzzle.verdict or puzzle.was_helped:
        await show()
    else:
        cost = ", and lowers your puzzle rating" if puzzle.is_first_try else ""
        table.client.confirm("Give up", f"That counts as a miss{cost}.", "Show the answer", show)


async def learn(client: Client) -> None:
    entries = [
        PageAction(f"{game.title()}: {title}", partial(client.call, ask.StartLesson(lesson)))
        for game, presenter in PRESENTERS.items()
        for title, lesson in presenter.lessons.items()
    ]
    for game, presenter in PRESENTERS.items():
        rules = partial(all_rules, client, presenter)
        entries.append(PageAction(f"{game.title()}: the full rules", rules))
    text = [line(bold(f"{game.title()}: "), each.blurb) for game, each in PRESENTERS.items()]
    client.show(Menu(title="Learn", entries=entries, text=text, is_dialog=True))
