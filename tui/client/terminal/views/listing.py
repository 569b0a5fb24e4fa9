"""Rows to pick from, with a preview of the one under the cursor, or boxes of text below them."""

import time
from collections.abc import Sequence
from itertools import chain

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import DataTable, Static

from whomp.tui.client.lines import Keys, cell
from whomp.tui.client.model.pages import Listing, PageAction, Row
from whomp.tui.client.terminal.figures import figure_for
from whomp.tui.client.terminal.views.view import View, scroll_by_page, wrapped
from whomp.tui.client.terminal.widgets.map_pane import MapPane
from whomp.tui.client.terminal.widgets.text import Lines, content

_TIME_TO_NOTICE = 1.0  # seconds
_ROWS_AHEAD = 50  # with fewer below the cursor, more are fetched


class ListTable(DataTable[Text]):
    """Its cells are `Text`, because a `str` would be read as markup."""

    BINDINGS = [Binding("home", "scroll_top"), Binding("end", "scroll_bottom")]


class ListingView(View[Listing]):
    _rows: Sequence[Row] = ()
    _cursor_fell_at = -_TIME_TO_NOTICE  # when the row under it last vanished by itself

    def compose_body(self) -> ComposeResult:
        page = self.page
        self._table = ListTable(show_header=bool(page.headings), cursor_type="row")
        self._figure = figure_for(page.figure, self.look) if page.figure else None
        self._map = MapPane(self.look, labelled=False)
        self._details = Lines(id="details")
        self._text = Lines(id="about")
        self._boxes = [VerticalScroll(Static(), can_focus=False) for _ in page.boxes]
        yield from filter(None, (self._figure, self._table, page.text and self._text))
        if page.boxes:
            yield Horizontal(*self._boxes, id="boxes")
        if any(row.preview for row in page.rows):
            yield Horizontal(self._map, self._details, id="preview")

    async def show(self, is_first: bool) -> None:
        page = self.page
        for box, (title, lines) in zip(self._boxes, page.boxes.items(), strict=True):
            box.border_title = Content(title)
            box.query_one(Static).update(content(lines))
        if is_first and self._boxes:
            self._boxes[0].anchor()
        before, chosen, self._rows = self._rows, self._chosen, page.rows
        if is_first or before != page.rows:
            self._fill_table(page.first_row if is_first else chosen.id if chosen else "", before)

    def _fill_table(self, wanted: str, before: Sequence[Row]) -> None:
        page, table, ids = self.page, self._table, [row.id for row in self._rows]
        at = ids.index(wanted) if wanted in ids else 0 if page.vanished else table.cursor_row
        if page.vanished and before and wanted not in ids:
            self._cursor_fell_at = time.monotonic()
        if not page.vanished and len(ids) > len(before) == at + 1 > _ROWS_AHEAD:
            at = len(ids)  # a jump to the end, which has now moved on
        scale = min(self.app.size.width, 120) / 80
        widths = [round(width * scale) for width in page.widths]
        columns = max((len(row.cells) for row in page.rows), default=1)
        table.clear(columns=True).add_columns(*page.headings or [""] * columns)
        for row in page.rows:
            table.add_row(*map(Text, map(cell, row.cells, widths) if widths else row.cells))
        table.move_cursor(row=at)
        self._show_preview()

    @property
    def _chosen(self) -> Row | None:
        return next(iter(self._rows[self._table.cursor_row :]), None)

    def redraw(self) -> None:
        super().redraw()
        self._text.show(list(chain(*wrapped(self.page.text, self.app.size.width - 4))))
        if self._figure:
            self._figure.subject = self.page.figure
            self._figure.draw(self.app.size.width - 3, self.app.size.height)

    def usual_keys(self) -> Keys:
        usual = [("enter", self._chosen.actions[0].label)] if self._chosen else []
        return [*usual, *super().usual_keys()]

    def actions(self) -> Sequence[PageAction]:
        return [*(self._chosen.actions[1:] if self._chosen else ()), *self.page.actions]

    async def press(self, key: str) -> bool:
        row = self._chosen
        if row and (key == "enter" or self._action_for(key) in row.actions):
            if time.monotonic() < self._cursor_fell_at + _TIME_TO_NOTICE:
                self.client.say(self.page.vanished)
            else:
                await self.client.choose(self.opened, self._action_for(key) or row.actions[0])
        elif key in ("pageup", "pagedown") and self._boxes:
            scroll_by_page(self._boxes[0], key)
        else:
            return await super().press(key)
        return True

    async def on_data_table_row_selected(self) -> None:
        await self.press("enter")

    async def on_data_table_row_highlighted(self) -> None:
        self.redraw()
        self._show_preview()
        is_near_end = self._table.cursor_row + _ROWS_AHEAD >= len(self._rows)
        if self.page.more and is_near_end and self._rows is self.page.rows:
            await self.client.perform(self.page.more)

    def _show_preview(self) -> None:
        async def fetch() -> None:
            preview = await row.preview() if (row := self._chosen) and row.preview else None
            self._map.show(preview.picture if preview else None)
            self._details.show(preview.text if preview else [])

        if self._map.is_attached:
            self.run_worker(fetch, exclusive=True)  # type: ignore[arg-type]
