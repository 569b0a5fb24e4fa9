"""Campaigns among bots that are drawn at random, placed as a club places them."""

from random import Random

from whomp.ai.roster import BOT_TITLES, HARD
from whomp.ai.runtime.clock import TurnClock
from whomp.ai.runtime.jobs import perform
from whomp.core import Table, new_game
from whomp.saves.match import Match, Seat
from whomp.saves.placing import places

THINK, ROUND_CAP = 0.25, 100
# Owl is Hard, and takes most of the time. Random teaches little.
WEIGHTS = {bot: {"owl": 0.4, "random": 0.4}.get(bot, 1) for bot in BOT_TITLES if bot != HARD}


def mixed_games(name, players, first_seed, count):
    """Yield each game's bots and their places, by seat."""
    game = new_game(name, players, preset="campaign")
    for seed in range(first_seed, first_seed + count):
        bots = Random(seed).choices(list(WEIGHTS), list(WEIGHTS.values()), k=players)
        table, clocks = Table(game, seed), [TurnClock(THINK) for _ in bots]
        while not table.state.over and table.state.round <= ROUND_CAP:
            if not table.play_automatic({}):
                seat = table.state.actor
                clocks[seat].charge(outcome := perform(clocks[seat].job(table, bots[seat])))
                table.play(seat, outcome.move)
        match = Match(table, [Seat(bot, bot) for bot in bots])
        yield bots, [each.place for each in places(match)]
