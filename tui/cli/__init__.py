"""The `whomp` command."""

import gc
import os
import sys

from whomp.tui import __version__


def print_version() -> None:
    print(f"whomp {__version__}")


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the sums are small; threads only cost
    # Under Kitty's key protocol, Alt alone counts as a key and an input method's text is misread.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    os.environ.setdefault("TEXTUAL_FPS", "240")  # a dialog takes two frames, and waits for each
    # These two skip the argument parser, whose import would be most of their time.
    if [word.lower() for word in sys.argv[1:]] == ["--version"]:
        print_version()
    elif not sys.argv[1:] and "_WHOMP_COMPLETE" not in os.environ:
        gc.disable()  # until the menu is drawn: importing makes many objects, and no garbage
        from whomp.tui.cli.failure import exit_status
        from whomp.tui.cli.launch import run

        sys.exit(exit_status(run))
    else:
        gc.disable()
        from whomp.tui.cli.failure import exit_status
        from whomp.tui.cli.program import run_command

        gc.freeze()
        gc.enable()
        sys.exit(exit_status(lambda: run_command(sys.argv[1:])))
