"""Maps, moves, positions and scenarios with something changed in them, for the parsers to read."""

import re
from functools import cache
from importlib.resources import files
from random import Random

from tests.support.boards import CONQUEST, DOMINATION
from tests.support.games import random_positions
from tests.support.places import geojson, squares
from tests.support.shapes import shaped_map
from whomp.ai.roster import checked_bot
from whomp.core import CHANCE, MapError, WhompError, new_game
from whomp.core.board.files import parse_map
from whomp.core.options import PRESETS
from whomp.core.practice.scenario import goal_in_words, stars_for
from whomp.core.practice.scenario_files import read_scenario
from whomp.core.registry import GAMES, most_players

_ODD = ["", "0", "-1", "1", "2", "7", "255", "9" * 19, "9" * 5000, "1e999", "nan", "0.5", "²", "٣"]
_ODD += ["\x00", "\x1b[2J", "\n", "\t", "é", "İ", "漢", "\u202e", "null", "[]", "{}", "x" * 300]
_ODD += list(" ,;:=/>-?*[]\"'")
_MAPS = DOMINATION, CONQUEST, shaped_map(6, places="outlined").decode(), shaped_map(9).decode()
_MAPS += (geojson(squares(4, 2)),)


def mangle(text, rng, others):
    """`text` with up to three words or signs changed, some for those of the text `others`."""
    parts, spare = (re.findall(r"\w+|\W", each) for each in (text, text + others))
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        at = rng.randrange(len(parts) + 1)
        alike = [part for part in spare if part.isdigit() == "".join(parts[at : at + 1]).isdigit()]
        new = rng.choice(alike if alike and rng.random() < 0.6 else _ODD)
        parts[at : at + rng.choice((0, 1, 1, 1, 1, 4))] = [new]
    return "".join(parts)


@cache
def _positions():
    """For every game and preset: the game, a state and the action that was taken in it."""
    games = [
        new_game(name, players, preset=preset)
        for name in GAMES
        for players, preset in enumerate(PRESETS, 2)
    ]
    return [(game, *step) for game in games for step in random_positions(game, 1, 600)]


def _play_on(game, state, rng):
    for _ in range(30):
        game.validate(state)
        if not state.over:
            is_chance = state.actor == CHANCE
            game.apply(state, (game.chance if is_chance else game.random_move)(state, rng))


def _is_fit_to_show(error):
    return str(error).isprintable() and 0 < len(str(error)) < 400


def try_mangled_move(seed):
    """Whether it was legal. If so it has been written, read again and played."""
    rng = Random(seed)
    game, state, action = rng.choice(_positions())
    other_game, _, other = rng.choice(_positions())
    text = mangle(game.format(action), rng, f" {other_game.format(other)}")
    try:
        move = game.parse(text, state)
        game.check(state, move)
    except WhompError as error:
        assert _is_fit_to_show(error), (text, error)
        return False
    assert game.parse(game.format(move), state) == move, text
    game.apply(state := state.copy(), move)
    _play_on(game, state, rng)
    return True


def try_mangled_position(seed):
    """Whether it was read. If so it has been written, read again and played on."""
    rng = Random(seed)
    game, state, _ = rng.choice(_positions())
    other_game, other, _ = rng.choice(_positions())
    text = mangle(game.format_position(state), rng, other_game.format_position(other))
    try:
        state = game.parse_position(text)
    except WhompError as error:
        assert _is_fit_to_show(error), (text, error)
        return False
    assert game.parse_position(game.format_position(state)) == state, text
    _play_on(game, game.complete(state, rng), rng)
    return True


def try_mangled_map(seed):
    """Whether it was read. If so every game that fits on it has been started."""
    rng = Random(seed)
    text = mangle(rng.choice(_MAPS), rng, "")
    try:
        board = parse_map(text.encode(), "Twin.map").board
    except MapError as error:
        assert _is_fit_to_show(error), (text, error)
        return False
    for name in GAMES:
        if players := most_players(name, board):
            game = new_game(name, players, board=board)
            _play_on(game, game.start(), rng)
    return True


@cache
def _scenarios():
    folders = (files(f"whomp.core.{name}") / "scenarios" for name in GAMES)
    return sorted(file.read_text("utf-8") for folder in folders for file in folder.iterdir())


def try_mangled_scenario(seed):
    """Whether it was read. If so its goal has been put in words, played for and judged."""
    rng = Random(seed)
    text = mangle(rng.choice(_scenarios()), rng, rng.choice(_scenarios()))
    try:
        start = read_scenario(text.encode(), "a.scenario", find_bot=checked_bot)
    except WhompError as error:
        assert str(error).isprintable() and str(error).startswith("a.scenario"), (text, error)
        return False
    scenario, game, state = start.scenario, start.game, start.new_table(seed).state
    assert (scenario.title + scenario.setting + goal_in_words(scenario, game)).isprintable(), text
    _play_on(game, state, rng)
    assert stars_for(scenario, game, state) in range(4), text
    return True


PARSERS = try_mangled_move, try_mangled_position, try_mangled_map, try_mangled_scenario
