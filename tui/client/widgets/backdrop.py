"""The world behind the menu."""

from whomp.core.board.files import builtin_map
from whomp.tui.client.look.look import Look
from whomp.tui.client.map.picture import Picture, Tile
from whomp.tui.client.widgets.map_pane import MapPane


def backdrop(look: Look) -> MapPane:
    """Return an unlabelled map of the world, with each continent in a player's colour."""
    board, pane = builtin_map(), MapPane(look, labelled=False)
    continents = list(board.continents)
    tiles = [Tile(continents.index(land.continent)) for land in board.data.territories]
    pane.show(Picture(board, tiles))
    return pane
