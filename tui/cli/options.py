"""Options that several commands share."""

import os
from pathlib import Path
from typing import Annotated, cast

from typer import Argument, Option

from whomp.ai.rivals import RIVALS
from whomp.ai.roster import LEVELS, checked_bot, find_bot
from whomp.core.board.files import read_map
from whomp.core.board.model import Board
from whomp.core.errors import unknown
from whomp.core.folders import data_folder
from whomp.core.registry import GAMES
from whomp.core.spelling import find_choice, read_choice
from whomp.saves.maps import MapLibrary
from whomp.saves.settings import PACES, Pace
from whomp.tui.cli.output import warn
from whomp.tui.protocol.tables import BotSeat, Holder, Person

GameName = Annotated[
    str, Argument(metavar="GAME", help=" or ".join(GAMES), autocompletion=lambda: list(GAMES))
]
SAVE_HELP = "A name from whomp saves, or a file."
SaveName = Annotated[str, Argument(metavar="SAVE", help=SAVE_HELP)]
OptionalSaveName = Annotated[str | None, Argument(metavar="[SAVE]", help=SAVE_HELP)]
_SEATS = (
    "human, human:Name, random, greedy (Easy), heuristic (Normal), mcts (Hard), "
    f"a rival ({', '.join(RIVALS)}) or FILE.py:Class"
)
Seats = Annotated[str | None, Option(help=f"Comma-separated: {_SEATS}.")]
MapName = Annotated[str, Option("--map", metavar="NAME|FILE", help="See whomp maps.")]
Preset = Annotated[str, Option(help="written, balanced or campaign.")]
Rules = Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="A house rule; repeatable.")]
Seed = Annotated[int | None, Option(help="Fixes the dice and the deal.")]
Think = Annotated[float, Option(metavar="SECONDS", help="The time for a bot's whole turn.")]
PaceName = Annotated[str | None, Option("--pace", help=", ".join(PACES))]
Plain = Annotated[bool, Option("--plain", help="Play line by line, as for a screen reader.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


def split_seats(text: str) -> tuple[str, ...]:
    return tuple(seat.strip() for seat in text.split(",") if seat.strip())


def read_seats(text: str) -> tuple[Holder, ...]:
    return tuple(map(_read_seat, split_seats(text)))


def _read_seat(text: str) -> Holder:
    kind, _, name = text.partition(":")
    if find_choice(kind, ["human", "person"]):
        return Person(name)
    if find_bot(text) or ".py" in text:
        return BotSeat(checked_bot(text))
    raise unknown("seat", text, ["human", "human:Name", *LEVELS, *RIVALS, "FILE.py:ClassName"])


def library() -> MapLibrary:
    return MapLibrary(data_folder() / "maps")


def full_path(path: str | Path) -> Path:
    """Return `path` with `~` expanded, which a shell leaves alone after `=` or inside quotes."""
    return Path(os.path.expanduser(path))  # noqa: PTH111  (it never raises, whatever the name)


def find_board(name: str) -> Board:
    """A map by its exact name, else the file at that path, else a name in any spelling."""
    maps, path = library(), full_path(name)
    is_file = os.path.isfile(path)  # noqa: PTH113  (it never raises, whatever the name)
    looks_like_path = "." in name or os.sep in name
    known = maps.has_first_claim(name) or (not is_file and find_choice(name, maps.names()))
    if known or not (is_file or looks_like_path):
        return maps.board(name)
    report = read_map(path)
    for warning in report.warnings:
        warn(warning)
    if not report.encoding.startswith(("ascii", "utf")):
        warn(f"the map was read as {report.encoding}; whomp maps add --encoding chooses another")
    return report.board


def checked_pace(name: str | None) -> Pace | None:
    return None if name is None else cast(Pace, read_choice("pace", name, PACES))
