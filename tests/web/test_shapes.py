"""The page's map: what is drawn is what is legal, whatever a map's author gave."""

from itertools import product

import pytest
import shapely

from tests.support.boards import check_shapes
from tests.support.shapes import BORDERS, PLACES, shaped_board
from whomp.core.board.files import BUILT_IN, builtin_map
from whomp.tui.client.web.drawing import Drawing


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_map_has_its_outlines_and_every_border(name):
    board = builtin_map(name)
    check_shapes(shapes := Drawing(board).shapes)
    areas = [shapely.Polygon(land.outline).area for land in board.data.territories]
    scales = [land.area / area for land, area in zip(shapes.lands, areas, strict=True)]
    assert min(scales) > 0.8 * max(scales)


@pytest.mark.parametrize(("borders", "places"), list(product(BORDERS, PLACES)))
def test_an_awkward_map_gets_cells_with_every_border(borders, places):
    drawing = Drawing(shaped_board(40, borders, places))
    check_shapes(drawing.shapes)
    assert drawing.canvas.count('class="label"') == 40
