"""The commands, and how their errors reach the user."""

import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from whomp.core.errors import WhompError
from whomp.core.text import plain
from whomp.tui.cli import arena, maps, odds, play, saves, serve
from whomp.tui.launch import report_failure

program = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"token_normalize_func": str.lower},  # commands and options in any case
)
for command in (
    play.play,
    play.resume,
    saves.saves,
    saves.show,
    play.replay,
    odds.odds,
    arena.arena,
    serve.serve,
):
    program.command()(command)
program.add_typer(maps.commands, name="maps")


@program.callback()
def whomp(
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Two strategy board games for the terminal. With no command, opens the menu."""


def run_command(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = program(list(arguments), prog_name="whomp", standalone_mode=False)
        sys.stdout.flush()
    except (WhompError, typer.TyperException) as error:
        text = error.format_message() if isinstance(error, typer.TyperException) else str(error)
        for part in text.split("\n"):
            print(f"whomp: {plain(part, 400)}", file=sys.stderr)
        if isinstance(error, typer.TyperException):
            print("whomp: --help lists the commands and their options", file=sys.stderr)
        return 2
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except BrokenPipeError:  # the reader has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        print(report_failure(error), file=sys.stderr)
        return 1
    return status or 0
