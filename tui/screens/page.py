"""What every page shares: a dialog on top, a line for messages, and a notice when cramped."""

from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import ComposeResult
from textual.screen import Screen
from textual.strip import Strip

from whomp.tui.lines import Keys, Line, Span, centred, key_bar, line, sentence, wrap
from whomp.tui.widgets.dialogs import Dialog, Question
from whomp.tui.widgets.pane import Pane, Placed, framed

if TYPE_CHECKING:
    from whomp.tui.app import WhompApp

MIN_WIDTH, MIN_HEIGHT = 80, 24


class Page(Screen[None], inherit_bindings=False):
    AUTO_FOCUS: ClassVar[str] = ""
    DEFAULT_CSS = "Page { overflow: hidden hidden; }"

    def __init__(self) -> None:
        super().__init__()
        self.message: Line = []  # until the next key
        self._dialogs: list[Dialog] = []
        self._floating_rows: list[Line] = []
        self._floating = Pane(lambda width, height: self._floating_rows)
        self._bar = Pane(lambda width, height: [self.bar(width)], ground="bar:")
        self._cramped = Pane(self._ask_for_room)

    @property
    def whomp(self) -> "WhompApp":
        return cast("WhompApp", self.app)

    # For pages to fill in

    def parts(self) -> list[Placed]:
        return []

    def lay_out(self, width: int, height: int) -> None:
        """Place the parts in all but the last row, and bring them up to date."""

    def keys(self) -> Keys:
        return ()

    def bar(self, width: int) -> Line:
        return key_bar(line(" ", self.message), () if self.message else self.keys(), (), width)

    async def press(self, key: str) -> None:
        if key in ("escape", "backspace", "q"):
            self.whomp.back()

    def float_panel(self, width: int, height: int) -> tuple[list[Line], int, int] | None:
        """Framed rows to float over the page when no dialog is open, with their position."""
        return None

    # The machinery

    def compose(self) -> ComposeResult:
        yield from (*self.parts(), self._bar, self._floating, self._cramped)

    def render_line(self, y: int) -> Strip:
        return Strip.blank(self.size.width, self.whomp.look.role(""))

    def on_resize(self) -> None:
        self.refresh_page()

    def on_screen_resume(self) -> None:
        self.refresh_page()

    @property
    def dialog(self) -> Dialog | None:
        self._dialogs = [dialog for dialog in self._dialogs if dialog.open]
        return self._dialogs[-1] if self._dialogs else None

    def ask(self, dialog: Dialog) -> None:
        self._dialogs.append(dialog)

    def say(self, text: str, role: str = "warn") -> None:
        self.message = [Span(sentence(text), role)]

    @property
    def _is_cramped(self) -> bool:
        width, height = self.app.size
        return width < MIN_WIDTH or height < MIN_HEIGHT

    def _ask_for_room(self, width: int, height: int) -> list[Line]:
        text = f"Whomp needs {MIN_WIDTH}x{MIN_HEIGHT}; this is {width}x{height}. Please enlarge it."
        return [*[[]] * (height // 3), *(centred(row, width) for row in wrap(line(text), width))]

    async def handle(self, key: str) -> None:
        from whomp.core.errors import WhompError  # after the first frame: it loads the games

        dialog, hovering = self.dialog, key.startswith("hover:")
        if self._is_cramped or (dialog and hovering):
            if key == "q":
                self.app.exit()
            return
        if not hovering:
            self.message = []
        try:
            await (dialog or self).press(key)
        except WhompError as error:
            if isinstance(dialog, Question) and dialog.open:
                dialog.error = sentence(str(error))
            else:
                self.say(str(error))
        if self.whomp.pages:
            self.whomp.pages[-1].refresh_page()

    def paste(self, text: str) -> None:
        if self.dialog:
            self.dialog.paste(text)
            self.refresh_page()

    def refresh_page(self, force: bool = False) -> None:
        if not self.is_attached or self not in self.app.screen_stack:
            return
        if force:
            self.refresh()
        width, height = self.app.size
        cramped = self._is_cramped
        self._cramped.place(0, 0, width * cramped, height * cramped)
        if not cramped:
            self.lay_out(width, height - 1)
            self._bar.place(0, height - 1, width, 1)
            self._place_floating(width, height)
        panes = [
            part for part in (*self.parts(), self._bar, self._floating) if isinstance(part, Pane)
        ]
        for pane in [self._cramped] if cramped else panes:
            pane.redraw(force)

    def _place_floating(self, width: int, height: int) -> None:
        floating = None
        if dialog := self.dialog:
            inner = min(dialog.width, width - 2)
            lines = dialog.lines(inner, min(height - 3, 44))
            rows = framed(lines, dialog.title, inner + 2, len(lines) + 2, "accent")
            top = height - 1 - len(rows) if dialog.low else (height - 1 - len(rows)) // 2
            floating = rows, (width - inner - 2) // 2, max(0, top)
        rows, left, top = floating or self.float_panel(width, height) or ([], 0, 0)
        self._floating_rows = rows
        self._floating.place(left, top, len(rows[-1][0].text) if rows else 0, len(rows))
