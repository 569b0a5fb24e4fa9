"""Where each bot's rating settles if it sits as a person, against its rating on the ladder."""

import sys
from statistics import mean

from tests.benchmarks.mixed_tables import WEIGHTS, mixed_games
from whomp.ai.rivals import ratings_at
from whomp.core.game import MAX_PLAYERS
from whomp.core.registry import GAMES
from whomp.saves.club.ratings import Skill, after_game

FIRST_SEED, SEATS_FILLED = 700_000, 1200  # other games than the ladder's


def settled(bot, games, ladder):
    """The mean of its rating over the second half of its games, having begun as a newcomer."""
    skill, course = Skill(), []
    for bots, places in games:
        for seat in (seat for seat, each in enumerate(bots) if each == bot):
            skills = [Skill.fixed(ladder[each]) for each in bots]
            skills[seat] = skill
            skill = after_game(skills, places)[seat]
            course.append(skill.rating)
    return mean(course[len(course) // 2 :])


if __name__ == "__main__":
    for name in sys.argv[1:] or GAMES:
        for players in range(2, MAX_PLAYERS + 1):
            games = list(mixed_games(name, players, FIRST_SEED, SEATS_FILLED // players))
            ladder = ratings_at(name, players)
            gaps = {bot: round(settled(bot, games, ladder) - ladder[bot]) for bot in WEIGHTS}
            print(name, players, gaps, flush=True)
