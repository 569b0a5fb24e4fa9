"""A board's shapes as SVG: what never changes of its map, and arrows over that."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from math import hypot

import htpy as h
import shapely
from htpy import Element, Node
from markupsafe import Markup

from whomp.core.board.model import Board, Point
from whomp.tui.client.games.picture import Arrow, Picture
from whomp.tui.client.web.controls import slot
from whomp.tui.client.web.shapes import SPACING, shapes_of
from whomp.tui.client.web.text import html, unseen

_HEAD, _SMALL_HEAD = 0.2 * SPACING, 0.13 * SPACING
_CLEAR = 0.26 * SPACING  # of a label, at an arrow's ends
_DRAWINGS_KEPT = 16
_drawings: dict[object, "Drawing"] = {}


def drawing_of(board: Board) -> "Drawing":
    """Each table has a board of its own, and all that are on one map share its drawing."""
    key = board.data.territories, board.data.sea_routes
    drawing = _drawings[key] = _drawings.pop(key) if key in _drawings else Drawing(board)
    if len(_drawings) > _DRAWINGS_KEPT:
        del _drawings[next(iter(_drawings))]
    return drawing


def path_through(points: Iterable[Sequence[float]]) -> str:
    return "M" + " ".join(f"{point[0]:.0f},{point[1]:.0f}" for point in points)


def _head(start: Point, tip: Point, size: float) -> str:
    length = hypot(tip[0] - start[0], tip[1] - start[1]) or 1
    dx, dy = (tip[0] - start[0]) / length * size, (tip[1] - start[1]) / length * size
    x, y = tip[0] - dx, tip[1] - dy
    return path_through([(x - dy * 0.6, y + dx * 0.6), tip, (x + dy * 0.6, y - dx * 0.6)])


def along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class Drawing:
    def __init__(self, board: Board) -> None:
        self.shapes, self._board = shapes_of(board), board
        rings = (shapely.get_rings(shapely.get_parts(land)) for land in self.shapes.lands)
        self._outlines = ["".join(path_through(r.coords[:-1]) + "z" for r in own) for own in rings]
        self._view_box = "0 0 {:.0f} {:.0f}".format(*self.shapes.size)
        self.own_routes, self.arrow = cache(self._own_routes), lru_cache(1024)(self._arrow)

    def place(self, point: Point) -> str:
        """Return the style that puts an element at `point`, however large the map is shown."""
        width, height = self.shapes.size
        return f"left:{point[0] / width:.2%};top:{point[1] / height:.2%}"

    def _routes(self, land: int | None = None) -> str:
        """Return the path of one territory's routes, or of them all."""
        own = (ways for pair, ways in self.shapes.routes.items() if land in (*pair, None))
        return "".join(path_through(way) for ways in own for way in ways)

    def _own_routes(self, land: int) -> Markup:
        return html(h.path(".routes.own", d=self._routes(land)))

    def _one_way_signs(self) -> str:
        board, signs = self._board, []
        for land, exits in enumerate(board.neighbours):
            for other in set(exits) - set(board.entrances[land]):
                start, end = self.shapes.ways(land, other)[-1]
                if route := self.shapes.routes.get((min(land, other), max(land, other))):
                    start, end = route[-1][-2:] if land < other else route[0][1::-1]
                else:
                    end = along(start, end, 0.58)
                signs.append(_head(start, end, _SMALL_HEAD))
        return "".join(signs)

    def _borders(self) -> Node:
        return [h.path(".routes", d=self._routes()), h.path(".one-way", d=self._one_way_signs())]

    @cached_property
    def canvas(self) -> Markup:
        """The map with a slot for each territory's colour and label, and for what lies over it."""
        lands = range(self._board.size)
        shapes = h.svg(viewBox=self._view_box, aria_hidden="true")[
            h.defs[(h.path(id=f"s{land}", d=self._outlines[land]) for land in lands)],
            (slot(h.g, f"f{land}", data_land=land) for land in lands),
            self._borders(),
            slot(h.g, "marks"),
        ]
        return html([shapes, map(self._label, lands), slot(h.div, "traveller", aria_hidden="true")])

    def _label(self, land: int) -> Element:
        """The page shows the longest of its names that has room."""
        named = self._board.data.territories[land]
        name = h.span(".name", aria_hidden="true", data_short=named.short, data_code=named.code)
        where, room = self.place(self.shapes.labels[land]), round(self.shapes.rooms[land])
        return h.button(".label", data_land=land, data_room=room, style=where, tabindex="-1")[
            h.span(".top")[name, unseen(named.name), slot(h.span, f"t{land}")],
            slot(h.span, f"u{land}", class_="under"),
        ]

    def _arrow(self, arrow: Arrow) -> Markup:
        ways = self.shapes.ways(arrow.origin, arrow.target)
        (start, bend), (turn, end) = ways[0], ways[-1]

        def clear_of(label: Point, toward: Point) -> Point:
            length = hypot(label[0] - toward[0], label[1] - toward[1]) or 1
            return along(label, toward, min(0.3, _CLEAR / length))

        start, end = clear_of(start, bend), clear_of(end, turn)
        shafts = [(start, end)] if len(ways) == 1 else [(start, bend), (turn, end)]
        path = "".join(map(path_through, shafts)) + _head(turn, end, _HEAD)
        return html(h.g(class_=["arrow", arrow.role])[h.path(".edge", d=path), h.path(d=path)])

    def thumbnail(self, picture: Picture) -> Element:
        """Return the land in its colours, with no labels."""
        pairs = zip(picture.tiles, self._outlines, strict=True)
        lands = (h.path(class_=f"land c{tile.colour}", d=outline) for tile, outline in pairs)
        return h.svg(".thumbnail", viewBox=self._view_box, aria_hidden="true")[
            lands, h.path(".routes", d=self._routes())
        ]
