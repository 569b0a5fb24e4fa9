"""The games by name, and a game as plain data."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Any

from msgspec import Struct

from whomp.core.board.build import Source, build_board
from whomp.core.board.files import built_in_board
from whomp.core.board.model import Board, MapData
from whomp.core.capitals.rules import Capitals
from whomp.core.errors import unknown
from whomp.core.game import AnyGame
from whomp.core.options import PRESETS
from whomp.core.propaganda.rules import Propaganda

GAMES: dict[str, type[AnyGame]] = {game.name: game for game in (Propaganda, Capitals)}


def game_type(name: str) -> type[AnyGame]:
    if name not in GAMES:
        raise unknown("game", name, GAMES)
    return GAMES[name]


def event_type(game: AnyGame) -> Any:
    """The union of a game's events, to decode them by."""
    return reduce(or_, game.event_types)


def new_game(
    name: str,
    players: int,
    *,
    board: Board | None = None,
    preset: str = "written",
    rules: Mapping[str, str] | None = None,
) -> AnyGame:
    """The rules of game `name` for one table. `rules` override the preset."""
    chosen = with_preset(name, players, preset, rules or {})
    return game_type(name)(board or built_in_board(), players, chosen)


def with_preset(name: str, players: int, preset: str, rules: Mapping[str, str]) -> dict[str, str]:
    if preset not in PRESETS:
        raise unknown("preset", preset, PRESETS)
    return {**(game_type(name).balanced(players) if preset == "balanced" else {}), **rules}


class Setup(Struct, frozen=True):
    """All that is needed to make the same `Game` in another process, or another year."""

    game: str
    players: int
    rules: dict[str, str]
    board: MapData

    @classmethod
    def of(cls, game: AnyGame) -> "Setup":
        return cls(game.name, game.players, game.rules, game.board.data)

    def build(self) -> AnyGame:
        board = build_board(self.board, Source("its map")).board
        return new_game(self.game, self.players, board=board, rules=self.rules)
