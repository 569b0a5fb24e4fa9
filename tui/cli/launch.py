"""Running a client in this terminal, on a server of its own, and leaving things tidy."""

import asyncio
import contextlib
import gc
import os
import signal
import sys
from collections.abc import Callable, Coroutine, Sequence
from typing import TYPE_CHECKING

from whomp.core.folders import data_folder, settings_file
from whomp.saves.settings import Pace
from whomp.tui.cli.failure import report_failure
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.commands import Face, resolve
from whomp.tui.protocol.link import Link
from whomp.tui.protocol.requests import OpenReplay, R, Request, Resume, Start, Validate
from whomp.tui.server.policy.access import LocalAccess
from whomp.tui.server.policy.players import local_player
from whomp.tui.server.requests.local_link import LocalLink

if TYPE_CHECKING:
    from whomp.tui.server.server import Server

_ACCESS = LocalAccess()


def _start_server() -> "Server":
    from whomp.saves.maps import MapLibrary
    from whomp.saves.store import Store
    from whomp.tui.server.club.club import Club
    from whomp.tui.server.server import Server

    data = data_folder()
    return Server(Store(data / "saves"), MapLibrary(data / "maps"), _ACCESS, Club(data))


def _start_server_for_play() -> "Server":
    (server := _start_server()).pool.compiler.compile_ahead()
    return server


def answer(request: Request[R]) -> R:
    """Answer one request on a local server, with no screen. Raises `WhompError`."""
    return consult(lambda link: link.call(request))


def consult(work: Callable[[Link], Coroutine[None, None, R]]) -> R:
    """Do `work` on a local server, with no screen. Raises `WhompError`."""
    link = LocalLink(_start_server, local_player(settings_file())[0])
    with asyncio.Runner() as runner, contextlib.closing(link):
        return runner.run(work(link))


def run(
    opening: Request[None] | OpenReplay | None = None,
    pace: Pace | None = None,
    warnings: Sequence[str] = (),
    plain: bool = False,
) -> int:
    """Open the menu, or what `opening` asks for. Raises `WhompError` if that is refused."""
    player, faults = local_player(settings_file())
    notices = *faults, *warnings
    link, unsaved = LocalLink(_start_server_for_play, player, pace), list[str]()
    greeting = _ACCESS.greeting(player, *notices)

    def stop_on_signals(stop_client: Callable[[], None]) -> None:
        def stop() -> None:
            unsaved.extend(link.close())  # first: a terminal that has gone may hold up the exit
            stop_client()

        for name in ("SIGHUP", "SIGTERM", "SIGINT"):
            with contextlib.suppress(AttributeError, NotImplementedError):  # not on Windows
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), stop)

    async def open_client(face: Face) -> Client:
        client = Client(link, greeting, face, menu=not opening)
        if isinstance(opening, OpenReplay):
            await resolve("replay.open_replay")(client, opening)
        elif opening:
            await link.call(opening)
        return client

    async def converse() -> str:
        from whomp.tui.client.plain.console import Console
        from whomp.tui.client.plain.conversation import Conversation

        gc.enable()  # `main` leaves it off until a menu is drawn, and plain mode draws none
        console = Console(echoes=sys.stdin.isatty() and sys.stdout.isatty())
        conversation = Conversation(await open_client("plain"), console)
        stop_on_signals(conversation.stop)
        await conversation.run()
        return ""

    async def play() -> str:
        if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
            if isinstance(opening, OpenReplay):  # a mistake in the command comes first
                await link.call(opening)
            elif isinstance(opening, Start | Resume):
                await link.call(Validate(opening))
            sys.exit("whomp: this needs a terminal, with nothing redirected (over SSH, use ssh -t)")
        for name in ("COLUMNS", "LINES"):  # if exported, they would hide the terminal's real size
            os.environ.pop(name, None)
        from whomp.tui.client.terminal.app import WhompApp

        app = WhompApp(await open_client("terminal"))
        stop_on_signals(app.exit)
        await app.run_async(mouse=player.settings.mouse)
        return app.failure

    plain = plain or player.settings.plain or os.environ.get("TERM") == "dumb"
    with asyncio.Runner() as runner:
        try:
            failure = runner.run(converse() if plain else play())
        finally:
            unsaved += link.close()
    # Print the notices again, since the screen may have had room for only some.
    lines = [f"whomp: {fault}" for fault in (*(() if plain else notices), *unsaved)]
    if failure:
        lines.append(report_failure(failure))
        if not unsaved:
            lines.append("Your game is saved: whomp resume takes it up again.")
    with contextlib.suppress(OSError):  # the terminal may be gone
        sys.stderr.writelines(f"{text}\n" for text in lines)
    return 1 if failure or unsaved else 0
