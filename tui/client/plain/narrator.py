"""Saying what has happened at a table, each thing once, and what is asked."""

from collections import Counter

from whomp.core.text import duration
from whomp.tui.client.games.log import Log, chat_line
from whomp.tui.client.games.news import flagged
from whomp.tui.client.games.scenarios import how_it_stands
from whomp.tui.client.lines import Line, line, listed, sentence, text_of
from whomp.tui.client.model.board import BoardSession
from whomp.tui.client.model.decision import absences, others_to_decide, seats_waiting
from whomp.tui.client.model.practice import PuzzleSession, RetrySession
from whomp.tui.client.model.study import Study
from whomp.tui.protocol.permissions import Right

_CHAT_RECALLED = 10


class Narrator:
    def __init__(self, board: BoardSession) -> None:
        self.board, presenter = board, board.presenter
        self._presenter, self._scene, self._log = presenter, presenter.scene, Log(presenter)
        scene = self._scene
        missed = scene.since_last_turn(scene.reader)
        self._turn = sum(start <= missed.start for start in scene.turn_starts) if missed else None
        self._said = Counter[str]()  # the sentences of that turn already said
        self._steps = len(scene.steps)
        self._asked: list[Line] = []
        self._warned: set[object] = set()
        self.has_told_ending = False

    def introduction(self) -> list[Line]:
        scene, seats = self._scene, self._scene.status.seats
        names = [
            line(scene.who(number), " (you)" if seat.mine else "")
            for number, seat in enumerate(seats)
            if seat.presence != "open"
        ]
        about = line(f"{scene.game.name.title()}, on the map {scene.board.name}: ", listed(names))
        rules = map(line, self._presenter.table_briefing())
        return [line(about, "."), *rules, line("Type help for the commands.")]

    def _taken_back(self) -> list[Line]:
        """After an undo, count only what still stands as said, so a repeated move is told again."""
        before, self._steps = self._steps, len(self._scene.steps)
        if self._steps >= before:
            return []
        self._said = Counter(map(text_of, self._log.turn(self._log.turns)))
        return [line("Your move is taken back." if self._scene.status.deciding else "")]

    def news(self, is_settled: bool) -> list[Line]:
        """Return the log's lines and the chat that have not been said yet.

        Unless `is_settled`, the last sentence is held back, as it may still grow.
        """
        scene, last, fresh = self._scene, self._log.turns, self._taken_back()
        for turn in range(last if self._turn is None else min(self._turn, last), last + 1):
            lines = self._log.turn(turn) if scene.status.begun else self._log.turn(turn)[1:]
            if turn != self._turn:
                self._turn, self._said = turn, Counter()
            seen = Counter[str]()
            for said in lines if is_settled or turn < last else lines[:-1]:
                seen[text := text_of(said)] += 1
                if seen[text] > self._said[text]:
                    fresh.append(said)
            self._said |= seen
        chat, scene.unread = scene.unread[-_CHAT_RECALLED:], []
        return [*fresh, *map(chat_line, chat)]

    def warnings(self) -> list[Line]:
        """Return the alerts that matter, each only once in a turn of the player's own."""
        scene, state = self._scene, self._scene.state
        is_own_turn = scene.status.deciding and state.round and state.actor == state.turn
        alerts = self._presenter.alerts(state.turn) if is_own_turn else []
        keyed = {(scene.turns, each.tone, each.stake): each for each in alerts if not each.is_minor}
        if keyed.keys() <= self._warned:
            return []
        said = [
            alert
            for key, alert in keyed.items()
            # A win that is still to come must not seem to have given way to a lesser threat.
            if key not in self._warned or (alert.stake and alert.stake.event == "win")
        ]
        self._warned.update(keyed)
        return [flagged(alert)[0] for alert in said]

    def question_if_new(self, played: bool) -> list[Line]:
        before, self._asked = self._asked, self.question(with_time=False)
        return self.question() if played or self._asked != before else []

    def question(self, with_time: bool = True) -> list[Line]:
        scene, status, left = self._scene, self._scene.status, self._scene.status.seconds_left
        lines = [line(sentence(status.save_fault))] if status.save_fault else []
        if isinstance(study := self.board, Study):
            now = [line("Now: ", study.status()[0])] if study.stop else study.instruction()
            is_over = study.stop == len(study.way.stops) - 1
            step = "That is the end of the turn. Type" if is_over else "Type step,"
            return [*now, line(f"{step} switch, look, try, next or leave.")]
        if not (isinstance(retry := self.board, RetrySession) and retry.is_under_way):
            lines += self.board.instruction()[:1]
        if "replay" in self.board.scopes:
            return [*self._log.turn(self._log.turns), line("Type forward or back, or leave.")]
        if not status.begun:
            may_start = status.permissions.allows(Right.BEGIN)
            start = "Type start to begin, with bots in the open seats." if may_start else ""
            return [*lines, *seats_waiting(scene), line(start)]
        if isinstance(self.board, PuzzleSession) and self.board.activity.verdict:
            return [*lines, line("Type puzzle for another.")]
        if isinstance(self.board, RetrySession) and self.board.activity.is_done:
            choices = [line("Type again for another try, puzzle, or leave.")]
            return lines + choices * self.board.is_judged
        if scene.state.over:
            return [*lines, *self._presenter.standings()]
        if status.paused:
            return [*lines, line("The game is paused. Type pause to go on.")]
        lines += [line(text, ".") for text in absences(scene)]
        lines += [line(how_it_stands(scene, scene.scenario), ".")] if scene.scenario else []
        time = f" {duration(left)} left." if left is not None and with_time else ""
        if not status.deciding:
            return [*lines, line(others_to_decide(scene), f".{time}")]
        flow = self._presenter.flow()
        asked, keys = flow.prompt()
        wanted = sentence(f": {self._presenter.in_words(asked)}")
        if "e" in dict(keys):
            wanted += " Or type end." if "enter" in dict(keys) else " Type end."
        return [*lines, *flow.situation(), line(scene.who(scene.state.actor), wanted, time)]
