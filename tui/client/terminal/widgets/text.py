"""Showing `Line`s in Textual's widgets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from textual import events
from textual.content import Content
from textual.content import Span as ContentSpan
from textual.message import Message
from textual.reactive import reactive
from textual.style import Style
from textual.widgets import Static

from whomp.tui.client.lines import Adjust, Keys, Line, Span, key_bar, text_of, width_of

COPIED = "copied, if your terminal allows that"


def _merged(spans: Line) -> Iterator[Span]:
    """Merge adjacent spans of the same role and click, so that fewer bytes are sent."""
    for (role, click), alike in groupby(spans, key=lambda span: (span.role, span.click)):
        yield Span(text_of(alike), role, click)


def content(lines: Iterable[Line]) -> Content:
    """Convert lines to `Content` without parsing markup. Its colours follow the theme."""
    rows, styles, at = [], [], 0
    for spans in lines:
        for text, role, click, *_ in _merged(spans):
            if role and text:
                styles.append(ContentSpan(at, at + len(text), f"$role-{role}"))
            if click:
                styles.append(ContentSpan(at, at + len(text), Style.from_meta({"click": click})))
            at += len(text)
        rows.append("".join(span.text for span in spans))
        at += 1
    return Content("\n".join(rows), styles)


class Lines(Static):
    """Styled rows, in which a key that is named can be clicked."""

    @dataclass
    class Adjusted(Message):
        change: Adjust

    def __init__(self, lines: Sequence[Line] = (), *, id: str | None = None) -> None:
        super().__init__(content(lines), id=id)
        self.lines = lines
        self._clicked: object = None

    def show(self, lines: Sequence[Line]) -> None:
        """Show `lines`, repainting only if they changed and laying out again only if needed."""
        before, self.lines = self.lines, lines
        if lines != before:
            widths = [max(map(width_of, rows), default=0) for rows in (before, lines)]
            wider = widths[0] != widths[1] and bool(self.styles.width and self.styles.width.is_auto)
            taller = len(lines) != len(before) and self.styles.is_auto_height
            self.update(content(lines), layout=wider or taller)

    def on_click(self, event: events.Click) -> None:
        click = event.style.meta.get("click")
        # The second half of a double click must not press a button that has only just appeared.
        click = self._clicked = click if event.chain == 1 or click == self._clicked else None
        if isinstance(click, Adjust):
            self.post_message(self.Adjusted(click))
        elif click:
            self.app.simulate_key(click)


class KeyBar(Lines):
    """A prompt, as many keys as fit, and keys that always show."""

    prompt: reactive[tuple[Line, Keys, Keys]] = reactive(([], (), ()))

    def render(self) -> Content:
        return content([key_bar(*self.prompt, self.size.width)])
