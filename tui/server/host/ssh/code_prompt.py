"""Asking a stranger for a code. No screen is started for them, so they see nothing else."""

import asyncio
import re
from collections.abc import Callable

from whomp.saves.club.codes import MAX_CODE

_ESCAPE_SEQUENCE = re.compile(rb"\x1b(\[[0-?]*[ -/]*[@-~]|O?.)")
_ENTER, _RUB_OUT, _CANCEL = b"\r\n", b"\x08\x7f", b"\x03\x04"


class CodePrompt:
    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._write = write
        self._typed = bytearray()
        self._lines = asyncio.Queue[str | None]()

    def say(self, text: str) -> None:
        self._write(text.replace("\n", "\r\n").encode())

    def take(self, data: bytes) -> None:
        for byte in _ESCAPE_SEQUENCE.sub(b"", data):
            if byte in _CANCEL:
                self.cancel()
            elif byte in _ENTER and self._typed:
                self._lines.put_nowait(self._typed.decode())
                self._typed.clear()
            elif byte in _RUB_OUT and self._typed:
                self._typed.pop()
                self._write(b"\b \b")
            elif 0x20 <= byte < 0x7F and len(self._typed) < MAX_CODE:
                self._typed.append(byte)
                self._write(bytes([byte]))

    def cancel(self) -> None:
        self._lines.put_nowait(None)

    async def ask(self) -> str | None:
        self.say("Code: ")
        line = await self._lines.get()
        self.say("\n")
        return line
