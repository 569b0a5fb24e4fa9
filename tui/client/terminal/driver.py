"""Textual's Unix driver, made to survive odd bytes and being stopped."""

import codecs
import contextlib
import os
import select
import threading

from textual.drivers.linux_driver import LinuxDriver
from textual.events import Resize
from textual.message import Message
from textual.messages import InBandWindowResize


class UnixDriver(LinuxDriver):
    _started = False

    def start_application_mode(self) -> None:
        if self._started:  # continued after SIGSTOP: a second reader would scramble the keys
            self.suspend_application_mode()
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._started = True

    def stop_application_mode(self) -> None:
        self._started = False
        super().stop_application_mode()

    def process_message(self, message: Message) -> None:
        """Drop in-band resizes, so the size is always the terminal device's.

        A host limits the device's size, whereas an in-band report can claim any.
        """
        if not isinstance(message, Resize | InBandWindowResize):
            super().process_message(message)

    def run_input_thread(self) -> None:
        """Feed Textual through a pipe that carries only valid UTF-8, as it decodes strictly."""
        terminal, (self.fileno, valid), (stopped, stop) = self.fileno, os.pipe(), os.pipe()
        copying = threading.Thread(target=_copy_as_utf8, args=(terminal, valid, stopped))
        copying.start()
        try:
            super().run_input_thread()
        finally:
            os.close(stop)
            os.close(self.fileno)
            self.fileno = terminal
            copying.join()
            os.close(valid)
            os.close(stopped)


def _copy_as_utf8(source: int, target: int, stopped: int) -> None:
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    with contextlib.suppress(OSError):  # either end has gone
        while stopped not in select.select([source, stopped], [], [])[0]:
            if not (data := os.read(source, 1024)):
                return
            os.write(target, decoder.decode(data).encode())
