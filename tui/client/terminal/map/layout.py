"""Where everything on a board goes, at one size: land, labels, sea routes and crossings."""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain, compress, count, pairwise
from math import ceil, dist, inf
from operator import ne

from whomp.core.board.model import Board, Point
from whomp.tui.client.geometry.points import wraps
from whomp.tui.client.geometry.steering import Steering
from whomp.tui.client.terminal.map.drawings import Drawing, drawings, to_pixels
from whomp.tui.client.terminal.map.raster import SEA

Cell = tuple[int, int]
Pair = tuple[int, int]  # two territories, the lower first
BRIDGE = -2  # a pixel of a route too short for dots
MAX_WIDTH, MAX_HEIGHT = 400, 150  # of the pane, whatever the terminal claims
BRAILLE = ((1, 8), (2, 16), (4, 32), (64, 128))  # the bit of each dot, by row and column
_MOST_DOTS = 50_000  # in all routes; a route that is longer than its share shows only its ends
_MOST_ROUTES = 2000  # beyond this they would only be a blur, so each is a dot at either end


class _Crowded(Exception):
    """The labels do not fit."""


@lru_cache(maxsize=4)
def lay_out(board: Board, width: int, height: int, depth: int, labelled: bool = True) -> "Layout":
    """Lay a board out for a pane, with `depth` pixel rows to a cell. It may need to scroll."""
    pane = max(20, min(width, MAX_WIDTH)), max(6, min(height, MAX_HEIGHT))
    for drawing in drawings(board, pane, depth, labelled):
        with contextlib.suppress(_Crowded):
            return Layout(board, drawing, depth)
    raise AssertionError("the last drawing has a slot for every label")


def _row_ends(area: list[Cell]) -> dict[int, tuple[int, int]]:
    """For each row of an area, its first and last column."""
    ends: dict[int, tuple[int, int]] = {}
    for x, y in area:
        first, last = ends.get(y, (x, x))
        ends[y] = min(first, x), max(last, x)
    return ends


def _onto(area: list[Cell], point: Point) -> Point:
    """Return `point` if it lies in `area`, or else the middle of the nearest cell that does."""
    if (int(point[0]), int(point[1])) in area:
        return point
    x, y = min(area, key=lambda cell: dist((cell[0], 2 * cell[1]), (point[0], 2 * point[1])))
    return x + 0.5, y + 0.5


