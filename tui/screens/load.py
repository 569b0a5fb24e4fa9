"""The list of saves, with a preview of the one under the cursor."""

import time
from functools import partial
from typing import TYPE_CHECKING, Any

from whomp.core.errors import WhompError
from whomp.saves.envelope import DamagedSave
from whomp.saves.match import MAX_SAVE_NAME
from whomp.saves.store import Entry, file_name
from whomp.tui.games.listing import age, standings
from whomp.tui.games.presenter import Presenter
from whomp.tui.games.registry import presenter_for
from whomp.tui.games.scene import Scene
from whomp.tui.host import messages as m
from whomp.tui.lines import Keys, Line, Span, cell, dim, line, sentence, wrap
from whomp.tui.screens.form_page import FormPage
from whomp.tui.screens.page import Page
from whomp.tui.widgets.dialogs import Menu, Question, confirm
from whomp.tui.widgets.form import Form, Row
from whomp.tui.widgets.pane import Pane, Placed
from whomp.tui.widgets.world import WorldMap

if TYPE_CHECKING:
    from whomp.tui.app import WhompApp


async def open_saves(app: "WhompApp", match_id: str = "") -> None:
    """If a game is given, the cursor starts on its quick-save."""
    entries = await app.link.call(m.ListSaves())
    await app.push_screen(LoadPage(entries, file_name(match_id, "quick")))


async def resume(page: Page, file: str, paused: bool = False) -> None:
    link = page.whomp.link
    try:
        await link.call(m.Resume(file, paused=paused))
    except DamagedSave as error:
        if not await link.call(m.HasPrevious(file)):
            raise DamagedSave(f"that save cannot be opened: {error}") from None
        text = f"This save cannot be opened: {error}. The copy before it is whole."
        offer = [Row("Play on from the previous copy", lambda: link.call(m.Resume(file, True)))]
        page.ask(Menu("Damaged save", lambda: offer, [line(text)]))


class LoadPage(FormPage):
    def __init__(self, entries: list[Entry], first: str) -> None:
        super().__init__()
        self.form = Form(lambda: self._rows)
        self._preview = WorldMap(labelled=False)
        self._details = Pane(self._detail_lines)
        self._shown: tuple[Entry | None, Presenter[Any] | None, str] = None, None, ""
        self._list(entries)
        self.form.index = next((n for n, entry in enumerate(entries) if entry.file == first), 0)

    def _list(self, entries: list[Entry]) -> None:
        self._entries, now = entries, time.time()
        self._rows = []
        for entry in entries:
            if summary := entry.summary:
                stage = "finished" if summary.finished else f"round {summary.round}"
                seats = f"{len(summary.players)} players"
                about = f"{summary.game.title():11}{summary.kind:6}{seats}  {stage:10}"
                value = line(about, dim(age(now - summary.saved)))
            else:
                value = [Span("cannot be opened", "warn")]
            self._rows.append(Row(cell(entry.name, 24), partial(resume, self, entry.file), value))

    @property
    def _entry(self) -> Entry | None:
        return (
            self._entries[min(self.form.index, len(self._entries) - 1)] if self._entries else None
        )

    def parts(self) -> list[Placed]:
        return [self.body, self._preview, self._details]

    def body_lines(self, width: int, height: int) -> list[Line]:
        rows = self.form.lines(width, height - 2) or [[dim("  No saved games yet.")]]
        return [line("  ", Span("Saved games", "title"), dim(f"  {len(self._entries)}")), [], *rows]

    def lay_out(self, width: int, height: int) -> None:
        left, across = max(0, (width - 110) // 2), min(width, 110)
        tall = min((height - 2) // 2, (across - 34) // 4 + 1)
        self.body.place(left, 1, across, height - tall - 2)
        self._preview.place(left + 1, height - tall, across - 34, tall)
        self._details.place(left + across - 31, height - tall, 31, tall)
        entry, presenter, _ = self._shown
        if entry != self._entry:
            self._shown = self._entry, None, ""
            self.run_worker(partial(self._fetch, self._entry), exclusive=True)  # type: ignore[arg-type]
        elif presenter:
            board = presenter.scene.board
            self._preview.show(board, [presenter.tile(land, "") for land in range(board.size)])
        else:
            self._preview.show(None)

    async def _fetch(self, entry: Entry | None) -> None:
        if entry:
            try:
                self._shown = (
                    entry,
                    presenter_for(Scene(await self.whomp.link.call(m.Preview(entry.file)))),
                    "",
                )
            except WhompError as error:
                self._shown = entry, None, sentence(str(error))
        self.refresh_page()

    def _detail_lines(self, width: int, height: int) -> list[Line]:
        entry, _, fault = self._shown
        if fault:
            return wrap([Span(fault, "warn")], width)
        return standings(entry.summary) if entry and entry.summary else []

    def keys(self) -> Keys:
        actions = [
            ("enter", "play"),
            ("v", "replay"),
            ("p", "change players"),
            ("r", "rename"),
            ("d", "delete"),
        ]
        return [*actions * bool(self._entries), ("escape", "back")]

    async def _change(self, request: m.Request[None]) -> None:
        await self.whomp.link.call(request)
        self._list(await self.whomp.link.call(m.ListSaves()))

    async def press(self, key: str) -> None:
        entry = self._entry
        if key.startswith("row:") and int(key[4:]) != self.form.index:
            self.form.index = int(key[4:])  # the first click previews, the second plays
        elif entry and key == "v":
            from whomp.tui.screens.replay import open_replay

            await open_replay(self.whomp, entry.file)
        elif entry and key == "p":
            await resume(self, entry.file, paused=True)
            if self.whomp.pages[-1] is not self and not self.dialog:
                await self.whomp.pages[-1].press("o")
        elif entry and key == "r":
            renaming = Question(
                "New name",
                lambda name: self._change(m.Rename(entry.file, name)),
                text=entry.name,
                limit=MAX_SAVE_NAME,
            )
            self.ask(renaming)
        elif entry and key in ("d", "delete"):
            text = f"Delete {entry.name}? It cannot be brought back."
            if self.whomp.link.hosted and entry.summary and entry.summary.is_shared_table:
                text = (
                    f"Leave {entry.name} for good? The others keep it, and a bot takes your seat."
                )
            self.ask(
                confirm("Delete", text, "Delete it", lambda: self._change(m.Delete(entry.file)))
            )
        else:
            await super().press(key)
