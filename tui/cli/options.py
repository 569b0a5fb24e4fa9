"""Options that several commands share."""

import os
from typing import Annotated

from typer import Argument, Option

from whomp.core.board.files import read_map
from whomp.core.board.model import Board
from whomp.core.errors import unknown
from whomp.core.registry import GAMES
from whomp.tui.cli.output import warn
from whomp.tui.home import data_folder
from whomp.tui.host.maps import MapLibrary
from whomp.tui.settings import PACES, Pace

GameName = Annotated[
    str, Argument(metavar="GAME", help=" or ".join(GAMES), autocompletion=lambda: list(GAMES))
]
SaveName = Annotated[str, Argument(metavar="SAVE", help="A name from whomp saves, or a file.")]
Seats = Annotated[
    str | None,
    Option(
        help="Comma-separated: human, human:Name, random, greedy, heuristic, mcts or FILE.py:Class."
    ),
]
MapName = Annotated[str, Option("--map", metavar="NAME|FILE", help="See whomp maps.")]
Preset = Annotated[str, Option(help="written or balanced.")]
Rules = Annotated[
    list[str] | None, Option("--rule", metavar="KEY=VALUE", help="A house rule; repeatable.")
]
Seed = Annotated[int | None, Option(help="Fixes the dice and the deal.")]
Think = Annotated[float, Option(metavar="SECONDS", help="The time for a bot's whole turn.")]
PaceName = Annotated[str | None, Option("--pace", help=", ".join(PACES))]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def library() -> MapLibrary:
    return MapLibrary(data_folder() / "maps")


def find_board(name: str) -> Board:
    maps = library()
    if name in maps.names() or not (os.path.exists(name) or "." in name or os.sep in name):  # noqa: PTH110
        return maps.board(name)
    report = read_map(name)
    for warning in report.warnings:
        warn(warning)
    return report.board


def checked_pace(name: str | None) -> Pace | None:
    if name is not None and name not in PACES:
        raise unknown("pace", name, PACES)
    return name
