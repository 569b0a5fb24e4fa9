"""The bots by name."""

import importlib.util
import os
import sys
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from whomp.ai.bot import Bot, Budget, RandomBot
from whomp.ai.capitals import bots as capitals
from whomp.ai.partner import Partner
from whomp.ai.propaganda import bots as propaganda
from whomp.ai.rivals import RIVALS
from whomp.core.errors import SetupError, unknown
from whomp.core.game import Action, Game, State, View
from whomp.core.registry import new_game
from whomp.core.spelling import find_choice, read_choice
from whomp.core.text import shortened

if TYPE_CHECKING:
    from whomp.ai.planner import AnyPlanner

LEVEL_TITLES = {"random": "Random", "greedy": "Easy", "heuristic": "Normal", "mcts": "Hard"}
LEVELS = tuple(LEVEL_TITLES)
BOT_TITLES = {name: rival.title for name, rival in RIVALS.items()} | LEVEL_TITLES  # all built in
HARD = "mcts"  # also gives the hints and the reviews
COMPILED = HARD, "owl", "fox"
STAND_IN = "heuristic"  # plays an empty seat, an absent player's, or one whose bot has failed
_SHOWN_AS = {words: bot for bot, title in BOT_TITLES.items() for words in (title, f"{title} bot")}
GAME_BOTS = {"propaganda": propaganda.BOTS, "capitals": capitals.BOTS}


@lru_cache(maxsize=16)
def planner_of(game: Game[State]) -> "AnyPlanner":
    """Return the planner for `game`. It is cached, since it keeps tables of the board."""
    compile_hard_bot(game.name)
    return GAME_BOTS[game.name].planner()(game)


@cache
def compile_hard_bot(game: str) -> None:
    """Make the machine code of the game's planner, unless it has been made and is whole."""
    from whomp.ai.code_cache import code_cache

    def compile_all() -> None:
        from whomp.ai.compiling import progress_noted

        planner = GAME_BOTS[game].planner()(new_game(game, 2))
        with progress_noted(game):
            planner.warm_up()

    code_cache(game).fill(compile_all)


def find_bot(text: str) -> str | None:
    """The level or the rival that `text` names, by its own name or as the screens show it."""
    return find_choice(text, BOT_TITLES, _SHOWN_AS)


def built_in_bot(text: str) -> str:
    """As `find_bot`, but raises `SetupError`."""
    if (name := find_bot(text)) is None:
        raise unknown("bot", str(text), [*LEVELS, *RIVALS])
    return name


def make_bot(level: str, game: str) -> Bot:
    """The built-in bot `level`, which may be a rival's name, for the game named `game`."""
    bots, name = GAME_BOTS[read_choice("game", game, GAME_BOTS)], built_in_bot(level)
    if name == "random":
        return RandomBot()
    helps = bots.follow_pointer, *bots.helps
    if name in (HARD, "owl"):
        return Partner(_search_bot(), helps, bots.veto)
    levels = {"greedy": bots.greedy, "heuristic": bots.normal}
    bot = levels[name]() if name in levels else bots.rivals(HardWithoutSearch())[name]
    return Partner(bot, helps, bots.veto)


def _search_bot() -> Bot:
    from whomp.ai.planner import SearchBot

    return SearchBot(planner_of)


class HardWithoutSearch:
    """Plays the plan that the network likes best."""

    def choose(self, view: View[State], budget: Budget) -> Action | str:
        return _search_bot().choose(view, replace(budget, simulations=0))


def checked_bot(name: str) -> str:
    """Return a built-in bot's name, or `file.py:Class` with the file's full path.

    It imports nothing. Raises `SetupError` for an unknown bot or a missing file.
    """
    if built_in := find_bot(name):
        return built_in
    file, _, class_name = name.rpartition(":")
    if not file.endswith(".py") or not class_name.isidentifier():
        raise unknown("bot", name, [*LEVELS, *RIVALS, "FILE.py:ClassName"])
    # Unlike Path's, these never raise, however long or odd the name is.
    path = os.path.expanduser(file)  # noqa: PTH111
    if not os.path.isfile(path):  # noqa: PTH113
        raise SetupError(f"there is no bot file {shortened(file)!r}")
    return f"{Path(path).resolve()}:{class_name}"


def load_bot(name: str, game: str) -> Bot:
    """As `make_bot`, but `file.py:Class` runs that file. Only worker processes do this."""
    if name in BOT_TITLES:
        return make_bot(name, game)
    file, _, class_name = name.rpartition(":")
    spec = importlib.util.spec_from_file_location("whomp_user_bot", file)
    if spec is None or spec.loader is None:
        raise SetupError(f"{file} is not a Python file")
    sys.path.append(str(Path(file).parent))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    if not hasattr(getattr(module, class_name, None), "choose"):
        raise SetupError(f"{Path(file).name} has no class {class_name} with a choose method")
    bot: Bot = getattr(module, class_name)()
    return bot
