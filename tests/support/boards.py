"""Maps written for the tests."""

from itertools import combinations, pairwise
from math import dist
from random import Random

import shapely

from whomp.tui.client.geometry.steering import DIRECTIONS

DOMINATION = """\
; Two small islands
name Twin Isles

[files]
pic twin.png

[continents]
West_Isle 2 green
Île_Est 3 #ff0000

[countries]
1 North_Cape 1 10 10
2 Mid_Vale 1 15 40
3 South_Bay 1 10 70
4 Crêt 2 80 10
5 Fjord 2 85 40
6 Lagoon 2 80 70

[borders]
1 2 4
2 1 3
3 2 6
4 1 5
5 4 6
6 5 3
"""

CONQUEST = """\
[Map]
author=Whomp

[Continents]
West Isle=2
Île Est=3

[Territories]
North Cape,10,10,West Isle,Mid Vale,Crêt
Mid Vale,15,40,West Isle,North Cape,South Bay
South Bay,10,70,West Isle,Mid Vale,Lagoon
Crêt,80,10,Île Est,North Cape,Fjord
Fjord,85,40,Île Est,Crêt,Lagoon
Lagoon,80,70,Île Est,Fjord,South Bay
"""


def grid_map(columns, rows, name="Field {}".format, seed=0):
    """A Conquest map of jittered squares, each bordering the four around it."""
    rng, lines = Random(seed), ["[Continents]", "Left=2", "Right=2", "[Territories]"]
    for y in range(rows):
        for x in range(columns):
            around = [(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]
            names = [name(b * columns + a) for a, b in around if 0 <= a < columns and 0 <= b < rows]
            centre = f"{x * 40 + rng.randrange(20)},{y * 30 + rng.randrange(15)}"
            side = "Left" if x < columns / 2 else "Right"
            lines.append(",".join([name(y * columns + x), centre, side, *names]))
    return "\n".join(lines)


def check_layout(layout):
    board, pixels, touching = layout.board, layout.pixels, set()
    for row, below in zip(pixels, [*pixels[1:], pixels[-1]], strict=True):
        for pair in (*pairwise(row), *zip(row, below, strict=True)):
            if min(pair) >= 0 and pair[0] != pair[1]:
                touching.add((min(pair), max(pair)))
    assert touching <= board.borders, "a false border"
    labelled = set(layout.label_at)
    routes = {pair for pair, cells in layout.routes.items() if set(cells) - labelled}
    assert touching | routes == board.borders, "a missing border"
    assert [layout.land_at(*corner) for corner in layout.labels] == list(range(board.size))


def check_steering(layout):
    """The arrows lead from the first territory to every other, and back."""
    steering, lands = layout.steering, range(layout.board.size)
    links = {(land, steering.step(land, key)) for land in lands for key in DIRECTIONS}
    for pairs in (links, {(b, a) for a, b in links}):
        reached = {0}
        while more := {b for a, b in pairs if a in reached} - reached:
            reached |= more
        assert reached == set(lands)


def check_shapes(shapes):
    """Each label lies on its land, and each border is a contact or a route. No other is either."""
    lands, borders = shapes.lands, shapes.board.borders
    for land, (x, y) in zip(lands, shapes.labels, strict=True):
        assert (
            land.distance(shapely.Point(x, y)) < 1
            and 0 < x < shapes.size[0]
            and 0 < y < shapes.size[1]
        )
    near = shapely.STRtree(lands).query(lands, "dwithin", distance=3).T.tolist()
    touching = {(a, b) for a, b in near if a < b}
    assert touching | set(shapes.routes) == borders and all(shapes.routes.values())
    assert min(dist(*pair) for pair in combinations(shapes.labels, 2)) > 25
