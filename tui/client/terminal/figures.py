"""A page's figure in cells: an ending, a review, a record, the full log, or a QR code."""

from itertools import zip_longest
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.containers import Vertical

from whomp.tui.client.games import record as words
from whomp.tui.client.games.ending import Ending
from whomp.tui.client.games.log import Log
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.games.record import PlayerRecord, PracticeRecord, Profile
from whomp.tui.client.lines import (
    Line,
    Span,
    bar,
    cell,
    centred,
    dim,
    fit,
    line,
    sentence,
    width_of,
    wrap,
)
from whomp.tui.client.model.pages import QrCode
from whomp.tui.client.model.review import GameReview
from whomp.tui.client.terminal import charts
from whomp.tui.client.terminal.big_letters import big_letters
from whomp.tui.client.terminal.look.look import Look
from whomp.tui.client.terminal.widgets.log_pane import LogPane
from whomp.tui.client.terminal.widgets.text import COPIED, Lines

_LABEL_WIDTH = 16


class Figure(Vertical):
    WIDTH: ClassVar[int] = 100  # of its dialog, at most
    IS_TALL: ClassVar[bool] = False  # whether its dialog takes the screen's height

    def __init__(self, subject: Any, look: Look) -> None:
        super().__init__()
        self.subject, self.look, self._text = subject, look, Lines()

    def compose(self) -> ComposeResult:
        yield self._text

    def draw(self, width: int, height: int) -> None:
        self._text.show(self.rows(width, height))

    def rows(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError


class EndingFigure(Figure):
    subject: Ending
    _MOST_ROWS = 29

    def rows(self, width: int, height: int) -> list[Line]:
        """Return the fullest story that fits: the chart shrinks, then the gaps and big word go."""
        ending, banner = self.subject, self.subject.banner()
        colour = ending.scene.who(banner.side).role
        word = big_letters([Span(banner.word, colour)], self.look.unicode)
        told = [banner.text, *([Span(text, "accent")] for text in ending.result_notes())]
        result = [centred(row, width) for text in told for row in wrap(text, width)]
        head, gap = [*(centred(row, width) for row in word), *result], [Line()]
        for top, space, chart_rows, fact_rows in (
            *((head, gap, rows, 2) for rows in (4, 3, 2, 1)),
            (head, gap, 1, 1),
            (head, [], 1, 1),
            (result, [], 1, 1),
        ):
            parts = (
                top,
                charts.ending_chart(ending, width, chart_rows),
                ending_facts(ending, width, fact_rows),
            )
            rows = [row for part in parts if part for row in (*part, *space)]
            if len(rows) <= min(height, self._MOST_ROWS):
                break
        return rows


def ending_facts(ending: Ending, width: int, rows_each: int) -> list[Line]:
    lines = []
    for label, wordings in ending.facts:
        whole = (line(dim(cell(label, _LABEL_WIDTH)), wording) for wording in wordings)
        choices = [wrap(text, width, _LABEL_WIDTH) for text in whole]
        lines += next((rows for rows in choices if len(rows) <= rows_each), choices[-1])
    return lines


class ReviewFigure(Figure):
    subject: GameReview
    WIDTH, IS_TALL = 112, True

    def rows(self, width: int, height: int) -> list[Line]:
        review = self.subject
        rows_each = max(1, min(4, (self.app.size.height - 18) // len(review.firsts)))
        chart = charts.review_chart(review, width, rows_each)
        progress = line(
            dim("Playing your turns out  "), bar(review.found.progress, 1, 32, "accent")
        )
        return [*chart, [] if review.found.is_done else progress]


class RecordFigure(Figure):
    subject: Profile

    def rows(self, width: int, height: int) -> list[Line]:
        room = width // len(self.subject.records)
        pairs = zip(self.subject.records, self.subject.practice, strict=True)
        games = [_record_column(*pair, room - 3, max(2, height // 6)) for pair in pairs]
        rows = zip_longest(*games, fillvalue=Line())
        return [line(*(fit(part, room) for part in row)) for row in rows]


def _record_column(
    record: PlayerRecord, practice: PracticeRecord, width: int, chart_rows: int
) -> list[Line]:
    rows = words.result_rows(record, practice)
    if course := words.charted_course(record):
        rows += charts.rating_chart(course, width, chart_rows)
    if accuracies := record.improvement.accuracies:
        said = line(words.last_accuracy(record), " ")
        rows.append(line(said, charts.accuracy_chart(accuracies, width - width_of(said))))
    return [*rows, *words.usual_mistake(record), *words.reviews_to_come(record)]


class LogFigure(Figure):
    subject: Presenter[Any]
    IS_TALL = True

    def compose(self) -> ComposeResult:
        self._log_pane = LogPane(Log(self.subject), self.look, detail=True)
        yield from (self._text, self._log_pane)

    def rows(self, width: int, height: int) -> list[Line]:
        self._log_pane.show_latest()
        return [*self.subject.army(76, 40), *self.subject.hands(76)]


class QrFigure(Figure):
    subject: QrCode
    WIDTH, _LEAST_CAPTION = 80, 28

    def rows(self, width: int, height: int) -> list[Line]:
        """Return the code beside its caption, or the caption alone if it cannot be drawn whole."""
        said, modules, address = list(self.subject.caption), self.subject.modules(), []
        if self.subject.is_to_share:
            said += [[], [dim(sentence(COPIED))]]
            address = wrap([Span(self.subject.url, "accent")], width)
        pairs = zip_longest(modules[::2], modules[1::2], fillvalue=[False] * len(modules))
        halves = (zip(upper, lower, strict=True) for upper, lower in pairs)
        code = ["".join(" ▀▄█"[top + 2 * bottom] for top, bottom in row) for row in halves]
        room = width - len(modules) - 2
        if not self.look.unicode or len(code) + len(address) > height or room < self._LEAST_CAPTION:
            return [*(row for text in said for row in wrap(text, width)), *address]
        caption = [row for text in said for row in wrap(text, room)]
        drawn = [Span(row, "cursor") for row in code]
        rows = zip_longest(drawn, caption, fillvalue="")
        return [*(line(left or " " * len(modules), "  ", right) for left, right in rows), *address]


def figure_for(subject: object, look: Look) -> Figure:
    kinds = {
        Ending: EndingFigure,
        GameReview: ReviewFigure,
        Profile: RecordFigure,
        Presenter: LogFigure,
        QrCode: QrFigure,
    }
    return next(make(subject, look) for kind, make in kinds.items() if isinstance(subject, kind))
