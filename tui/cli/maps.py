"""The commands that list, check, add, export and remove maps."""

import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from whomp.core.board.build import MapReport
from whomp.core.board.files import Reading, read_map
from whomp.core.board.formats.own import write_own
from whomp.core.errors import MapError
from whomp.core.folders import settings_file
from whomp.core.registry import GAMES, most_players
from whomp.core.text import shortened
from whomp.saves.settings_file import read_settings
from whomp.tui.cli import options as opt
from whomp.tui.cli.output import print_json, print_table, warn

commands = typer.Typer(rich_markup_mode=None, help="List, check, add, export and remove maps.")
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Such as cp1251; else guessed.")]
File = Annotated[Path, typer.Argument(help="A map or GeoJSON file, or a folder or zip with one.")]
NameField = Annotated[str | None, typer.Option(metavar="KEY", help="GeoJSON's field for names.")]
GroupField = Annotated[
    str | None, typer.Option(metavar="KEY", help="GeoJSON's field for continents.")
]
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
    context: typer.Context,
    file: File,
    encoding: Encoding = None,
    name_field: NameField = None,
    group_field: GroupField = None,
    as_json: opt.AsJson = False,
) -> None:
    """Show a map, and say what is in it or wrong with it."""
    path = opt.full_path(file)
    report = read_map(path, encoding=encoding, name_field=name_field, group_field=group_field)
    if not (as_json := as_json or context.obj):
        from whomp.tui.client.terminal.map.printing import print_map

        print_map(report.board, read_settings(settings_file())[0])
    _describe(report, {}, as_json)


@commands.command()
def add(
    context: typer.Context,
    file: File,
    encoding: Encoding = None,
    name_field: NameField = None,
    group_field: GroupField = None,
    as_json: opt.AsJson = False,
) -> None:
    """Check a map and keep it, for --map, the new-game screen and hosted tables."""
    reading = Reading(encoding, name_field, group_field)
    name, report = opt.library().add(opt.full_path(file), reading)
    _describe(report, {"name": name}, as_json or context.obj)


@commands.command()
def export(
    name: Annotated[str, typer.Argument(help="A map's name, or a file as for --map.")],
    file: Annotated[Path, typer.Argument(help="The JSON file to write.")],
    force: Annotated[bool, typer.Option("--force", help="Replace a file that differs.")] = False,
) -> None:
    """Write a map in Whomp's own JSON, to be edited and added again."""
    path, content = opt.full_path(file), write_own(opt.find_board(name).data).encode()
    try:
        if path.is_file() and not force and path.read_bytes() not in (content, b""):
            raise MapError(f"{shortened(str(file))} exists; choose another name, or add --force")
        path.write_bytes(content)
    except OSError as error:
        raise MapError(f"could not write {shortened(str(file))}: {error.strerror}") from None
    print(f"Wrote {file}.", file=sys.stderr)


@commands.command()
def remove(name: str) -> None:
    """Delete an added map, or one that a player offered. Games on it go on."""
    print(f"{opt.library().remove(name)} is removed.")


def _describe(report: MapReport, facts: dict[str, object], as_json: bool) -> None:
    facts |= {
        "title": report.board.name,
        "territories": report.board.size,
        "continents": len(report.board.continents),
        "borders": report.borders,
        "one_way": report.one_way,
        "shapes": report.shapes,
        "sea_routes": report.sea_routes,
        "encoding": report.encoding,
    }
    seats = {game: most_players(game, report.board) for game in GAMES}
    if as_json:
        lists = {"names": report.board.names, "warnings": report.warnings, "notes": report.notes}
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
    if report.notes:
        print()
    for note in report.notes:
        print(textwrap.fill(note, 79, subsequent_indent="  ", break_on_hyphens=False))
