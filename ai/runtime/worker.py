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
from math import ceil
from typing import IO

import msgspec

from whomp.ai.roster import COMPILED
from whomp.ai.runtime.jobs import Job, Outcome, Prepare, needs_own_process, perform
from whomp.core.framing import framed, read_frame
from whomp.core.text import sanitized

_READY = b"ready"
LOAD_SECONDS = 30.0
COMPILING_SECONDS = 600.0  # for the Hard bot, the first time on a machine
_NICENESS = 10
_BUILT_IN_TRIES = 3
_WAITING_SLICE = 0.25  # seconds


class WorkerFailed(Exception):
    """A job ran out of time, or its process ended or could not be started."""


class _TimedOut(WorkerFailed):
    pass


def _send(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(framed(data))
    pipe.flush()


class _Process:
    """One subprocess, and the exchange of jobs and answers with it. Raises `WorkerFailed`."""

    def __init__(self) -> None:
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._ready = False
        self._loaded: Prepare | None = None
        try:
            self._child = subprocess.Popen(
                # -P: a folder named like a module, where the game was started, is not imported.
                [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
                # Out of reach of Ctrl+C. Not a new session: Linux would schedule that as an
                # equal of the screen's, however nice it is.
                process_group=0,
            )
        except OSError as error:
            raise WorkerFailed(f"its process could not be started: {error.strerror}") from None
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._child.stdout and self._child.stdin
        with self._child.stdout as pipe:
            while answer := read_frame(pipe):
                self._answers.put(answer)
        self._answers.put(b"")
        self._child.wait()
        with contextlib.suppress(OSError):
            self._child.stdin.close()

    @property
    def has_ended(self) -> bool:
        return self._child.poll() is not None

    def run(self, job: Job, timeout: float) -> Outcome:
        if not self._ready:
            self._ready = self._answer(LOAD_SECONDS) == _READY
        prepare = Prepare(job.setup, job.bot)
        if job != prepare and prepare != self._loaded:
            # Loading is not thinking, so it does not count against the timeout.
            limit = COMPILING_SECONDS if prepare.bot in COMPILED else LOAD_SECONDS
            if (outcome := self._exchange(prepare, limit)).error:
                return outcome
            self._loaded = prepare
        return self._exchange(job, timeout)

    def _exchange(self, job: Job, timeout: float) -> Outcome:
        assert self._child.stdin
        with contextlib.suppress(OSError, ValueError):  # a dead process shows in its answer
            _send(self._child.stdin, msgspec.msgpack.encode(job))
        try:
            return msgspec.msgpack.decode(self._answer(timeout), type=Outcome)
        except msgspec.DecodeError as error:
            return Outcome(error=sanitized(f"its notes: {error}", 200))

    def _answer(self, timeout: float) -> bytes:
        # Wait in slices, so that suspending the program, for however long, uses up only one.
        for _ in range(ceil(timeout / _WAITING_SLICE)):
            with contextlib.suppress(queue.Empty):
                if answer := self._answers.get(timeout=_WAITING_SLICE):
                    return answer
                raise WorkerFailed("its process ended")
        raise _TimedOut(f"no answer in {timeout:.1f} s")

    def kill(self) -> None:
        self._child.kill()


class Worker:
    """Does one job at a time, in a process that is replaced whenever it fails."""

    def __init__(self) -> None:
        self.stopped = False
        self._process: _Process | None = None
        self._lock = threading.Lock()  # `stop` comes from another thread

    def run(self, job: Job, timeout: float) -> Outcome:
        """Blocks until `job` is done. A failure comes back as the outcome's `error`.

        Whomp's own code is asked again if its process fails; a user's bot may be the cause.
        """
        outcome = Outcome()
        for _ in range(1 if needs_own_process(job) else _BUILT_IN_TRIES):
            try:
                return self._live_process().run(job, timeout)
            except WorkerFailed as failure:
                timed_out = isinstance(failure, _TimedOut)
                outcome = Outcome(seconds=timeout, error=str(failure), timed_out=timed_out)
                self._drop_process()
        return outcome

    def _live_process(self) -> _Process:
        with self._lock:
            if self.stopped:
                raise WorkerFailed("it was stopped")
            if self._process is None or self._process.has_ended:
                self._process = _Process()
            return self._process

    def _drop_process(self) -> None:
        with self._lock:
            if self._process:
                self._process.kill()
            self._process = None

    def stop(self) -> None:
        """Kill the process, even in the middle of a job, and never start another."""
        self.stopped = True
        self._drop_process()


def serve() -> None:
    """Run in the worker process: do the jobs from stdin, and write their outcomes to stdout."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "r+b") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 0)  # what a bot reads or prints must not touch the pipes
        os.dup2(nowhere.fileno(), 1)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        while job := read_frame(requests):
            jobs.put(job)
        os._exit(0)  # the parent is gone: stop, even in the middle of a thought

    threading.Thread(target=listen, daemon=True).start()
    _send(answers, _READY)
    while True:
        outcome = perform(msgspec.msgpack.decode(jobs.get(), type=Job))
        try:
            data = msgspec.msgpack.encode(outcome)
        except (TypeError, ValueError, OverflowError) as error:
            data = msgspec.msgpack.encode(Outcome(error=sanitized(f"its notes: {error}", 200)))
        _send(answers, data)
