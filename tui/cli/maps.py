"""The commands that list, check and add maps."""

from pathlib import Path
from typing import Annotated

import typer

from whomp.core.board.build import MapReport
from whomp.core.board.files import read_map
from whomp.core.errors import MapError
from whomp.core.registry import GAMES, most_players
from whomp.tui.cli import options as opt
from whomp.tui.cli.output import print_json, print_table, warn

commands = typer.Typer(rich_markup_mode=None, help="List, check and add maps.")
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Such as cp1251; else guessed.")]
_NAMES_SHOWN = 6


@commands.callback(invoke_without_command=True)
def maps(context: typer.Context, as_json: opt.AsJson = False) -> None:
    context.obj = as_json
    if context.invoked_subcommand is None:
        list_maps(context)


@commands.command("list")
def list_maps(context: typer.Context, as_json: opt.AsJson = False) -> None:
    """The maps that --map knows by name."""
    library, rows = opt.library(), []
    for name in library.names():
        try:
            board = library.board(name)
            rows.append((name, board.name, board.size, len(board.continents)))
        except MapError as error:
            warn(str(error))
    headings = ("name", "title", "territories", "continents")
    if as_json or context.obj:
        print_json([dict(zip(headings, row, strict=True)) for row in rows])
    else:
        print_table([[heading.upper() for heading in headings], *rows])


@commands.command()
def check(
    context: typer.Context, file: Path, encoding: Encoding = None, as_json: opt.AsJson = False
) -> None:
    """Read a Whomp, Domination or Conquest map, and say what is in it or wrong with it."""
    _describe(read_map(opt.full_path(file), encoding=encoding), {}, as_json or context.obj)


@commands.command()
def add(
    context: typer.Context, file: Path, encoding: Encoding = None, as_json: opt.AsJson = False
) -> None:
    """Check a map and keep it, for --map, the new-game screen and hosted tables."""
    name, report = opt.library().add(opt.full_path(file), encoding)
    _describe(report, {"name": name}, as_json or context.obj)


def _describe(report: MapReport, facts: dict[str, object], as_json: bool) -> None:
    facts |= {
        "title": report.board.name,
        "territories": report.board.size,
        "continents": len(report.board.continents),
        "borders": report.borders,
        "one_way": report.one_way,
        "encoding": report.encoding,
    }
    seats = {game: most_players(game, report.board) for game in GAMES}
    if as_json:
        lists = {"names": report.board.names, "warnings": report.warnings}
        print_json(facts | {"most_players": seats} | lists)
        return
    for warning in report.warnings:
        warn(warning)
    # The names that a wrong encoding would spoil come first.
    names = sorted(report.board.names, key=str.isascii)
    more = ", ..." if len(names) > _NAMES_SHOWN else ""
    facts["names"] = ", ".join(names[:_NAMES_SHOWN]) + more
    fits = {game: f"up to {most} players" if most else "too small" for game, most in seats.items()}
    print_table([(key.replace("_", "-"), value) for key, value in (facts | fits).items()])
