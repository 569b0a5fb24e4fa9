"""The main menu, in a box before the world."""

from itertools import chain

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from whomp.tui.client.lines import Keys, Span, buttons, dim, ink_role, wrap
from whomp.tui.client.terminal.big_letters import big_letters
from whomp.tui.client.terminal.gc_tuning import shorten_collections
from whomp.tui.client.terminal.look.look import Look
from whomp.tui.client.terminal.views.menu import MenuView
from whomp.tui.client.terminal.widgets.text import Lines

_BACKDROP_DELAY = 0.05
_HOSTED_WIDTH = 62  # inside the box, as whomp.tcss has it
_KEYS_A_ROW = 4
_FRAME_ROWS = 5  # the border, the keys, and the gaps


class FrontView(MenuView):
    _backdrop_look: Look | None = None
    _is_returned_to = True

    def compose(self) -> ComposeResult:
        self.set_class(self.client.is_hosted, "-hosted")
        self._logo, self._footnote = Lines(id="logo"), Lines(id="footnote")
        yield from (VerticalGroup(self._logo, self.list, self._footnote), self.bar)

    async def show(self, is_first: bool) -> None:
        await super().show(is_first)
        if self._is_returned_to and not is_first:  # what most waits for the player is first
            self._is_returned_to, self.list.highlighted = False, 0
        if not is_first:  # only now, so that the menu appears quickly
            shorten_collections("menu")
            self.set_timer(_BACKDROP_DELAY, self._draw_backdrop)

    async def follow(self) -> None:
        self._is_returned_to |= self.client.in_sight[0] is not self.opened
        await super().follow()

    def redraw(self) -> None:
        keys = [(each.key, each.label) for each in self.page.actions]
        rows = (keys[at : at + _KEYS_A_ROW] for at in range(0, len(keys), _KEYS_A_ROW))
        about = list(chain(*(wrap(said, _HOSTED_WIDTH) for said in self.page.text)))
        footnote = [*map(buttons, rows), *about]
        word = [Span(letter, ink_role(seat)) for seat, letter in enumerate(self.page.title)]
        logo = [*big_letters(word, self.look.unicode), [dim("Two strategy games on one world")]]
        room = self.app.size.height - _FRAME_ROWS - len(self.page.entries) - len(footnote)
        self._logo.show(logo if len(logo) <= room else [word])
        self._logo.display = room > 0
        self._footnote.show(footnote)
        self.bar.prompt = [], self.usual_keys(), ()

    def usual_keys(self) -> Keys:
        return [("enter", "choose")]

    async def _draw_backdrop(self) -> None:
        from whomp.core.board.files import builtin_map
        from whomp.tui.client.games.picture import Picture
        from whomp.tui.client.terminal.widgets.map_pane import MapPane

        if self.is_attached and self.screen.is_active and self.look is not self._backdrop_look:
            self._backdrop_look = self.look
            pane = MapPane(self.look, labelled=False)
            await self.remove_children("MapPane")
            pane.show(Picture.of_continents(builtin_map()))
            if self.look.half_blocks and self.is_attached:  # it may have been closed meanwhile
                await self.mount(pane)
