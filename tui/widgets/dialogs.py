"""Boxes that float over a page and take its keys: menus, questions and long texts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from rich.cells import cell_len

from whomp.core.text import JOINERS, plain
from whomp.tui.lines import Keys, Line, Span, buttons, dim, line, wrap
from whomp.tui.widgets.form import Form, Result, Row, settle


class Dialog(ABC):
    """Holds all its own state, so that a resize loses nothing."""

    title = ""
    width = 60
    low = False  # at the foot of the page, leaving the map in view
    open = True

    @abstractmethod
    def lines(self, width: int, height: int) -> list[Line]:
        """At most `height` rows; the box shrinks to fit."""

    @abstractmethod
    async def press(self, key: str) -> None: ...

    def close(self) -> None:
        self.open = False

    def paste(self, text: str) -> None:  # noqa: B027  (most dialogs take no text)
        pass


class Menu(Dialog):
    """Choosing a row closes the menu; changing a value does not."""

    def __init__(
        self,
        title: str,
        rows: Callable[[], Sequence[Row]],
        text: Sequence[Line] = (),
        help_rows: int = 0,
    ) -> None:
        self.title, self._text = title, text
        self.form = Form(lambda: [self._closing(row) for row in rows()], help_rows=help_rows)

    def _closing(self, row: Row) -> Row:
        def choose(action: Callable[[], Result] | None = row.choose) -> Result:
            self.close()
            return action() if action else None

        if row.choose and not row.change:
            row.choose = choose
        return row

    def lines(self, width: int, height: int) -> list[Line]:
        text = [part for said in self._text for part in wrap(line(" ", said), width, 1)]
        text += [[]] * bool(text)
        room = min(self.form.height, height - len(text) - 1)
        return [*text, *self.form.lines(width, room), line(" ", buttons([("escape", "close")]))]

    async def press(self, key: str) -> None:
        if not await self.form.press(key) and key in ("escape", "backspace", "q"):
            self.close()


def confirm(title: str, text: str, answer: str, action: Callable[[], Result]) -> Menu:
    """Asks before something that cannot be taken back. The safe answer is the default."""
    return Menu(
        title,
        lambda: [Row("Cancel", lambda: None, key="n"), Row(answer, action, key="y")],
        [line(text)],
    )


class Question(Dialog):
    """One line of text, with completions if `suggest` is given."""

    low = True
    width = 76

    def __init__(
        self,
        title: str,
        answer: Callable[[str], Result],
        *,
        text: str = "",
        limit: int = 200,
        suggest: Callable[[str], Sequence[str]] | None = None,
    ) -> None:
        self.title, self.text, self.error = title, text, ""
        self._answer, self._limit, self._suggest = answer, limit, suggest
        self._caret = len(text)
        self._offered: Sequence[str] = ()
        self._chosen = -1
        self._edited()

    def _edited(self) -> None:
        self._offered, self._chosen = self._suggest(self.text) if self._suggest else (), -1

    def lines(self, width: int, height: int) -> list[Line]:
        before, after = self.text[: self._caret], self.text[self._caret :] or " "
        while cell_len(before) > width - 5:
            before = before[1:]
        lines = [line(Span(" › ", "accent"), before, Span(after[0], "chosen"), after[1:])]
        keys = [("enter", "ok"), ("escape", "cancel")]
        if self._suggest:
            first = max(0, self._chosen - 2)
            offers = [
                Span(f" {offer} ", "chosen" if index == self._chosen else "dim", f"offer:{index}")
                for index, offer in enumerate(self._offered[first : first + 8], first)
            ]
            lines.append(line("  ", offers))
            keys.insert(1, ("tab", "complete"))
        lines += wrap([Span(" " + self.error, "warn")], width, 1) if self.error else []
        return [*lines, line(" ", buttons(keys))]

    def paste(self, text: str) -> None:
        # Alone, these would be trimmed away; typed, they stand between letters.
        text = text if text in (" ", *JOINERS) else plain(text, self._limit)
        text = text[: self._limit - len(self.text)]
        self.text = self.text[: self._caret] + text + self.text[self._caret :]
        self._caret += len(text)
        self._edited()

    async def press(self, key: str) -> None:
        self.error, offered = "", self._offered
        carets = {"left": self._caret - 1, "right": self._caret + 1, "home": 0, "end": self._limit}
        clicked = key.startswith("offer:") and int(key[6:]) < len(offered)
        if offered and (clicked or key in ("tab", "down", "shift+tab", "up")):
            step = 1 if key in ("tab", "down") else -1
            self._chosen = int(key[6:]) if clicked else (self._chosen + step) % len(offered)
            self.text = offered[self._chosen]
            self._caret = len(self.text)
        if key == "enter" or clicked:
            await settle(
                self._answer(self.text.strip(" " + JOINERS))
            )  # a refusal leaves the text to mend
            self.close()
        elif key == "escape":
            self.close()
        elif key in carets:
            self._caret = max(0, min(carets[key], len(self.text)))
        elif key in ("backspace", "delete", "ctrl+u"):
            start = {"backspace": max(0, self._caret - 1), "delete": self._caret, "ctrl+u": 0}[key]
            self.text = self.text[:start] + self.text[self._caret + (key == "delete") :]
            self._caret = start
            self._edited()
        elif len(key) == 1 or key == "space":
            self.paste(" " if key == "space" else key)


class Reader(Dialog):
    """A long text that scrolls. `text` makes its rows for a width, and says where to start."""

    width = 84

    def __init__(
        self, title: str, text: Callable[[int], tuple[list[Line], int]], keys: Keys = ()
    ) -> None:
        self.title, self._text, self._keys = title, text, keys
        self._made: tuple[int, list[Line]] = 0, []
        self._top: int | None = None
        self._page = 10

    def lines(self, width: int, height: int) -> list[Line]:
        if self._made[0] != width:
            rows, start = self._text(width - 2)
            self._made, self._top = (width, rows), start if self._top is None else self._top
        rows, self._page = self._made[1], max(1, height - 1)
        top = self._top = max(0, min(self._top or 0, len(rows) - self._page))
        scrolls = len(rows) > self._page
        keys = [("escape", "close"), *[("up", "back"), ("down", "on"), ("space", "page")] * scrolls]
        where = (
            dim(f"  {min(len(rows), top + self._page) / len(rows):.0%}" * scrolls) if rows else ""
        )
        shown = [line(" ", row) for row in rows[top : top + self._page]]
        return [*shown, line(" ", buttons([*keys, *self._keys]), where)]

    async def press(self, key: str) -> None:
        page, everything = self._page - 1, len(self._made[1])
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "space": page}
        steps |= {"home": -everything, "end": everything}
        if key in steps:
            self._top = max(0, (self._top or 0) + steps[key])
        elif key in ("escape", "backspace", "enter", "q", "?"):
            self.close()
