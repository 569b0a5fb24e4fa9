"""A layout and what stands on it, as rows of styled text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from whomp.tui.client.games.picture import OPEN_LAND, Arrow, Picture, Tile
from whomp.tui.client.lines import Line, Span, fit, width_of
from whomp.tui.client.terminal.look.look import Look, style
from whomp.tui.client.terminal.map.drawings import NARROW_LABEL
from whomp.tui.client.terminal.map.layout import BRIDGE, Cell, Layout, Pair
from whomp.tui.client.terminal.map.overlays import Window, overlays, pointer
from whomp.tui.client.terminal.map.raster import SEA
from whomp.tui.client.terminal.map.seams import find_seams

Glyph = tuple[str, Style]  # the text is empty in the second cell of a wide character
_NO_DOTS = 0x2800
# On a map of more territories, a route of more cells shows only its ends until it is lit.
_BIG_MAP, _LONG_ROUTE = 50, 6
_PATTERNS = {"cursor": "#", "selected": "@", "target": ":"}  # where there is no colour


def _labels_of(tile: Tile, codes_only: bool) -> Iterator[tuple[Line, Line]]:
    """Yield the two rows of each way to write a tile, the fullest first."""
    name, short, code = (Span(text, tile.name_role) for text in tile.names)
    for tops in ([code],) if codes_only else ([name, short], [code]):
        yield from (([top, *after], under) for after, under in tile.wordings for top in tops)
    after, under = tile.wordings[-1]
    yield [code._replace(text=code.text[:2]), *after], under


class Painter:
    def __init__(self, layout: Layout, look: Look) -> None:
        self.layout, self._look = layout, look
        board = layout.board
        self._tiles = [Tile(OPEN_LAND)] * board.size
        # BRIDGE and SEA are negative, so they index from the end.
        self._fills = [look.fill(OPEN_LAND, "plain")] * board.size
        self._fills += [look.surface["route"], look.surface["sea"]]
        self._labels: dict[Cell, Glyph] = {}
        self._label_cells: list[list[Cell]] = [[] for _ in range(board.size)]
        self._arrows_given: Sequence[Arrow] = ()
        self._arrows: dict[Cell, tuple[str, str]] = {}  # a pointer, and its role
        self._floating: dict[Cell, Glyph] = {}
        self._floating_lands: dict[Cell, int] = {}
        self._dots = _merged(map(self._unlit_dots, layout.routes))
        self._lit_dots: dict[Cell, int] = {}
        self._one_way = {
            crossing[0]: pointer(crossing[1])
            for land, exits in enumerate(board.neighbours)
            for other in exits
            if land not in board.neighbours[other] and (crossing := layout.crossing(land, other))
        }
        self._is_rough = not layout.labels and board.size > _BIG_MAP  # too small for detail
        self._seams = find_seams(layout) if layout.depth == 2 and not self._is_rough else {}
        self._cells_of = [set(area) for area in layout.areas]  # the cells that each can affect
        for cell, seams in self._seams.items():
            for land in {land for seam in seams for land in seam.lands}:
                self._cells_of[land].add(cell)
        self._painted: dict[Cell, Glyph] = {}

    def _unlit_dots(self, pair: Pair) -> dict[Cell, int]:
        dots = list(self.layout.routes[pair].items())
        is_long = self.layout.board.size > _BIG_MAP and len(dots) > _LONG_ROUTE
        return dict([dots[0], dots[-1]] if is_long else dots)

    def update(self, picture: Picture, window: Window) -> list[Cell]:
        """Take a new picture, and return the painted cells that it changes."""
        stale: set[Cell] = set()
        for land, tile in enumerate(picture.tiles):
            if tile != self._tiles[land]:
                stale.update(self._set_tile(land, tile))
        arrows, lit_dots, floating = self._arrows, self._lit_dots, self._floating
        if picture.arrows != self._arrows_given and not self._is_rough:
            self._set_arrows(picture.arrows)
        self._set_floating(picture, window)
        routes = self.layout.routes
        self._lit_dots = _merged(routes[pair] for pair in routes if picture.cursor in pair)
        stale |= _differing(arrows, self._arrows) | _differing(lit_dots, self._lit_dots)
        stale |= _differing(floating, self._floating)
        seen = stale & self._painted.keys()
        changed = [cell for cell in seen if self._painted.pop(cell) != self._glyph(cell)]
        # The rest of a wide character goes with it.
        return changed + [(x + 1, y) for x, y in changed if not self._glyph((x + 1, y))[0]]

    def land_at(self, cell: Cell) -> int | None:
        return self._floating_lands.get(cell, self.layout.land_at(*cell))

    def _set_tile(self, land: int, tile: Tile) -> Iterable[Cell]:
        """Replace a territory's tile, and return the cells that may have changed."""
        before, self._tiles[land] = self._tiles[land], tile
        self._fills[land] = self._look.fill(tile.colour, tile.light)
        for cell in self._label_cells[land]:
            del self._labels[cell]
        label = dict(self._label(land, tile)) if self.layout.labels and tile.names else {}
        self._labels |= label
        self._label_cells[land] = list(label)
        only_the_name = tile._replace(beside_cursor=before.beside_cursor) == before
        return label if only_the_name else self._cells_of[land]

    def _set_arrows(self, arrows: Sequence[Arrow]) -> None:
        self._arrows_given = arrows
        self._arrows = {
            crossing[0]: (pointer(crossing[1]), arrow.role)
            for arrow in arrows
            if (crossing := self.layout.crossing(arrow.origin, arrow.target))
        }

    def _set_floating(self, picture: Picture, window: Window) -> None:
        self._floating, self._floating_lands = {}, {}
        for x, y, text, land in overlays(self.layout, picture, window):
            glyphs = _glyphs((span.text, self._look.role(span.role or "bold")) for span in text)
            for column, glyph in enumerate(glyphs, x):
                self._floating[column, y], self._floating_lands[column, y] = glyph, land

    def _label(self, land: int, tile: Tile) -> Iterator[tuple[Cell, Glyph]]:
        layout = self.layout
        left, top = layout.labels[land]
        rooms = [layout.room(land, row) for row in (0, 1)]
        # A small map looks calmer with codes throughout.
        wordings = list(_labels_of(tile, codes_only=layout.label_width == NARROW_LABEL))
        fitting = (
            label
            for label in wordings
            if all(width_of(spans) <= room for spans, (_, room) in zip(label, rooms, strict=True))
        )
        for row, spans in enumerate(next(fitting, wordings[-1])):
            start, room = rooms[row]
            spans = fit(spans, room) if width_of(spans) > room else spans
            size = width_of(spans)
            x = min(max(start, left + (layout.label_width - size + 1) // 2), start + room - size)
            for column, glyph in enumerate(_glyphs(self._styled(land, spans, row == 0)), x):
                yield (column, top + row), glyph

    def _styled(self, land: int, spans: Line, is_name: bool) -> Iterator[tuple[str, Style]]:
        tile = self._tiles[land]
        for index, (text, role, *_) in enumerate(spans):
            if is_name and not index and tile.light in ("cursor", "selected"):
                role = tile.light
            elif is_name and not index and tile.beside_cursor:
                role = "neighbour"
            yield text, self._look.on_land(role, tile.colour, tile.light)

    def row(self, y: int, left: int, right: int) -> list[Segment]:
        """Paint columns `left` up to `right` of row `y`. Cells beyond the layout are sea."""
        glyphs = [self._glyph((x, y)) for x in range(left, right)]
        segments: list[Segment] = []
        for index, (text, look) in enumerate(glyphs):
            if not text.isascii() or not text:
                text = _whole(glyphs, index)
            # Fewer changes of style make for fewer bytes, and a blank shows only its paper.
            if not segments:
                segments.append(Segment(text, look))
            elif segments[-1].style is look or (text == " " and _same_paper(segments[-1], look)):
                segments[-1] = Segment(segments[-1].text + text, segments[-1].style)
            elif not segments[-1].text.strip() and _same_paper(segments[-1], look):
                segments[-1] = Segment(segments[-1].text + text, look)
            else:
                segments.append(Segment(text, look))
        return segments

    def _glyph(self, cell: Cell) -> Glyph:
        if cell not in self._painted:
            written = self._floating.get(cell) or self._labels.get(cell)
            self._painted[cell] = written or self._ground(cell)
        return self._painted[cell]

    def _ground(self, cell: Cell) -> Glyph:
        layout, look, fills, (x, y) = self.layout, self._look, self._fills, cell
        if not (0 <= x < layout.width and 0 <= y < layout.height):
            return " ", style(None, fills[SEA])
        top = layout.pixels[y * layout.depth][x]
        bottom = layout.pixels[(y + 1) * layout.depth - 1][x]
        land = max(top, bottom)
        if cell in self._arrows:
            text, role = self._arrows[cell]
            return text, self._on_land(land, role) if land >= 0 else look.on_sea(role)
        mark = self._one_way.get(cell)
        if not mark and (dots := self._lit_dots.get(cell) or self._dots.get(cell)):
            mark = chr(_NO_DOTS + dots) if look.half_blocks else "."
        if mark and land >= 0:
            return mark, self._on_land(land, "bold" if cell in self._lit_dots else "dim")
        if mark or (layout.depth == 1 and top == BRIDGE):
            return mark or ".", look.on_sea("bold" if cell in self._lit_dots else "route")
        if layout.depth == 1 and land >= 0:
            return self._whole_cell_border(x, y, land), self._on_land(land, "border")
        if fills[top] != fills[bottom]:
            return "▄", style(fills[bottom], fills[top])  # in xterm, ▀ leaves a hairline above it
        if land >= 0 and (dots := self._seam_dots(cell)):
            return chr(_NO_DOTS + dots), self._on_land(land, "border")
        return " ", style(None, fills[top])

    def _on_land(self, land: int, role: str) -> Style:
        return self._look.on_land(role, self._tiles[land].colour, self._tiles[land].light)

    def _seam_dots(self, cell: Cell) -> int:
        dots, tiles = 0, self._tiles
        for (a, b), bits, stands_in_for in self._seams.get(cell, ()):
            needed = tiles[a].colour == tiles[b].colour or self._look.lettered
            if needed and (stands_in_for is None or stands_in_for in self._labels):
                dots |= bits
        return dots

    def _whole_cell_border(self, x: int, y: int, land: int) -> str:
        for char, other in (("|", (x + 1, y)), ("_", (x, y + 1))):
            if self.layout.land_at(*other) not in (None, land):
                return char
        return _PATTERNS.get(self._tiles[land].light, " ") if self._look.colours == "none" else " "


def _differing(old: Mapping[Cell, object], new: Mapping[Cell, object]) -> set[Cell]:
    return {cell for cell in {*old, *new} if old.get(cell) != new.get(cell)}


def _merged(routes: Iterable[dict[Cell, int]]) -> dict[Cell, int]:
    dots: dict[Cell, int] = {}
    for route in routes:
        for cell, bits in route.items():
            dots[cell] = dots.get(cell, 0) | bits
    return dots


def _glyphs(pieces: Iterable[tuple[str, Style]]) -> list[Glyph]:
    """Split styled text into glyphs, one for each column."""
    glyphs: list[Glyph] = []
    for text, look in pieces:
        for char in text:
            if not cell_len(char) and glyphs:  # an accent that has no letter of its own
                glyphs[-1] = glyphs[-1][0] + char, look
            glyphs += [("" if column else char, look) for column in range(cell_len(char))]
    return glyphs


def _whole(glyphs: list[Glyph], index: int) -> str:
    """The text at `index`, or a blank for half a wide character whose other half is hidden."""
    text = glyphs[index][0]
    if not cell_len(text):
        return text if index and cell_len(glyphs[index - 1][0]) > 1 else " "
    continues = index + 1 < len(glyphs) and not cell_len(glyphs[index + 1][0])
    return " " if cell_len(text) > 1 and not continues else text


def _same_paper(segment: Segment, other: Style) -> bool:
    own = segment.style or Style()
    marked = own.reverse or own.underline or other.reverse or other.underline
    return own.bgcolor == other.bgcolor and not marked
