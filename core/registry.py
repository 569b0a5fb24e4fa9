"""The games by name, and a game as plain data."""

import contextlib
from collections.abc import Mapping
from functools import reduce
from importlib import import_module
from operator import or_
from typing import Any, cast

from msgspec import Struct

from whomp.core.board.build import build_board
from whomp.core.board.files import builtin_map
from whomp.core.board.model import Board, MapData
from whomp.core.board.source import Source
from whomp.core.capitals.rules import Capitals
from whomp.core.errors import SetupError
from whomp.core.game import MAX_PLAYERS, MIN_PLAYERS, Event, Game, S, State, check_players
from whomp.core.goal import Goal
from whomp.core.options import PRESETS, resolve_rules
from whomp.core.propaganda.rules import Propaganda
from whomp.core.spelling import read_choice
from whomp.core.teams import read_teams

# Code that serves every game sees `Game[State]`, and hands a game only the states that it made.
GAMES = {game.name: cast(type[Game[State]], game) for game in (Propaganda, Capitals)}


def game_type(name: str) -> type[Game[State]]:
    return GAMES[read_choice("game", name, GAMES)]


def goals_of(name: str) -> dict[str, type[Goal[State]]]:
    """Return the game's puzzle goals by kind. They are imported late, as they bring in numpy."""
    puzzles = import_module(f"whomp.core.{game_type(name).name}.puzzles")
    return {goal.kind: goal for goal in puzzles.GOALS}


def event_type(game: Game[S]) -> type[Event]:
    """The union of a game's events, to decode them by."""
    return reduce(or_, game.event_types)


def new_game(
    name: str,
    players: int,
    *,
    board: Board | str | None = None,
    preset: str = "written",
    rules: Mapping[str, object] | None = None,
) -> Game[Any]:  # the name decides the type of its states
    """The rules of game `name` for one table. Raises `SetupError`.

    `board` may be the name of a built-in map. `rules` override the preset.
    """
    if not isinstance(board, Board | str | None):
        raise SetupError("board must be a built-in map's name, or read_map(path).board")
    if not isinstance(rules or {}, Mapping):
        raise SetupError("rules must map each house rule to its value, as in {'hold': 'on'}")
    if not isinstance(board, Board):
        board = builtin_map(board or "world")
    values = with_preset(name, players, board.size, preset, rules or {})
    return game_type(name)(board, players, values)


def most_players(name: str, board: Board) -> int:
    """How many the game can seat on `board`; 0 if it is too small for any table."""
    for players in range(MAX_PLAYERS, MIN_PLAYERS - 1, -1):
        with contextlib.suppress(SetupError):
            return new_game(name, players, board=board).players
    return 0


def with_preset(
    name: str, players: int, territories: int, preset: str, rules: Mapping[str, object]
) -> dict[str, str]:
    """Every house rule's value: as in `rules`, or else as the preset has it."""
    game = game_type(name)
    check_players(players)
    teams = read_teams(resolve_rules(game.house_rules, rules)["teams"], players)
    presets = game.presets(players, territories, max(map(len, teams)))
    preset_rules = presets[read_choice("preset", preset, PRESETS)]
    return resolve_rules(game.house_rules, {**preset_rules, **rules})


def rules_of_mode(game: Game[S], preset: str) -> dict[str, str]:
    """What the house rules of a table like this would be under `preset`, with the same teams."""
    table = game.name, game.players, game.board.size
    return with_preset(*table, preset, {"teams": game.rules["teams"]})


def is_a_mode(game: Game[S]) -> bool:
    return any(game.rules == rules_of_mode(game, preset) for preset in PRESETS)


class Setup(Struct, frozen=True):
    """All that is needed to make the same `Game` in another process, or another year."""

    game: str
    players: int
    rules: dict[str, str]
    board: MapData

    @classmethod
    def of(cls, game: Game[S]) -> "Setup":
        return cls(game.name, game.players, game.rules, game.board.data)

    def build(self) -> Game[State]:
        board = build_board(self.board, Source("its map")).board
        return new_game(self.game, self.players, board=board, rules=self.rules)
