"""The one screen: a page's view, and over it at most one dialog."""

from typing import cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.geometry import Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from whomp.tui.client.model.client import Client, Opened
from whomp.tui.client.model.pages import Menu, Page
from whomp.tui.client.terminal.look.look import Look
from whomp.tui.client.terminal.repainting import repaint_what_is_under
from whomp.tui.client.terminal.views import view_for
from whomp.tui.client.terminal.views.view import View

MIN_WIDTH, MIN_HEIGHT = 80, 24
_BY_WIDTH = [(0, "-narrow"), (100, "-medium"), (170, "-wide")]
_BY_HEIGHT = [(0, "-short"), (33, "-tall")]


def is_too_small(size: Size) -> bool:
    return size.width < MIN_WIDTH or size.height < MIN_HEIGHT


def shape_of(page: Page) -> tuple[bool, bool] | None:
    is_simple = isinstance(page, Menu) and not page.figure
    return (bool(page.text), bool(cast(Menu, page).entries)) if is_simple else None


class TooSmallNotice(Static):
    def render(self) -> str:
        width, height = self.app.size
        return f"Whomp needs {MIN_WIDTH}x{MIN_HEIGHT}; this is {width}x{height}. Please enlarge it."


class PageScreen(Screen[None], inherit_bindings=False):
    """A dialog is no screen of its own, since Textual would repaint all that lies behind it."""

    AUTO_FOCUS = ""
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)  # as the two widgets repaint
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = _BY_WIDTH, _BY_HEIGHT

    def __init__(self, client: Client, opened: Opened, look: Look) -> None:
        super().__init__()
        self._client, self.opened = client, opened
        self.view = view_for(client, opened, look)
        self.dialog: View[Page] | None = None
        self._overlay = Container(id="overlay")
        self._menus: dict[object, View[Page]] = {}  # by shape
        self._focus_before: Widget | None = None

    def compose(self) -> ComposeResult:
        # Textual sets these only after a first layout, which on a big map takes seconds.
        for size, points in zip(self.app.size, (_BY_WIDTH, _BY_HEIGHT), strict=True):
            self.add_class([name for least, name in points if least <= size][-1])
        yield from (self.view, self._overlay)

    @property
    def top_view(self) -> View[Page]:
        return self.dialog or self.view

    @property
    def focus_chain(self) -> list[Widget]:
        """The focusable widgets of the view on top, in the order they were composed.

        Textual sorts them by position, which may be out of date when a key is typed ahead.
        """
        own = self.top_view.walk_children(Widget)
        return sorted(set(super().focus_chain) & set(own), key=own.index)

    def is_under_dialog(self, event: events.MouseEvent) -> bool:
        hit = [widget for widget, _ in self.get_widgets_at(event.x, event.y)]
        return self.dialog is not None and not (hit and self._overlay in hit[0].ancestors)

    async def follow(self, look: Look, is_on_top: bool) -> None:
        """Show the page as it now is, and whichever dialog is open over it."""
        client, dialog = self._client, self.dialog
        top = client.pages[-1] if is_on_top and client.pages[-1].page.is_dialog else None
        if top is not (dialog.opened if dialog else None):
            await self._change_dialog(top, look)
        self.view.look, self.view.is_on_top = look, is_on_top and not top
        await self.view.follow()
        if self.dialog:
            await self.dialog.follow()
        if is_on_top and any(each.is_stale and each.source for each in client.in_sight):
            self.call_after_refresh(lambda: client.spawn(client.refresh()))

    async def _change_dialog(self, opened: Opened | None, look: Look) -> None:
        """Menus are hidden and used again, as mounting one takes longer than painting it."""
        old, self.dialog = self.dialog, None
        self._focus_before = self._focus_before if old else self.focused
        with self.app.batch_update():
            if old:
                repaint_what_is_under(old)
            self.set_focus(None if opened else self._focus_before, scroll_visible=False)
            if old and old in self._menus.values():
                old.display = False
            elif old:
                await old.remove()
            if opened and self.is_attached:  # the app may have been told to end meanwhile
                shape = shape_of(opened.page)
                self.dialog = new = self._menus.get(shape) or view_for(self._client, opened, look)
                self._menus |= {shape: new} if shape else {}
                new.border_title = Content(opened.page.title)
                self._overlay.styles.align_vertical = "bottom" if new.SITS_LOW else "middle"
                await (new.begin(opened) if new.is_mounted else self._overlay.mount(new))

    def on_resize(self) -> None:
        notices = self.query_children(TooSmallNotice)
        if not is_too_small(self.app.size):
            notices.remove()
        elif not notices:
            self.mount(TooSmallNotice())
        for view in filter(None, (self.view, self.dialog)):
            self.call_after_refresh(view.redraw)
