"""The box that floats over the map."""

from itertools import chain

from textual.content import Content

from whomp.tui.client.games.presenter import Panel
from whomp.tui.client.lines import Adjust, Line, Span, buttons, dim, joined, line, width_of, wrap
from whomp.tui.client.terminal.repainting import repaint_what_is_under
from whomp.tui.client.terminal.widgets.map_pane import MapPane
from whomp.tui.client.terminal.widgets.text import Lines

_OVERHANG = 4  # the rows under the map that it may cover in a small terminal; also in whomp.tcss


class FloatingPanel(Lines):
    WIDTH = 70  # the most that its text may take

    def __init__(self, map_pane: MapPane) -> None:
        super().__init__()
        self._map = map_pane
        self._place: object = None

    def show_panel(self, panel: Panel | None, cursor: int, may_overhang: bool) -> None:
        """Show `panel` at the map's foot or head. If both would cover its subject, lift the map."""
        if panel is None:
            self._note_place(None)
            self.display = False
            self._map.lift(0)
            return
        if (self.border_title or "") != (title := Content(panel.title)).markup:
            self.border_title = title
        self.show(lines := self._rows(panel))
        height, rows = len(lines) + 2, self._map.rows_of(panel.about or [cursor]) or [0]
        first_covered = self._map.size.height - height + (_OVERHANG if may_overhang else 0)
        hidden = max(0, max(rows) + 1 - first_covered)
        above = bool(hidden) and min(rows) >= height
        self._note_place((height, max(map(width_of, lines), default=0), above, may_overhang))
        self.display = True
        self.set_class(may_overhang and not above, "-overhang")
        if self.parent:
            self.parent.set_class(above, "-panel-above")
        self._map.lift(hidden if panel.about and not above else 0)

    def _note_place(self, place: object) -> None:
        if place != self._place:
            self._place = place
            repaint_what_is_under(self)

    def _rows(self, panel: Panel) -> list[Line]:
        steppers = (
            line(
                f"{each.label} ",
                Span(" ‹ ", "key", Adjust(which, -1)),
                Span(f" {each.value} ", "chosen" if each.is_current else "bold"),
                Span(" › ", "key", Adjust(which, 1)),
                dim(each.note),
            )
            for which, each in enumerate(panel.steppers)
        )
        typing = line(buttons(panel.shortcuts), dim("  or type 5/3/1, or use the arrows"))
        width = self.WIDTH if panel.keys else self.app.size.width - 4
        text = (wrap(said, width, 2 * bool(said and said[0].click)) for said in panel.lines)
        controls = joined("  ", steppers), *panel.notes, typing if panel.shortcuts else []
        return [*chain(*text), *filter(None, (*controls, *wrap(buttons(panel.keys), self.WIDTH)))]
