"""Reading and printing lines on the standard streams."""

import asyncio
import codecs
import contextlib
import sys
import threading
from collections.abc import Callable, Iterable
from typing import Self

from rich.cells import cell_len

from whomp.core.text import sanitized
from whomp.tui.client.lines import Line, spoken

MAX_LINE = 1000  # bytes
_LONGEST_SENTENCE = 100_000
_RUB_OUT, _RUB_OUT_WORD, _RUB_OUT_LINE, _END_OF_INPUT = "\x08\x7f", "\x17", "\x15", "\x04"


class Console:
    """At a Unix terminal it reads key by key, so that news can be put before a half-typed line.

    Python's `readline` would do that too, but it writes escape sequences.
    """

    def __init__(self, echoes: bool) -> None:
        """`echoes` is whether the terminal shows what is typed, with its end of line."""
        self._echoes, self._is_at_prompt, self._is_reading = echoes, False, False
        self._edits, self._typed = echoes and sys.platform != "win32", ""
        self._restore = contextlib.ExitStack()
        # Unbuffered, or a thread that still waits on it would hold up Python's exit.
        self._input = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115

    def __enter__(self) -> Self:
        if self._edits:
            import termios
            import tty

            self._restore.enter_context(contextlib.suppress(termios.error))  # if it has gone
            self._restore.callback(termios.tcsetattr, 0, termios.TCSANOW, termios.tcgetattr(0))
            tty.setcbreak(0, termios.TCSANOW)
        return self

    def __exit__(self, *_: object) -> None:
        self._restore.close()
        self._leave_prompt()

    def say(self, lines: Iterable[Line]) -> None:
        for text in filter(None, (sanitized(spoken(said), _LONGEST_SENTENCE) for said in lines)):
            self._leave_prompt()
            print(text, flush=True)

    def _leave_prompt(self) -> None:
        if self._is_at_prompt:
            self._is_at_prompt = False
            print(flush=True)

    def ask(self, prompt: str, on_line: Callable[[str | None], object]) -> None:
        """Prompt, and pass the next line to `on_line`, or None at the end of input.

        Asking again while a line is awaited starts no second read, and shows what has been typed.
        """
        if not self._is_at_prompt:
            print(f"{prompt}> {self._typed}", end="", flush=True)
        self._is_at_prompt, loop = True, asyncio.get_running_loop()

        def take(text: str | None) -> None:
            self._is_reading = False
            if self._echoes and not self._edits and text is not None:
                self._is_at_prompt = False
            self._leave_prompt()
            on_line(text)

        def read() -> None:
            try:
                text = self._edit_line() if self._edits else self._read_line()
            except OSError:  # the terminal has gone
                text = None
            with contextlib.suppress(RuntimeError):  # the conversation is over
                loop.call_soon_threadsafe(take, text)

        if not self._is_reading:
            self._is_reading = True
            threading.Thread(target=read, daemon=True).start()

    def _read_line(self) -> str | None:
        """Read a line, or None at the end of input. A long one is cut to `MAX_LINE` + 1 bytes."""
        text = rest = self._input.readline(MAX_LINE + 1)
        while len(rest) > MAX_LINE and not rest.endswith(b"\n"):
            rest = self._input.readline(MAX_LINE + 1)
        return text.decode(sys.stdin.encoding, "replace") if text else None

    def _edit_line(self) -> str | None:
        typed_bytes = iter(lambda: self._input.read(1), b"")
        for key in codecs.iterdecode(typed_bytes, sys.stdin.encoding, "replace"):
            before = self._typed
            if key in "\r\n" or (key == _END_OF_INPUT and not before):
                self._typed = ""
                return None if key == _END_OF_INPUT else before
            if key in _RUB_OUT + _RUB_OUT_WORD + _RUB_OUT_LINE:
                last_word = before.rstrip().rpartition(" ")[0]
                self._typed = before[:-1] if key in _RUB_OUT else last_word * (key == _RUB_OUT_WORD)
            elif key >= " " and len(before) <= MAX_LINE:
                self._typed += key
            rubbed_out = "\b \b" * cell_len(before[len(self._typed) :])
            print(rubbed_out + self._typed[len(before) :], end="", flush=True)
        return None
