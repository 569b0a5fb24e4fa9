"""The dots that draw a border between two territories of one colour."""

from collections import defaultdict
from typing import NamedTuple

from whomp.tui.client.terminal.map.layout import BRAILLE, Cell, Layout


class Seam(NamedTuple):
    lands: tuple[int, int]
    dots: int  # braille bits
    stands_in_for: Cell | None  # if given, it is drawn only while a label covers that cell


def find_seams(layout: Layout) -> dict[Cell, list[Seam]]:
    """Return the seams in each cell, for a layout with two pixel rows to a cell.

    A border runs along a cell's right or lower side.
    """
    seams: dict[Cell, list[Seam]] = defaultdict(list)
    for x, y, other_x, other_y in layout.touching(((1, 0), (0, 1))):
        lands = layout.pixels[y][x], layout.pixels[other_y][other_x]
        cell, other = (x, y // 2), (other_x, other_y // 2)
        if y == other_y:
            upper, lower = BRAILLE[y % 2 * 2 : y % 2 * 2 + 2]
            dots, spare = upper[1] | lower[1], upper[0] | lower[0]
        else:
            dots, spare = sum(BRAILLE[y % 2 * 2 + 1]), sum(BRAILLE[0])
        seams[cell].append(Seam(lands, dots, None))
        if other != cell:
            seams[other].append(Seam(lands, spare, cell))
    return dict(seams)
