"""Where everything on a board goes, at one size: land, labels, sea routes and crossings."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist, sqrt

from whomp.core.board.model import Board, Point
from whomp.tui.atlas import raster
from whomp.tui.atlas.raster import SEA

Cell = tuple[int, int]
Pair = tuple[int, int]  # two territories, the lower first
BRIDGE = -2  # a pixel of a route too short for dots
SHADES = 4
MAX_WIDTH, MAX_HEIGHT = 400, 150  # of the pane, whatever the terminal claims
NARROW_LABEL, WIDE_LABEL = 5, 8
_BRAILLE = ((1, 8), (2, 16), (4, 32), (64, 128))  # the bit of each dot, by row and column
_MOST_STRETCH = 1.25


class _Crowded(Exception):
    """The labels do not fit."""


@lru_cache(maxsize=4)
def lay_out(board: Board, width: int, height: int, depth: int, labelled: bool = True) -> "Layout":
    """The board in a pane of this size, with `depth` pixels to a cell. It may need to scroll."""
    width, height = max(20, min(width, MAX_WIDTH)), max(6, min(height, MAX_HEIGHT))
    _, _, across, down = raster.bounds(board)
    aspect = min(max(across / down * 2, 0.5), 16)  # in cells
    outlined = raster.has_outlines(board)
    stretch = _MOST_STRETCH if outlined else 2.0
    width = max(20, min(width, round(height * aspect * stretch)))
    height = max(6, min(height, round(width / aspect * stretch)))
    if not labelled:
        return Layout(board, width, height, depth, 0, outlined)
    needed = board.size * (30 if outlined else 34)
    if width * height < needed:
        width = max(width, round(sqrt(needed * aspect)))
        height = max(height, ceil(needed / width))
    for attempt in range(100):
        roomy = width * height >= board.size * (68 if outlined else 80) and not attempt
        try:
            # Outlines that leave no room for labels even when enlarged are given up.
            label = WIDE_LABEL if roomy else NARROW_LABEL
            return Layout(board, width, height, depth, label, outlined and attempt < 5)
        except _Crowded:
            if not roomy:
                width, height = ceil(width * 1.15), ceil(height * 1.15)
    raise AssertionError("a canvas this large has room for any labels")


class Layout:
    def __init__(
        self, board: Board, width: int, height: int, depth: int, label: int, outlined: bool
    ) -> None:
        self.board, self.width, self.height, self.depth = board, width, height, depth
        self.label_width = label
        self.pixels = [[SEA] * width for _ in range(height * depth)]
        self.labels: list[Cell] = []  # the top left of each territory's two-row label box
        self.label_at: dict[Cell, int] = {}
        self.dots: dict[Cell, int] = {}  # braille bits
        self.routes: dict[Pair, list[Cell]] = {}
        self._outlined = outlined
        self._points = self._draw_land()
        if label:
            self._place_labels()
        self.contacts = self._erase_false_contacts()
        self._areas = self._cells_of_each()
        for pair in sorted(board.borders - self.contacts.keys()):
            self._draw_route(pair)
        self.shades = self._shade()
        self._crossings: dict[Pair, Cell] = {}

    def _to_pixels(self, point: Point) -> Point:
        left, top, across, down = self._bounds
        x, y = (point[0] - left) / across, (point[1] - top) / down
        return x * self.width, y * self.height * self.depth

    def _draw_land(self) -> list[Point]:
        board, depth = self.board, self.depth
        self._bounds = raster.bounds(board)
        points = [self._to_pixels(centre) for centre in raster.centres(board)]
        if self._outlined:
            for land, territory in enumerate(board.data.territories):
                raster.fill_outline(
                    self.pixels, list(map(self._to_pixels, territory.outline)), land
                )
            return points
        size = self.width, self.height * depth
        gap = (self.label_width + 1.6, 3.1 * depth) if self.label_width else (2.0, 1.0 * depth)
        margin = max(gap[0] * 0.7, self.width / 22), max(gap[1] * 0.6, size[1] / 14)
        points = [
            (
                margin[0] + x * (1 - 2 * margin[0] / size[0]),
                margin[1] + y * (1 - 2 * margin[1] / size[1]),
            )
            for x, y in points
        ]
        points = raster.spread_out(points, gap, size)
        raster.grow(self.pixels, board, points, 2 / depth, gap[0] * 0.7)
        return points

    def _cells_of_each(self) -> list[list[Cell]]:
        areas: list[dict[Cell, None]] = [{} for _ in range(self.board.size)]
        for row, pixels in enumerate(self.pixels):
            for column, land in enumerate(pixels):
                if land >= 0:
                    areas[land][column, row // self.depth] = None
        return [list(area) for area in areas]

    def _adjoin(self, a: int, b: int) -> bool:
        return (min(a, b), max(a, b)) in self.board.borders

    def _place_labels(self) -> None:
        areas, width, depth = self._cells_of_each(), self.label_width, self.depth
        self.labels = [(0, 0)] * self.board.size
        for land in sorted(range(self.board.size), key=lambda land: len(areas[land])):
            cx, cy = self._points[land][0], self._points[land][1] / depth
            if self._outlined and areas[land]:
                cx = sum(x + 0.5 for x, _ in areas[land]) / len(areas[land])
                cy = sum(y + 0.5 for _, y in areas[land]) / len(areas[land])
            left, top, spots = round(cx - width / 2), round(cy - 1), []
            for y in range(max(0, top - 2), min(self.height - 2, top + 2) + 1):
                rows = self.pixels[y * depth : (y + 2) * depth]
                for x in range(max(0, left - 4), min(self.width - width, left + 4) + 1):
                    box = [pixel for row in rows for pixel in row[x : x + width]]
                    foreign = 2 * (len(box) - box.count(land)) - box.count(SEA)
                    offset = dist((x + width / 2, 2 * y + 2), (cx, 2 * cy))
                    spots.append((foreign / depth + offset * 0.4, x, y))
            spot = next(((x, y) for _, x, y in sorted(spots) if self._is_free(land, x, y)), None)
            if spot is None:
                raise _Crowded
            x, y = self.labels[land] = spot
            self.label_at.update({(x + dx, y + dy): land for dx in range(width) for dy in (0, 1)})
            for row in self.pixels[y * depth : (y + 2) * depth]:
                row[x : x + width] = [land] * width

    def _is_free(self, land: int, left: int, top: int) -> bool:
        """Labels keep a column apart, and only neighbours' labels may touch from above."""
        for y in range(top - 1, top + 3):
            for x in range(left - 1, left + self.label_width + 1):
                other = self.label_at.get((x, y))
                if other is not None and (top <= y <= top + 1 or not self._adjoin(land, other)):
                    return False
        return True

    def _touching(self, steps: tuple[Cell, ...]) -> Iterator[tuple[int, int, int, int]]:
        pixels = self.pixels
        for dx, dy in steps:
            for y in range(len(pixels) - dy):
                here, there = pixels[y], pixels[y + dy]
                for x in range(max(0, -dx), self.width - max(0, dx)):
                    if 0 <= here[x] != there[x + dx] >= 0:
                        yield x, y, x + dx, y + dy

    def _erase_false_contacts(self) -> dict[Pair, list[Cell]]:
        pixels, depth = self.pixels, self.depth
        for x, y, other_x, other_y in self._touching(((1, 0), (0, 1), (1, 1), (-1, 1))):
            if not self._adjoin(pixels[y][x], pixels[other_y][other_x]):
                if (other_x, other_y // depth) in self.label_at:
                    pixels[y][x] = SEA
                else:
                    pixels[other_y][other_x] = SEA
        contacts: dict[Pair, list[Cell]] = defaultdict(list)
        for x, y, other_x, other_y in self._touching(((1, 0), (0, 1))):
            a, b = sorted((pixels[y][x], pixels[other_y][other_x]))
            contacts[a, b] += [(x, y // depth), (other_x, other_y // depth)]
        return dict(contacts)

    def centre(self, land: int) -> Point:
        """In cells."""
        if self.labels:
            return self.labels[land][0] + self.label_width / 2, self.labels[land][1] + 1
        return self._points[land][0], self._points[land][1] / self.depth

    def _is_sea(self, cell: Cell) -> bool:
        rows = self.pixels[cell[1] * self.depth : (cell[1] + 1) * self.depth]
        return all(row[cell[0]] == SEA for row in rows)

    def _wraps(self, pair: Pair) -> bool:
        west, east = sorted(self.centre(land)[0] for land in pair)
        return west < self.width * 0.15 and east > self.width * 0.85

    def _route_paths(self, pair: Pair) -> list[list[Point]]:
        """In cells: as the map gives them, round the edge of the world, or coast to coast."""
        names = {self.board.names[land] for land in pair}
        for route in self.board.data.sea_routes if self._outlined else ():
            if set(route.between) == names:
                paths = [list(map(self._to_pixels, path)) for path in route.paths]
                return [[(x, y / self.depth) for x, y in path] for path in paths]
        west, east = sorted(map(self.centre, pair))
        if self._wraps(pair):
            return [[west, (0, west[1])], [east, (self.width, east[1])]]
        return [self._shortest_way(pair)]

    def _shortest_way(self, pair: Pair) -> list[Point]:
        ends = list(map(self.centre, pair))
        for side in (0, 1, 0):
            tx, ty = ends[1 - side]
            cells = [(x + 0.5, y + 0.5) for x, y in self._areas[pair[side]]] or [ends[side]]
            ends[side] = min(cells, key=lambda c: (c[0] - tx) ** 2 + 4 * (c[1] - ty) ** 2)
        return ends

    def _trace(self, paths: list[list[Point]]) -> list[Point]:
        points = []
        for start, stop in (leg for path in paths for leg in pairwise(path)):
            dx, dy = stop[0] - start[0], stop[1] - start[1]
            count = min(1000, max(1, ceil(max(abs(dx) * 2, abs(dy) * 4))))
            points += [
                (start[0] + dx * n / count, start[1] + dy * n / count) for n in range(count + 1)
            ]
        return [(x, y) for x, y in points if 0 <= x < self.width and 0 <= y < self.height]

    def _draw_route(self, pair: Pair) -> None:
        def land_at(x: float, y: float) -> int:
            return self.pixels[int(y * self.depth)][int(x)]

        def in_the_open(x: float, y: float) -> bool:
            cell = int(x), int(y)
            # A route round the edge of the world may have only its own two lands to be seen on.
            crosses = land_at(x, y) >= 0 and (land_at(x, y) not in pair or wraps)
            return cell not in self.label_at and (
                self._is_sea(cell) or (crosses and not self._outlined)
            )

        points, wraps = self._trace(self._route_paths(pair)), self._wraps(pair)
        dotted = [point for point in points if in_the_open(*point)]
        if not dotted and self.labels:  # a small preview may go without
            gap = [point for point in points if land_at(*point) in (SEA, BRIDGE)]
            for x, y in gap:
                self.pixels[int(y * self.depth)][int(x)] = BRIDGE
            if gap:
                self.routes[pair] = list(dict.fromkeys((int(x), int(y)) for x, y in gap))
                return
            direct = self._trace([list(map(self.centre, pair))])
            dotted = [(x, y) for x, y in direct if (int(x), int(y)) not in self.label_at]
        for x, y in dotted:
            cell = int(x), int(y)
            self.dots[cell] = self.dots.get(cell, 0) | _BRAILLE[int(y % 1 * 4)][int(x % 1 * 2)]
        self.routes[pair] = list(dict.fromkeys((int(x), int(y)) for x, y in dotted))

    def _shade(self) -> list[int]:
        """Colour the touching territories differently, the most constrained first."""
        touching: list[list[int]] = [[] for _ in range(self.board.size)]
        for a, b in self.contacts:
            touching[a].append(b)
            touching[b].append(a)
        shades = [-1] * self.board.size
        used: list[set[int]] = [set() for _ in shades]
        waiting = set(range(self.board.size))
        while waiting:
            land = max(waiting, key=lambda land: (len(used[land]), len(touching[land])))
            waiting.remove(land)
            around = [shades[other] for other in touching[land]]
            shades[land] = min(range(SHADES), key=around.count)
            for other in touching[land]:
                used[other].add(shades[land])
        return shades

    def box(self, land: int) -> tuple[int, int, int, int]:
        """Left, top, right and bottom of the cells that show a territory."""
        xs, ys = zip(*(self._areas[land] or [(0, 0)]), strict=True)
        return min(xs), min(ys), max(xs) + 1, max(ys) + 1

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
        """Where to draw an arrow between two neighbours, and which way it points."""
        pair = min(origin, target), max(origin, target)
        cells = self.contacts.get(pair) or self.routes.get(pair)
        if not cells:
            return None
        (ax, ay), (bx, by) = self.centre(origin), self.centre(target)
        if pair not in self._crossings:
            near = [(x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            free = [c for c in cells if c not in self.label_at] or [
                (x, y) for x, y in near if (x, y) not in self.label_at
            ]
            middle = (ax + bx) / 2 - 0.5, ay + by - 1
            self._crossings[pair] = min(free or cells, key=lambda c: dist((c[0], 2 * c[1]), middle))
        way = (ax - bx, 0.0) if self._wraps(pair) else (bx - ax, 2 * (by - ay))
        return self._crossings[pair], way
