"""Any accepted map can be drawn, on a canvas of bounded size, with its neighbours together."""

from math import dist
from statistics import fmean

import pytest

from tests.support.boards import check_layout, check_steering
from tests.support.shapes import BORDERS, PLACES, shaped_board
from whomp.tui.client.terminal.map.drawings import drawings
from whomp.tui.client.terminal.map.layout import Layout, lay_out


def drawn(board):
    layout = lay_out(board, 80, 19, 2)
    check_layout(layout)
    check_steering(layout)
    assert layout.width * layout.height <= max(80 * 19, 150 * board.size)
    return [(x, 2 * y) for x, y in map(layout.centre, range(board.size))]


def border_length(board, centres):
    """The mean distance between neighbours, over that between any two: 1 if placed at random."""
    anywhere = fmean(dist(a, b) for a in centres for b in centres[::7])
    return fmean(dist(centres[a], centres[b]) for a, b in board.borders) / anywhere


@pytest.mark.parametrize("places", PLACES)
def test_neighbours_lie_together_whatever_the_centres_say(places):
    board = shaped_board(150, "grid", places)
    assert border_length(board, drawn(board)) < 0.2


@pytest.mark.parametrize("borders", BORDERS)
@pytest.mark.parametrize("size", [4, 6, 150])
def test_any_borders_can_be_drawn_without_centres(borders, size):
    board = shaped_board(size, borders, "missing")
    length = border_length(board, drawn(board))
    assert length < 0.3 or size < 150 or borders in ("star", "tangle")
    assert len(lay_out(board, 30, 8, 2, False).pixels) <= 16  # a preview never scrolls


@pytest.mark.parametrize("borders", ["grid", "tangle"])
def test_a_thousand_territories_at_one_point(borders):
    board = shaped_board(1000, borders, "at the origin")
    length = border_length(board, drawn(board))
    assert length < 0.1 or borders == "tangle"


def test_the_last_way_to_draw_has_a_slot_for_every_label():
    board = shaped_board(800, "star", "ever closer")
    *_, last = drawings(board, (80, 19), 2, labelled=True)
    layout = Layout(board, last, 2)
    check_layout(layout)
    check_steering(layout)
    assert len({round(layout.centre(land)[0]) for land in range(board.size)}) < 90


@pytest.mark.parametrize("places", ["one far off", "some missing"])
def test_a_few_bad_centres_leave_the_others_where_their_author_put_them(places):
    whole, mended = (drawn(shaped_board(50, "grid", given)) for given in ("in place", places))
    assert max(map(dist, whole, mended)) < 12
