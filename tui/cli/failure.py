"""How errors reach the user."""

import os
import sys
import time
import traceback
from collections.abc import Callable

from whomp.core.errors import SetupError, WhompError
from whomp.core.folders import data_folder
from whomp.core.text import sanitized


def exit_status(command: Callable[[], int]) -> int:
    """Run `command`, and report whatever stops it."""
    try:
        status = command()
        sys.stdout.flush()
    except WhompError as error:
        for part in str(error).split("\n"):
            print(f"whomp: {sanitized(part, 400)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception:
        print(report_failure(traceback.format_exc()), file=sys.stderr)
        return 1
    return status


def report_failure(details: str) -> str:
    """Add `details` to the log, and return a line that tells the user so."""
    path = data_folder() / "whomp.log"
    where = f"The details are in {path}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            print(time.strftime("%F %T"), "internal error", file=log)
            print(details, file=log)
    except OSError as fault:
        where = f"No log could be written: {fault.strerror}"
    return f"whomp: an internal error stopped the program. {where}"


def require_unix() -> None:
    if sys.platform == "win32":
        raise SetupError("hosting needs Linux, macOS or another Unix")
