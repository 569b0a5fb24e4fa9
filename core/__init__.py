"""The rules of both games. The names exported here are public: see docs/api.md."""

from whomp.core.board.files import read_map
from whomp.core.errors import (
    IllegalAction,
    MapError,
    NotationError,
    SetupError,
    WhompError,
)
from whomp.core.game import CHANCE, NOBODY, View
from whomp.core.registry import new_game
from whomp.core.table import Table

__all__ = [
    "CHANCE",
    "NOBODY",
    "IllegalAction",
    "MapError",
    "NotationError",
    "SetupError",
    "Table",
    "View",
    "WhompError",
    "new_game",
    "read_map",
]
