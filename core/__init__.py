"""The rules of both games. The names exported here are public: see docs/api.md."""

from whomp.core.board.files import builtin_map, builtin_maps, read_map
from whomp.core.board.model import Board
from whomp.core.errors import (
    IllegalAction,
    MapError,
    NotationError,
    SetupError,
    WhompError,
)
from whomp.core.game import CHANCE, NOBODY, Action, Game, State, View
from whomp.core.registry import new_game
from whomp.core.table import Table

__all__ = [
    "CHANCE",
    "NOBODY",
    "Action",
    "Board",
    "Game",
    "IllegalAction",
    "MapError",
    "NotationError",
    "SetupError",
    "State",
    "Table",
    "View",
    "WhompError",
    "builtin_map",
    "builtin_maps",
    "new_game",
    "read_map",
]
