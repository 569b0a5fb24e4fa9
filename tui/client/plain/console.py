"""Reading and printing lines on the standard streams."""

import asyncio
import contextlib
import sys
import threading
from collections.abc import Callable, Iterable

from whomp.core.text import sanitized
from whomp.tui.client.lines import Line, spoken

MAX_LINE = 1000  # bytes
_LONGEST_SENTENCE = 100_000


class Console:
    def __init__(self, echoes: bool) -> None:
        """`echoes` is whether the terminal shows what is typed, with its end of line."""
        self._echoes, self._is_at_prompt, self._is_reading = echoes, False, False
        # Unbuffered, or a thread that still waits on it would hold up Python's exit.
        self._input = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115

    def say(self, lines: Iterable[Line]) -> None:
        for said in filter(None, lines):
            self.leave_prompt()
            print(sanitized(spoken(said), _LONGEST_SENTENCE), flush=True)

    def leave_prompt(self) -> None:
        if self._is_at_prompt:
            self._is_at_prompt = False
            print(flush=True)

    def ask(self, prompt: str, on_line: Callable[[str | None], object]) -> None:
        """Prompt, and pass the next line to `on_line`, or None at the end of input.

        Asking again while a line is awaited starts no second read.
        """
        if not self._is_at_prompt:
            print(f"{prompt}> ", end="", flush=True)
        self._is_at_prompt, loop = True, asyncio.get_running_loop()

        def take(text: str | None) -> None:
            self._is_reading = False
            if self._echoes and text is not None:
                self._is_at_prompt = False
            self.leave_prompt()
            on_line(text)

        def read() -> None:
            text = self._read_line()
            with contextlib.suppress(RuntimeError):  # the conversation is over
                loop.call_soon_threadsafe(take, text)

        if not self._is_reading:
            self._is_reading = True
            threading.Thread(target=read, daemon=True).start()

    def _read_line(self) -> str | None:
        """Read a line, or None at the end of input. A long one is cut to `MAX_LINE` + 1 bytes."""
        try:
            text = rest = self._input.readline(MAX_LINE + 1)
            while len(rest) > MAX_LINE and not rest.endswith(b"\n"):
                rest = self._input.readline(MAX_LINE + 1)
        except OSError:  # the terminal has gone
            return None
        return text.decode(sys.stdin.encoding, "replace") if text else None
