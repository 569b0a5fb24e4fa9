"""A layout and what stands on it, as rows of styled text."""

from collections.abc import Iterable, Sequence
from math import atan2, pi
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from whomp.tui.client.lines import Line, fit, width_of
from whomp.tui.client.look.look import OPEN_LAND, Look, Mode, style
from whomp.tui.client.map.drawings import NARROW_LABEL
from whomp.tui.client.map.layout import BRIDGE, Cell, Layout
from whomp.tui.client.map.raster import SEA

Box = tuple[int, int, int, int]
Glyph = tuple[str, Style]
_POINTERS = "→↘↓↙←↖↑↗"


class Tile(NamedTuple):
    """One territory. Its two-row label comes in several wordings: the first that fits is used."""

    side: int
    labels: Sequence[tuple[Line, Line]] = ()
    brief: Sequence[tuple[Line, Line]] = ()  # by code, for small maps
    mode: Mode = "plain"


class Arrow(NamedTuple):
    origin: int
    target: int
    role: str


class Painter:
    def __init__(self, layout: Layout, look: Look) -> None:
        self.layout, self._look = layout, look
        board = layout.board
        continents = list(board.continents)
        self._continents = [continents.index(land.continent) for land in board.data.territories]
        self._tiles: list[Tile | None] = [None] * board.size
        # BRIDGE and SEA are negative, so they index from the end.
        sea = look.surface["sea"]
        self._route = look.surface["route"]
        self._fills = [sea] * board.size + [self._route, sea]
        self._labels: dict[Cell, Glyph] = {}
        self._label_cells: list[list[Cell]] = [[] for _ in range(board.size)]
        self._arrows: dict[Cell, Glyph] = {}
        self._lit: set[Cell] = set()
        self._one_way = {
            crossing[0]: _pointer(crossing[1])
            for land, exits in enumerate(board.neighbours)
            for other in exits
            if land not in board.neighbours[other] and (crossing := layout.crossing(land, other))
        }
        self._seams = {
            cell
            for (a, b), cells in layout.contacts.items()
            if layout.shades[a] == layout.shades[b]
            for cell in cells[::2]
        }

    def update(
        self, tiles: Sequence[Tile], arrows: Iterable[Arrow], cursor: int | None
    ) -> list[Box]:
        """Take a new picture, and return the parts that differ from the last."""
        layout, changed = self.layout, []
        for land, tile in enumerate(tiles):
            if tile != self._tiles[land]:
                self._tiles[land] = tile
                shade, continent = layout.shades[land], self._continents[land]
                self._fills[land] = self._look.fill(tile.side, shade, continent, tile.mode)
                if layout.labels:
                    self._write_label(land, tile)
                changed.append(layout.box(land))
        drawn = {
            crossing[0]: (_pointer(crossing[1]), self._look.role(arrow.role))
            for arrow in arrows
            if (crossing := layout.crossing(arrow.origin, arrow.target))
        }
        lit = {cell for pair, cells in layout.routes.items() if cursor in pair for cell in cells}
        cells = {cell for cell, _ in drawn.items() ^ self._arrows.items()} | (lit ^ self._lit)
        self._arrows, self._lit = drawn, lit
        return changed + [(x, y, x + 1, y + 1) for x, y in cells]

    def _land_style(self, land: int, bold: bool = False) -> Style:
        tile = self._tiles[land]
        if self._look.colours != "none":
            paper = self._fills[land]
            return style(self._look.readable_on(paper), paper, self._look.strong if bold else "")
        return style("default", "default", "bold" if tile and tile.mode != "plain" else "reverse")

    def _write_label(self, land: int, tile: Tile) -> None:
        layout = self.layout
        for cell in self._label_cells[land]:
            del self._labels[cell]
        cells = self._label_cells[land] = []
        left, top = layout.labels[land]
        rooms, labels = [layout.room(land, row) for row in (0, 1)], tile.labels
        if layout.label_width == NARROW_LABEL:  # a small map looks calmer with codes throughout
            rooms, labels = [(left, NARROW_LABEL)] * 2, tile.brief
        fitting = (
            label
            for label in (*labels, *tile.brief)
            if all(width_of(spans) <= room for spans, (_, room) in zip(label, rooms, strict=True))
        )
        for row, spans in enumerate(next(fitting, tile.brief[-1])):
            start, room = rooms[row]
            spans = fit(spans, room) if width_of(spans) > room else spans
            size = width_of(spans)
            x = min(max(start, left + (layout.label_width - size + 1) // 2), start + room - size)
            for text, role, _ in spans:
                own = self._land_style(land, bold=role == "bold")
                look = own if role in ("", "bold") else self._look.role(role)
                if self._look.colours == "none" and role not in ("", "bold"):
                    look = style("default", "default", "bold")
                for char in text:
                    if not cell_len(char) and cells:  # an accent that has no letter of its own
                        self._labels[cells[-1]] = self._labels[cells[-1]][0] + char, look
                    for column in range(cell_len(char)):
                        cells.append((x, top + row))
                        self._labels[x, top + row] = "" if column else char, look
                        x += 1

    def row(self, y: int, left: int, right: int) -> list[Segment]:
        """Columns `left` up to `right` of row `y`. Beyond the layout lies more sea."""
        glyphs = [self._glyph(x, y) for x in range(left, right)]
        if glyphs and not glyphs[0][0]:  # a wide character cut by an edge
            glyphs[0] = " ", glyphs[0][1]
        if glyphs and cell_len(glyphs[-1][0]) > 1:
            glyphs[-1] = " ", glyphs[-1][1]
        segments: list[Segment] = []
        for text, look in glyphs:
            if segments and segments[-1].style is look:
                segments[-1] = Segment(segments[-1].text + text, look)
            else:
                segments.append(Segment(text, look))
        return segments

    def _glyph(self, x: int, y: int) -> Glyph:
        layout, fills, cell = self.layout, self._fills, (x, y)
        if not (0 <= x < layout.width and 0 <= y < layout.height):
            return " ", style(None, fills[SEA])
        if glyph := self._labels.get(cell) or self._arrows.get(cell):
            return glyph
        top = layout.pixels[y * layout.depth][x]
        bottom = layout.pixels[(y + 1) * layout.depth - 1][x]
        land = max(top, bottom)
        mark = self._one_way.get(cell)
        if not mark and (dots := layout.dots.get(cell)):
            mark = chr(0x2800 + dots) if self._look.half_blocks else "."
        if mark and land >= 0:
            return mark, self._land_style(land, bold=cell in self._lit)
        if mark or (layout.depth == 1 and top == BRIDGE):
            lit = cell in self._lit and self._look.rich
            ink = self._look.surface["cursor"] if lit else self._route
            return mark or ".", style(ink, fills[SEA])
        if layout.depth == 1 and land >= 0:
            return self._drawn_border(x, y, land), self._land_style(land)
        if fills[top] != fills[bottom]:
            return "▀", style(fills[top], fills[bottom])
        if land >= 0 and cell in self._seams:
            return "·", self._land_style(land)
        return " ", style(None, fills[top])

    def _drawn_border(self, x: int, y: int, land: int) -> str:
        for char, other in (("|", (x + 1, y)), ("_", (x, y + 1))):
            if self.layout.land_at(*other) not in (None, land):
                return char
        tile = self._tiles[land] or Tile(OPEN_LAND)
        fill = {"cursor": "#", "selected": "@", "target": ":"}
        return fill.get(tile.mode, " ") if self._look.colours == "none" else " "


def _pointer(way: tuple[float, float]) -> str:
    return _POINTERS[round(atan2(way[1], way[0]) / (pi / 4)) % 8]
