"""Bots' processes. They can be stopped at any moment, and end when their parent does.

They are plain subprocesses on pipes: a thread would stall the screen, and a `multiprocessing`
pool can neither stop one task nor be started safely inside a running Textual app.
"""

import contextlib
import os
import queue
import subprocess
import sys
import threading
from typing import IO

import msgspec

from whomp.ai.jobs import Decide, Job, Outcome, Prepare, perform
from whomp.core.text import plain

_READY = b"ready"
LOAD_SECONDS = 30.0
_NICENESS = 10


class WorkerFailed(Exception):
    """A job ran out of time, or took its process down."""


def _send(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(len(data).to_bytes(4) + data)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    """The next message, or nothing once the other end has gone."""
    return pipe.read(int.from_bytes(pipe.read(4)))


class Worker:
    """One process, which does one job at a time."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            # -P: a folder named like a module, where the game was started, must not be imported.
            [sys.executable, "-P", "-c", "from whomp.ai.worker import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl+C is for the parent to handle
        )
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._ready = False
        self._loaded = b"", ""
        self.stopped = False
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout and self._process.stdin
        with self._process.stdout as pipe:
            while answer := _receive(pipe):
                self._answers.put(answer)
        self._answers.put(b"")
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def run(self, job: Job, timeout: float) -> Outcome:
        """Blocks until `job` is done. On `WorkerFailed` the worker has been stopped."""
        if not self._ready:
            self._ready = self._answer(LOAD_SECONDS) == _READY
        if isinstance(job, Decide) and (job.setup, job.bot) != self._loaded:
            # Loading is not thinking, so it does not count against the timeout.
            loading = self._exchange(Prepare(job.setup, job.bot), LOAD_SECONDS)
            if loading.error:
                return loading
            self._loaded = job.setup, job.bot
        return self._exchange(job, timeout)

    def _exchange(self, job: Job, timeout: float) -> Outcome:
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):  # a dead process shows in its answer
            _send(self._process.stdin, msgspec.msgpack.encode(job))
        try:
            return msgspec.msgpack.decode(self._answer(timeout), type=Outcome)
        except msgspec.DecodeError as error:
            return Outcome(error=plain(f"its notes: {error}", 200))

    def _answer(self, timeout: float) -> bytes:
        try:
            if answer := self._answers.get(timeout=timeout):
                return answer
            cause = "its process ended"
        except queue.Empty:
            cause = f"no answer in {timeout:.1f} s"
        self.stop()
        raise WorkerFailed(cause)

    def stop(self) -> None:
        self.stopped = True
        self._process.kill()


def serve() -> None:
    """The worker's own side."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "r+b") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 0)  # what a bot reads or prints must not touch the pipes
        os.dup2(nowhere.fileno(), 1)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        while job := _receive(requests):
            jobs.put(job)
        os._exit(0)  # the parent is gone: stop, even in the middle of a thought

    threading.Thread(target=listen, daemon=True).start()
    _send(answers, _READY)
    while True:
        outcome = perform(msgspec.msgpack.decode(jobs.get(), type=Job))
        try:
            data = msgspec.msgpack.encode(outcome)
        except (TypeError, ValueError, OverflowError) as error:
            data = msgspec.msgpack.encode(Outcome(error=plain(f"its notes: {error}", 200)))
        _send(answers, data)
