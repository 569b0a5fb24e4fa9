"""Games with mistakes in them, and their reviews."""

import asyncio

from tests.support.games import advance, some_match
from whomp.ai.runtime.jobs import perform
from whomp.ai.runtime.reviews import Reviewer


def idled_match(game, rounds=3):
    """A lost game, in which Ada did nothing at all."""
    match = some_match(game, until=lambda state: state.round > 0, preset="campaign")
    table = match.table
    while table.state.round <= rounds:
        if table.state.actor == table.state.turn == 0 and table.state.phase != "depot":
            table.play(0, "end")
        else:
            steps = len(table.history.steps)
            advance(table, until=lambda _, steps=steps: len(table.history.steps) > steps)
    table.end_early([1])
    return match


def reviewed(table, seat=0):
    """The review, made in this process."""

    async def run(job):
        return perform(job)

    return asyncio.run(Reviewer(table, seat, run).run())
