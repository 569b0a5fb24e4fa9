"""Running the app in this terminal, and leaving things tidy however it ends."""

import contextlib
import logging
import sys
from typing import TYPE_CHECKING

from whomp.tui.home import data_folder, settings_file
from whomp.tui.host.link import LocalLink
from whomp.tui.settings import Pace
from whomp.tui.settings_file import read_settings

if TYPE_CHECKING:
    from whomp.tui.app import Opening
    from whomp.tui.host.hall import Hall


def need_terminal() -> None:
    # Textual reads standard input and draws on standard error.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        sys.exit(
            "whomp: this needs a terminal (over SSH, use ssh -t); see whomp --help for the rest"
        )


def report_failure(error: BaseException) -> str:
    """Log an internal error, and say so in a line."""
    path = data_folder() / "whomp.log"
    where = f"The details are in {path}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = logging.FileHandler(path, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handler.handle(
            logging.LogRecord(
                "whomp",
                logging.ERROR,
                "",
                0,
                "internal error",
                None,
                (type(error), error, error.__traceback__),
            )
        )
        handler.close()
    except OSError as fault:
        where = f"No log could be written: {fault.strerror}"
    return f"whomp: an internal error stopped the program ({type(error).__name__}). {where}"


def run(
    hall: "Hall | None" = None, opening: "Opening | None" = None, pace: Pace | None = None
) -> int:
    need_terminal()
    from whomp.tui.app import WhompApp

    settings, faults = read_settings(settings_file())
    link = LocalLink(hall, pace)
    app = WhompApp(link, settings, opening, notice="; ".join(faults))
    try:
        app.run()
    finally:
        problems = [f"whomp: {fault}" for fault in link.close()]
    if app.failure:
        saved = "" if problems else "\nYour game is saved: whomp resume takes it up again."
        problems.append(report_failure(app.failure) + saved)
    with contextlib.suppress(OSError):  # the terminal may be gone
        # The status line may have been too short for all that is wrong with the settings.
        for problem in [*(f"whomp: {fault}" for fault in faults), *problems]:
            print(problem, file=sys.stderr)
    return 1 if problems else 0
