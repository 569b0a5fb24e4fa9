"""The bots with names."""

import json
from itertools import pairwise

import pytest

from tests.support.games import advance
from tests.support.screens import running
from tests.support.terminal import whomp
from whomp.ai.rivals import RIVALS, ratings_at
from whomp.ai.roster import BOT_TITLES
from whomp.core import Table, new_game
from whomp.core.registry import GAMES
from whomp.saves.club.ratings import Skill


@pytest.mark.parametrize("game", GAMES)
def test_every_built_in_bot_has_a_rating_and_the_rivals_are_listed_from_the_weakest(game):
    assert all(ratings_at(game, size).keys() == BOT_TITLES.keys() for size in range(2, 7))
    steps = [ratings_at(game, 2)[b] - ratings_at(game, 2)[a] for a, b in pairwise(RIVALS)]
    assert len(steps) >= 5 and min(steps) > 0


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("rival", list(RIVALS)[:-1])
def test_each_plays_a_whole_game(game, rival):
    rules = new_game(game, 3, board="isles", preset="campaign", rules={"round-limit": 12})
    assert advance(Table(rules, 1), rival).state.over


def test_they_are_seated_by_name_in_any_case():
    options = "--games", 2, "--rule", "round-limit=3", "--json"
    report = json.loads(whomp("arena", "capitals", "--seats", "Duckling,HARE", *options).stdout)
    assert [(seat["bot"], seat["errors"]) for seat in report["seats"]] == [
        ("duckling", 0),
        ("hare", 0),
    ]


@pytest.mark.parametrize(
    ("rating", "rivals"), [(900, ["Duckling", "Tortoise"]), (2200, ["Owl", "Fox"])]
)
async def test_quick_play_picks_rivals_near_the_players_rating(home, rating, rivals):
    async with running(home) as player:
        club = player.server.club
        club.accounts.create_if_local("local", 0)
        club.ratings.put("local", "propaganda", "bots", Skill.fixed(rating))
        await player.press("s", "escape")
        await player.sees(f"Propaganda, v {', '.join(rivals)}")
        await player.press("p")
        await player.until(lambda: player.board)
        assert [seat.name for seat in player.scene.status.seats[1:]] == rivals


async def test_the_new_game_form_describes_a_rival_and_a_map_with_its_usual_length(home):
    async with running(home) as player:
        await player.press("n", "down", "down", "right", "right")
        text = await player.sees("three crossings")
        assert "The Narrows" in text and " rounds" in text and "on the world" not in text
        await player.press(*["down"] * 5)
        chosen = player.app.focused.parent.field.value.bot
        assert f"{RIVALS[chosen].title} {ratings_at('propaganda', 3)[chosen]}" in text
        await player.sees(RIVALS[chosen].about[:30])
