"""A whole map printed to standard output, with no app around it."""

import os

from msgspec.structs import replace
from rich.console import Console
from rich.segment import Segment, Segments

from whomp.core.board.model import Board
from whomp.saves.settings import Settings
from whomp.tui.client.games.picture import Picture
from whomp.tui.client.terminal.look.look import Look
from whomp.tui.client.terminal.map.layout import lay_out
from whomp.tui.client.terminal.map.overlays import Window
from whomp.tui.client.terminal.map.painter import Painter

_WIDEST, _LEAST_ROWS, _ROWS_FOR_TEXT = 120, 16, 20


def print_map(board: Board, settings: Settings) -> None:
    console = Console()
    look = Look(settings if console.is_terminal else replace(settings, colours="none"), os.environ)
    pane = min(console.width, _WIDEST), max(_LEAST_ROWS, console.height - _ROWS_FOR_TEXT)
    layout = lay_out(board, *pane, 2 if look.half_blocks else 1, labelled=False)
    painter = Painter(layout, look)
    picture = Picture.of_continents(board)
    if look.colours == "none":  # only lit land has a pattern, which tells it from the sea
        picture = Picture(board, [tile._replace(light="target") for tile in picture.tiles])
    painter.update(picture, Window(0, 0, layout.width, layout.height))
    for y in range(layout.height):
        console.print(Segments([*painter.row(y, 0, layout.width), Segment.line()]), end="")
