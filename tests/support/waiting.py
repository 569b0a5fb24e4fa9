"""Waiting for something to happen, but never for ever."""

import asyncio
import time

import psutil

PATIENCE = 40  # seconds


def wait_for(condition, pause=lambda: time.sleep(0.02)):
    """The first true result of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        pause()
    return found


async def eventually(condition):
    """As `wait_for`, while the event loop runs."""
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):
            await asyncio.sleep(0.02)
    return found


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
