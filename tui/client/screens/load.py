"""The list of saves, with a preview of the one under the cursor."""

import time

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from whomp.core.errors import WhompError
from whomp.core.game import State
from whomp.saves.entry import Entry, file_name
from whomp.saves.envelope import DamagedSave, RecoverableSave
from whomp.saves.match import MAX_SAVE_NAME
from whomp.tui.client.base_screen import Page
from whomp.tui.client.dialogs.base import ChoiceDialog, ConfirmDialog
from whomp.tui.client.dialogs.prompt import PromptDialog
from whomp.tui.client.games.listing import (
    age,
    deletion_question,
    game_of,
    rivals_of,
    stage_of,
    standings,
)
from whomp.tui.client.games.registry import presenter_for
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Span, cell, dim, line, sentence
from whomp.tui.client.map.picture import Picture
from whomp.tui.client.screens.replay import ReplayScreen
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.choices import Choice
from whomp.tui.client.widgets.key_bar import BindingsBar
from whomp.tui.client.widgets.list_table import ListTable
from whomp.tui.client.widgets.map_pane import MapPane
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.errors import Unconfirmed

_PAGE = 150  # saves fetched at a time


async def resume(page: Page, file: str, paused: bool = False) -> None:
    """Play on in a save, offering its previous copy if it is damaged."""

    async def play_on(request: ask.Resume) -> None:
        page.session.change_players = paused  # for the board, which opens before the answer comes
        try:
            await page.link.call(request)
        except Unconfirmed as cost:
            page.session.change_players = False
            dialog = ConfirmDialog("Load", str(cost), "Load it")
            await page.open_dialog(dialog, lambda _: play_on(replace(request, confirmed=True)))
        except WhompError:
            page.session.change_players = False
            raise

    try:
        await play_on(ask.Resume(file, paused=paused))
    except RecoverableSave as error:
        text = line(f"This save cannot be opened: {error}. The copy before it is whole.")
        request = ask.Resume(file, previous=True, paused=paused)
        offer = Choice("Play on from the previous copy", request)
        await page.open_dialog(ChoiceDialog("Damaged save", [offer], [text]), play_on)
    except DamagedSave as error:
        raise DamagedSave(f"that save cannot be opened: {error}") from None


class LoadScreen(Page):
    BINDINGS = [
        Binding("v", "replay", "replay"),
        Binding("p", "play(True)", "change players"),
        Binding("r", "rename", "rename"),
        Binding("d,delete", "delete", "delete"),
    ]

    def __init__(self, session: Session, match_id: str = "") -> None:
        """If `match_id` is given, the cursor starts on that game's quick-save."""
        super().__init__(session)
        self._first, self._total = file_name(match_id, "quick"), 0
        self._saves: list[ask.SaveInfo] = []
        self._heading, self._details = Lines(id="heading"), Lines(id="details")
        self._table = ListTable()
        self._preview = MapPane(session.look, labelled=False)

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._table)
        yield Horizontal(self._preview, self._details, id="preview")
        yield BindingsBar()

    async def on_mount(self) -> None:
        self._table.add_columns("game", "rivals", "stage", "scores", "saved")
        with self.refusals_shown():
            await self._list_afresh()
        files = [save.entry.file for save in self._saves]
        self._table.move_cursor(row=files.index(self._first) if self._first in files else 0)

    async def _list_afresh(self) -> None:
        row, self._total = self._table.cursor_row, (await self.link.call(ask.GetOverview())).saves
        self._saves = []
        self._table.clear()
        self._preview.show(None)
        self._details.show([])
        while len(self._saves) <= row and await self._list_more():
            pass
        self._table.move_cursor(row=row)
        count = dim(f"  {self._total}" if self._total else "  No saved games yet.")
        self._heading.show([line(Span("Saved games", "title"), count)])
        self.refresh_bindings()

    async def _list_more(self) -> bool:
        more = await self.link.call(ask.ListSaves(len(self._saves), _PAGE))
        self._saves += more
        widths = _column_widths(self.app.size.width)
        self._table.add_rows(map(Text, map(cell, _cells(save.entry), widths)) for save in more)
        return bool(more)

    @property
    def _save(self) -> ask.SaveInfo:
        return self._saves[self._table.cursor_row]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._saves) or action not in ("play", "replay", "rename", "delete")

    async def on_data_table_row_highlighted(self) -> None:
        if self._saves:
            self.run_worker(self._show_preview, exclusive=True)  # type: ignore[arg-type]
        rows_below = len(self._saves) - 1 - self._table.cursor_row
        if rows_below < _PAGE // 2 and len(self._saves) < self._total:
            with self.refusals_shown():
                await self._list_more()
            if not rows_below:  # a jump to the end, which has now moved on
                self._table.move_cursor(row=len(self._saves))

    async def _show_preview(self) -> None:
        try:
            entry = self._save.entry
            game = await self.link.call(ask.Preview(entry.file))
            presenter = presenter_for(Scene[State](game, self.session.look.lettered))
        except WhompError as error:
            self._preview.show(None)
            self._details.show([[Span(sentence(str(error)), "warn")]])
        else:
            save = entry.summary
            board, view = presenter.scene.board, presenter.views()[0]
            self._preview.show(Picture(board, [view.tile(land) for land in range(board.size)]))
            self._details.show(standings(save, presenter.score_unit) if save else [])

    async def on_data_table_row_selected(self) -> None:
        await self.run_action("play")

    async def action_play(self, paused: bool = False) -> None:
        await resume(self, self._save.entry.file, paused)

    async def action_replay(self) -> None:
        game = await self.link.call(ask.OpenReplay(self._save.entry.file))
        await self.app.push_screen(ReplayScreen(self.session, game))

    async def _change(self, request: ask.Request[None]) -> None:
        await self.link.call(request)
        await self._list_afresh()

    async def action_rename(self) -> None:
        entry = self._save.entry
        dialog = PromptDialog(
            "New name",
            lambda name: self._change(ask.Rename(entry.file, name)),
            text=entry.name,
            limit=MAX_SAVE_NAME,
        )
        await self.app.push_screen(dialog)

    async def action_delete(self) -> None:
        entry = self._save.entry
        dialog = ConfirmDialog("Delete", deletion_question(self._save), "Delete it")
        await self.open_dialog(dialog, lambda _: self._change(ask.Delete(entry.file)))


def _column_widths(width: int) -> list[int]:
    spare = min(width, 120) - 80
    return [24 + spare // 3, 14 + spare // 3, 11 + spare // 6, 11 + spare // 6, 6]


def _cells(entry: Entry) -> list[str]:
    """Return a save's row in the list. Its name is shown only if the player chose it."""
    if not (save := entry.summary):
        return [entry.name, "unreadable"]
    what = f"{game_of(save)}, {save.map}"
    if not save.name.startswith(f"{save.game}-{save.id[:6]}"):
        what = f"{save.name}: {what}"
    elif save.kind == "quick":
        what = f"Quick-save: {what}"
    standing, saved = "-".join(map(str, save.scores)), age(time.time() - save.saved, short=True)
    return [what, rivals_of(save), stage_of(save), standing, saved]
