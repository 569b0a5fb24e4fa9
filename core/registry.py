"""The games by name, and a game as plain data."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Any

from msgspec import Struct

from whomp.core.board.build import build_board
from whomp.core.board.files import built_in_board
from whomp.core.board.model import Board, MapData
from whomp.core.board.source import Source
from whomp.core.capitals.rules import Capitals
from whomp.core.errors import SetupError
from whomp.core.game import AnyGame, check_players
from whomp.core.options import PRESETS, settle
from whomp.core.propaganda.rules import Propaganda
from whomp.core.spelling import read_choice

GAMES: dict[str, type[AnyGame]] = {game.name: game for game in (Propaganda, Capitals)}


def game_type(name: str) -> type[AnyGame]:
    return GAMES[read_choice("game", name, GAMES)]


def event_type(game: AnyGame) -> Any:
    """The union of a game's events, to decode them by."""
    return reduce(or_, game.event_types)


def new_game(
    name: str,
    players: int,
    *,
    board: Board | str | None = None,
    preset: str = "written",
    rules: Mapping[str, object] | None = None,
) -> AnyGame:
    """The rules of game `name` for one table. Raises `SetupError`.

    `board` may be the name of a built-in map. `rules` override the preset.
    """
    if not isinstance(board, Board | str | None):
        raise SetupError("board must be a built-in map's name, or read_map(path).board")
    if not isinstance(rules or {}, Mapping):
        raise SetupError("rules must map each house rule to its value, as in {'hold': 'on'}")
    if not isinstance(board, Board):
        board = built_in_board(board or "world")
    return game_type(name)(board, players, with_preset(name, players, preset, rules or {}))


def with_preset(
    name: str, players: int, preset: str, rules: Mapping[str, object]
) -> dict[str, str]:
    """Every house rule's value: as in `rules`, or else as the preset has it."""
    game = game_type(name)
    check_players(players)
    balanced = read_choice("preset", preset, PRESETS) == "balanced"
    return settle(game.house_rules, {**(game.balanced(players) if balanced else {}), **rules})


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