class Layout:
    def __init__(self, board: Board, drawing: Drawing, depth: int) -> None:
        self.board, self.depth = board, depth
        self.width, self.height = drawing.width, drawing.height
        self.label_width, self.pixels = drawing.label_width, drawing.pixels
        self.labels: list[Cell] = []  # the top left of each territory's two-row label box
        self.label_at: dict[Cell, int] = {}
        self.routes: dict[Pair, dict[Cell, int]] = {}  # the braille bits of each cell, in order
        self._outlined, self._points = drawing.outlined, drawing.points
        if self.label_width:
            self._place_labels(drawing.on_grid)
        self.contacts = self._erase_false_contacts()
        self.areas = self._cells_of_each()
        self._row_ends = list(map(_row_ends, self.areas))
        self._draw_routes(sorted(board.borders - self.contacts.keys()))
        self._crossings: dict[Pair, Cell] = {}

    def _cells_of_each(self) -> list[list[Cell]]:
        areas: list[dict[Cell, None]] = [{} for _ in range(self.board.size)]
        for row, pixels in enumerate(self.pixels):
            for column, land in enumerate(pixels):
                if land >= 0:
                    areas[land][column, row // self.depth] = None
        return [list(area) for area in areas]

    def _adjoin(self, a: int, b: int) -> bool:
        return (min(a, b), max(a, b)) in self.board.borders

    def _place_labels(self, on_centres: bool) -> None:
        width, depth = self.label_width, self.depth
        areas = self._cells_of_each() if self._outlined else []
        sizes = list(map(len, areas)) or Counter(chain.from_iterable(self.pixels))
        self.labels = [(0, 0)] * self.board.size
        for land in sorted(range(self.board.size), key=sizes.__getitem__):
            cx, cy = self._points[land][0], self._points[land][1] / depth
            if self._outlined and areas[land]:
                cx, cy = _onto(areas[land], (cx, cy))
            if on_centres:
                x, y = int(cx - width / 2), int(cy - 1)
            else:
                x, y = self._best_spot(land, cx, cy)
            self.labels[land] = x, y
            self.label_at.update({(x + dx, y + dy): land for dx in range(width) for dy in (0, 1)})
            for row in self.pixels[y * depth : (y + 2) * depth]:
                row[x : x + width] = [land] * width

    def _best_spot(self, land: int, cx: float, cy: float) -> Cell:
        """Return a free place for a label near this point, as far as possible on its own land."""
        width, depth = self.label_width, self.depth
        left, top = round(cx - width / 2), round(cy - 1)
        spots = sorted(
            (0.4 * dist((x + width / 2, 2 * y + 2), (cx, 2 * cy)), x, y)
            for y in range(max(0, top - 2), min(self.height - 2, top + 2) + 1)
            for x in range(max(0, left - 4), min(self.width - width, left + 4) + 1)
        )
        best = inf, 0, 0
        for offset, x, y in spots:
            if offset > best[0]:
                break
            rows = self.pixels[y * depth : (y + 2) * depth]
            box = [pixel for row in rows for pixel in row[x : x + width]]
            foreign = 2 * (len(box) - box.count(land)) - box.count(SEA)
            if (spot := (foreign / depth + offset, x, y)) < best and self._is_free(land, x, y):
                best = spot
        if best[0] == inf:
            raise _Crowded
        return best[1], best[2]

    def _is_free(self, land: int, left: int, top: int) -> bool:
        """Whether a label fits here: a column from all others, and a row from non-neighbours'."""
        for y in range(top - 1, top + 3):
            for x in range(left - 1, left + self.label_width + 1):
                other = self.label_at.get((x, y))
                if other is not None and (top <= y <= top + 1 or not self._adjoin(land, other)):
                    return False
        return True

    def touching(self, steps: tuple[Cell, ...]) -> Iterator[tuple[int, int, int, int]]:
        """Yield (x, y, other x, other y) for pixels of two territories one of `steps` apart."""
        pixels = self.pixels
        for dx, dy in steps:
            for y in range(len(pixels) - dy):
                here, there = pixels[y], pixels[y + dy]
                first = max(0, -dx)
                differs = map(ne, here[first:], there[first + dx :])
                for x in compress(count(first), differs):
                    if here[x] >= 0 and there[x + dx] >= 0:
                        yield x, y, x + dx, y + dy

    def _erase_false_contacts(self) -> dict[Pair, list[Cell]]:
        pixels, depth = self.pixels, self.depth
        for x, y, other_x, other_y in self.touching(((1, 0), (0, 1), (1, 1), (-1, 1))):
            if not self._adjoin(pixels[y][x], pixels[other_y][other_x]):
                if (other_x, other_y // depth) in self.label_at:
                    pixels[y][x] = SEA
                else:
                    pixels[other_y][other_x] = SEA
        contacts: dict[Pair, list[Cell]] = defaultdict(list)
        for x, y, other_x, other_y in self.touching(((1, 0), (0, 1))):
            a, b = sorted((pixels[y][x], pixels[other_y][other_x]))
            contacts[a, b] += [(x, y // depth), (other_x, other_y // depth)]
        return dict(contacts)

    def centre(self, land: int) -> Point:
        """Return the middle of a territory's label, or its centre if there are none, in cells."""
        if self.labels:
            return self.labels[land][0] + self.label_width / 2, self.labels[land][1] + 1
        return self._points[land][0], self._points[land][1] / self.depth

    def _is_sea(self, cell: Cell) -> bool:
        rows = self.pixels[cell[1] * self.depth : (cell[1] + 1) * self.depth]
        return all(row[cell[0]] == SEA for row in rows)

    def wraps(self, *pair: int) -> bool:
        return wraps(self.centre(pair[0]), self.centre(pair[1]), self.width)

    @cached_property
    def steering(self) -> Steering:
        centres = [(x, 2 * y) for x, y in map(self.centre, range(self.board.size))]
        return Steering(self.board, centres, self.width)  # a cell is twice as tall as wide

    def _draw_routes(self, pairs: list[Pair]) -> None:
        given: dict[Pair, list[list[Point]]] = {}
        if self._outlined:
            for route in reversed(self.board.data.sea_routes):
                a, b = sorted(self.board.index[name] for name in route.between)
                shown, size = self._outlined, (self.width, self.height)
                given[a, b] = [[to_pixels(at, shown, size) for at in path] for path in route.paths]
        if len(pairs) > _MOST_ROUTES:
            for pair in pairs if self.labels else ():
                self._dot_route(pair, self._beside_labels(pair))
            return
        for pair in pairs:
            paths = given.get(pair) or self._own_paths(pair)
            self._draw_route(pair, paths, _MOST_DOTS // len(pairs))

    def _own_paths(self, pair: Pair) -> list[list[Point]]:
        """Make up a route's paths, in cells: round the edge of the world, or coast to coast."""
        west, east = sorted(map(self.centre, pair))
        if self.wraps(*pair):
            return [[west, (0, west[1])], [(self.width, east[1]), east]]
        ends = list(map(self.centre, pair))
        for side in (0, 1, 0):
            ends[side] = self._nearest_cell(pair[side], ends[1 - side]) or ends[side]
        return [ends]

    def _nearest_cell(self, land: int, point: Point) -> Point | None:
        """The middle of the cell of `land` that is nearest to `point`."""
        tx, ty = point[0] - 0.5, point[1] - 0.5
        rows = self._row_ends[land]
        nearest = [(min(max(round(tx), first), last), y) for y, (first, last) in rows.items()]
        if not nearest:
            return None
        x, y = min(nearest, key=lambda cell: (cell[0] - tx) ** 2 + 4 * (cell[1] - ty) ** 2)
        return x + 0.5, y + 0.5

    def _trace(self, paths: list[list[Point]], most: int) -> list[Point]:
        """Return points along `paths`, a dot apart. If there are over `most`, omit the middle."""
        legs = [leg for path in paths for leg in pairwise(path)]
        counts = [max(1, ceil(max(abs(b[0] - a[0]) * 2, abs(b[1] - a[1]) * 4))) for a, b in legs]
        points, done, total = [], 0, sum(counts)
        for ((x, y), stop), dots in zip(legs, counts, strict=True):
            dx, dy = stop[0] - x, stop[1] - y
            head = range(min(dots + 1, most // 2 - done))
            tail = range(max(len(head), total - most // 2 - done), dots + 1)
            points += [(x + dx * n / dots, y + dy * n / dots) for n in (*head, *tail)]
            done += dots
        return [(x, y) for x, y in points if 0 <= x < self.width and 0 <= y < self.height]

    def _draw_route(self, pair: Pair, paths: list[list[Point]], most: int) -> None:
        def land_at(x: float, y: float) -> int:
            return self.pixels[int(y * self.depth)][int(x)]

        def in_the_open(x: float, y: float) -> bool:
            cell = int(x), int(y)
            # A route round the edge of the world may have only its own two lands to be seen on.
            crosses = land_at(x, y) >= 0 and (land_at(x, y) not in pair or wraps)
            is_open = self._is_sea(cell) or (crosses and not self._outlined)
            return cell not in self.label_at and (is_open)

        points, wraps = self._trace(paths, most), self.wraps(*pair)
        dotted = [point for point in points if in_the_open(*point)]
        if not dotted and self.labels:  # a small preview may go without
            gap = [point for point in points if land_at(*point) in (SEA, BRIDGE)]
            for x, y in gap:
                self.pixels[int(y * self.depth)][int(x)] = BRIDGE
            if gap:
                self.routes[pair] = {(int(x), int(y)): 0 for x, y in gap}
                return
            direct = self._trace([list(map(self.centre, pair))], most)
            showing = [(x, y) for x, y in direct if (int(x), int(y)) not in self.label_at]
            dotted = showing or self._beside_labels(pair)
        self._dot_route(pair, dotted)

    def _dot_route(self, pair: Pair, dotted: list[Point]) -> None:
        dots = self.routes[pair] = {}
        for x, y in dotted:
            cell = int(x), int(y)
            dots[cell] = dots.get(cell, 0) | BRAILLE[int(y % 1 * 4)][int(x % 1 * 2)]

    def _beside_labels(self, pair: Pair) -> list[Point]:
        """Return a point next to each of the two labels, where no other label can be."""
        aside, ends = self.label_width / 2 + 0.5, map(self.centre, pair)
        return [(x + aside if x + aside < self.width else x - aside, y) for x, y in ends]

    def room(self, land: int, row: int) -> tuple[int, int]:
        """The first column and the width that a row of a label may take."""
        left, top = self.labels[land]
        rows = self.pixels[(top + row) * self.depth : (top + row + 1) * self.depth]
        right = left + self.label_width

        def own(x: int) -> bool:
            return 0 <= x < self.width and all(pixels[x] == land for pixels in rows)

        while own(left - 1) and own(left - 2):
            left -= 1
        while own(right) and own(right + 1):
            right += 1
        return left, right - left

    def land_at(self, x: int, y: int) -> int | None:
        if not (0 <= x < self.width and 0 <= y < self.height):
            return None
        land = max(row[x] for row in self.pixels[y * self.depth : (y + 1) * self.depth])
        return land if land >= 0 else None

    def crossing(self, origin: int, target: int) -> tuple[Cell, Point] | None:
        """Return the cell and the direction for an arrow between two neighbours, or None."""
        pair = min(origin, target), max(origin, target)
        cells = self.contacts.get(pair) or list(self.routes.get(pair, ()))
        if not cells:
            return None
        (ax, ay), (bx, by) = self.centre(origin), self.centre(target)
        if pair not in self._crossings:
            near = ((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1))
            free = [c for c in cells if c not in self.label_at] or [
                (x, y) for x, y in near if (x, y) not in self.label_at
            ]
            middle = (ax + bx) / 2 - 0.5, ay + by - 1
            self._crossings[pair] = min(free or cells, key=lambda c: dist((c[0], 2 * c[1]), middle))
        way = (ax - bx, 0.0) if self.wraps(*pair) else (bx - ax, 2 * (by - ay))
        return self._crossings[pair], way
