"""Text that floats over the land: landmarks, markers at the edges, and whatever travels."""

from collections.abc import Iterator
from math import atan2, pi
from typing import NamedTuple

from whomp.core.board.model import Point
from whomp.tui.client.games.picture import Picture, Traveller
from whomp.tui.client.lines import Line, Span, width_of
from whomp.tui.client.terminal.map.layout import Layout

_POINTERS = "→↘↓↙←↖↑↗"
_MOST_AT_EDGES = 10


class Window(NamedTuple):
    """The cells of a layout that are in view."""

    left: int
    top: int
    width: int
    height: int

    def shows(self, point: Point) -> bool:
        return 0 <= point[0] - self.left < self.width and 0 <= point[1] - self.top < self.height


class Overlay(NamedTuple):
    x: int
    y: int
    text: Line
    land: int  # the territory that a click on it chooses


def pointer(way: Point) -> str:
    return _POINTERS[round(atan2(way[1], way[0]) / (pi / 4)) % 8]


def overlays(layout: Layout, picture: Picture, window: Window) -> list[Overlay]:
    """Place the overlays that fit without touching each other, the most important first."""
    placed: list[Overlay] = []
    for (x, y), text, land in _wanted(layout, picture, window):
        width = width_of(text)
        left = max(window.left, min(round(x - width / 2), window.left + window.width - width))
        row = max(window.top, min(int(y), window.top + window.height - 1))
        in_row = (other for other in placed if other.y == row)
        if all(left + width < o.x or o.x + width_of(o.text) < left for o in in_row):
            placed.append(Overlay(left, row, text, land))
    return placed


def _wanted(layout: Layout, picture: Picture, window: Window) -> Iterator[tuple[Point, Line, int]]:
    if picture.traveller:
        yield _position(layout, picture.traveller), picture.traveller.text, picture.traveller.target
    marked = [(tile.landmark, land) for land, tile in enumerate(picture.tiles) if tile.landmark]
    marked.sort(key=lambda entry: -entry[0].weight)
    if not layout.labels:
        if picture.cursor is not None:
            x, y = layout.centre(picture.cursor)
            name = Span(layout.board.data.territories[picture.cursor].code, "cursor")
            yield (x, y - 1), [name], picture.cursor
        yield from ((layout.centre(land), mark.text, land) for mark, land in marked)
        return
    unseen = [(mark, land) for mark, land in marked if not window.shows(layout.centre(land))]
    for mark, land in unseen[:_MOST_AT_EDGES]:
        at, way = _edge_towards(layout.centre(land), window)
        arrow = Span(pointer(way), "tag")
        yield at, [arrow, *mark.text] if way[0] < 0 else [*mark.text, arrow], land


def _position(layout: Layout, traveller: Traveller) -> Point:
    (x, y), (to_x, to_y) = layout.centre(traveller.origin), layout.centre(traveller.target)
    if layout.wraps(traveller.origin, traveller.target):
        to_x += layout.width if to_x < x else -layout.width
    return (x + (to_x - x) * traveller.share) % layout.width, y + (to_y - y) * traveller.share


def _edge_towards(point: Point, window: Window) -> tuple[Point, Point]:
    """Return where a line from the window's middle to `point` leaves it, and its direction."""
    x, y = window.left + window.width / 2, window.top + window.height / 2
    across, down = point[0] - x, point[1] - y
    beyond = max(abs(across) / window.width, abs(down) / window.height) * 2
    return (x + across / beyond, y + down / beyond), (across, 2 * down)
