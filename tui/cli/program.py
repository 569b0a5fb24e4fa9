"""The commands."""

import io
import sys
from typing import Annotated

import typer

from whomp.core.errors import WhompError
from whomp.tui.cli import (
    arena,
    host,
    launch,
    maps,
    odds,
    options,
    play,
    prepare,
    print_version,
    review,
    saves,
    serve,
    solo,
)

program = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"token_normalize_func": str.lower},  # commands and options in any case
)
for command in (
    play.play,
    play.resume,
    solo.scenarios,
    solo.scenario,
    solo.puzzles,
    solo.daily,
    solo.stats,
    saves.saves,
    saves.show,
    play.replay,
    review.review,
    odds.odds,
    arena.arena,
    serve.serve,
    prepare.prepare,
):
    program.command()(command)
program.add_typer(maps.commands, name="maps")
program.add_typer(host.commands, name="host")


@program.callback(invoke_without_command=True)
def whomp(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    plain: options.Plain = False,
) -> int:
    """Two strategy board games for the terminal. With no command, opens the menu."""
    if version:
        print_version()
        raise typer.Exit
    if context.invoked_subcommand and plain:
        raise WhompError(f"put --plain after {context.invoked_subcommand}")
    return 0 if context.invoked_subcommand else launch.run(plain=plain)


def run_command(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        return program(arguments, prog_name="whomp", standalone_mode=False) or 0
    except typer.TyperException as error:
        advice = "--help lists the commands and their options"
        raise WhompError(f"{error.format_message()}\n{advice}") from None
    except typer.Abort:
        return 130
