"""The commands with which a host runs their server."""

import asyncio
import contextlib
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
import typer
from typer import Argument, Option

from whomp.core.errors import SetupError
from whomp.core.folders import HOSTED, data_folder
from whomp.core.text import counted, duration, round_name, time_left
from whomp.saves.envelope import SaveError
from whomp.tui.cli.failure import require_unix
from whomp.tui.cli.options import AsJson, full_path
from whomp.tui.cli.output import print_json, print_table
from whomp.tui.protocol import host as ask
from whomp.tui.protocol.requests import R

commands = typer.Typer(rich_markup_mode=None, help="Run the server that whomp serve has started.")
Name = Annotated[list[str], Argument(metavar="NAME", help="A player's.")]
Row = TypeVar("Row")
_PATIENCE = 60  # seconds


class NotRunning(SetupError):
    pass


def _call(request: ask.HostRequest[R]) -> R:
    from whomp.tui.protocol.wire import SocketLink

    require_unix()
    folder = data_folder() / HOSTED

    async def call() -> R:
        with ask.control_socket(folder) as control:
            control.connect(ask.SOCKET_NAME)
        with contextlib.closing(await SocketLink.open(control)) as link:
            return await asyncio.wait_for(link.call(request), _PATIENCE)

    try:
        return asyncio.run(call())
    except PermissionError:
        raise SetupError(f"only the user who runs the server in {folder} can do that") from None
    except TimeoutError:
        raise SetupError("the server does not answer") from None
    except OSError:
        advice = "start whomp serve, or set WHOMP_HOME as the server has it"
        raise NotRunning(f"no server is running in {folder}; {advice}") from None


def _show(
    rows: Sequence[Row],
    as_json: bool,
    headings: str,
    cells: Callable[[Row], Sequence[object]],
    if_none: str,
) -> None:
    if as_json:
        print_json(msgspec.to_builtins(rows))
    elif rows:
        print_table([headings.split(), *map(cells, rows)])
    else:
        print(if_none)


@commands.command()
def who(as_json: AsJson = False) -> None:
    """List who is online."""

    def cells(row: ask.VisitorRow) -> Sequence[object]:
        return row.name, row.table or "-", duration(row.idle_s), row.address

    _show(_call(ask.ListVisitors()), as_json, "name table idle address", cells, "Nobody is online.")


@commands.command()
def tables(as_json: AsJson = False) -> None:
    """List the unfinished games."""

    def cells(row: ask.TableRow) -> Sequence[object]:
        left = time_left(row.deadline, time.time())
        stage = round_name(row.round) if row.begun else "waiting"
        turn = f"{row.waiting_for}{left}" if row.waiting_for else "-"
        return row.table, row.game, stage, turn, ", ".join(row.players)

    headings = "table game stage turn players"
    _show(_call(ask.ListTables()), as_json, headings, cells, "No game is under way.")


@commands.command()
def players(as_json: AsJson = False) -> None:
    """List the accounts."""

    def cells(row: ask.AccountRow) -> Sequence[object]:
        marks = {"guest": row.guest, "invited": row.invited, "banned": row.banned}
        seen = "online" if row.online else f"{duration(time.time() - row.seen)} ago"
        status = ", ".join(mark for mark, applies in marks.items() if applies) or "-"
        return row.name, seen, status, " ".join(row.keys) or "-"

    accounts = _call(ask.ListAccounts())
    _show(accounts, as_json, "name seen status keys", cells, "Nobody has come yet.")


@commands.command()
def leagues(as_json: AsJson = False) -> None:
    """List the leagues, with their standings."""

    def cells(row: ask.LeagueRow) -> Sequence[object]:
        stage = f"round {row.round} of {row.rounds}" if row.round else "not begun"
        points = ", ".join(f"{each.name} {each.points}" for each in row.standings)
        return row.name, row.game, "finished" if row.finished else stage, points

    headings = "name game stage points"
    _show(_call(ask.ListAllLeagues()), as_json, headings, cells, "There is no league.")


@commands.command()
def say(text: Annotated[list[str], Argument(metavar="TEXT")]) -> None:
    """Tell everyone who is online, and leave it in the lobby's chat."""
    print(f"Said to {counted(_call(ask.Say(' '.join(text))), 'player')}.")


@commands.command()
def motd(
    text: Annotated[list[str] | None, Argument(metavar="[TEXT]", help='"" removes it.')] = None,
) -> None:
    """Show the message of the day, or set it."""
    if text:
        _call(ask.SetMessage(" ".join(text)))
    print(_call(ask.GetMessage()) or "There is no message of the day.")


@commands.command()
def kick(name: Name) -> None:
    """Disconnect a player, who may come back."""
    print(f"{_call(ask.Kick(' '.join(name)))} is disconnected.")


@commands.command()
def ban(
    name: Name,
    resign: Annotated[
        bool, Option("--resign", help="Also resign their games with others, for good.")
    ] = False,
) -> None:
    """Disconnect a player, refuse all their keys, and hide what they said in the lobby."""
    print(f"{_call(ask.Ban(' '.join(name), True, resign))} is banned.")
    if not resign:
        print(
            "They are out of any league, and have resigned its games. They keep their seats in "
            "other games that have begun: to give those up, add --resign.",
            file=sys.stderr,
        )


@commands.command()
def unban(name: Name) -> None:
    """Let a banned player in again."""
    print(f"{_call(ask.Ban(' '.join(name), False))} may come back.")


@commands.command()
def remove(
    name: Name, yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False
) -> None:
    """Delete an account for good. Its games are resigned, and its results stay under no name."""
    whole_name = " ".join(name)
    if not yes:
        if not sys.stdin.isatty():
            raise SetupError("deleting an account cannot be undone; add --yes to do it")
        if not typer.confirm(f"Delete {whole_name}, with their saves, for good?"):
            raise SetupError("nothing was deleted")
    print(f"{_call(ask.Remove(whole_name))} is deleted.")


@commands.command()
def invite() -> None:
    """Make a code that lets one friend into a closed server."""
    from whomp.saves.club.codes import INVITATION_SECONDS

    print(_call(ask.NewInvitation()))
    lasts = duration(INVITATION_SECONDS)
    how = "A friend types it on connecting, by ssh or in a browser."
    print(f"{how} It works once, within {lasts}.", file=sys.stderr)


@commands.command()
def backup(file: Annotated[Path, Argument(help="The zip file to write.")]) -> None:
    """Copy all that the server keeps to one file. It may be running."""
    from whomp.saves.club.backup import write_backup

    try:
        _call(ask.SaveAll())
    except NotRunning:
        pass
    except SaveError as error:
        raise SaveError(f"no backup was made, since play is not on disk: {error}") from None
    saves = write_backup(data_folder(), full_path(file))
    print(f"Wrote {file}, with {counted(saves, 'save')}. It holds the host key: keep it private.")


@commands.command()
def restore(file: Annotated[Path, Argument(help="As whomp host backup wrote it.")]) -> None:
    """Put a backup in place of what the server keeps. It must be stopped."""
    from whomp.saves.club.backup import restore_backup
    from whomp.saves.locks import hosting_lock

    with hosting_lock(data_folder() / HOSTED):
        aside = restore_backup(full_path(file), data_folder())
    print(f"Restored {file}." + (f" What was there before is in {aside}." if aside else ""))
