"""Teams on the screens."""

import re

import pytest

from tests.support.games import some_match
from tests.support.screens import presenter_of, running
from tests.support.talking import piped
from whomp.core.registry import GAMES
from whomp.tui.client.games.ending import Ending
from whomp.tui.client.lines import text_of
from whomp.tui.client.terminal.charts import ending_chart


def with_teams(game, until=None, teams="RG,BY"):
    rules = {"teams": teams, "round-limit": "6"}
    return some_match(game, len(teams) - 1, 2, until, preset="campaign", rules=rules)


async def test_two_friends_start_from_the_menu_and_never_pass_the_keyboard(home):
    async with running(home) as player:
        await player.press("f")
        await player.sees("2 v 2: RB,GY")
        await player.press("down", "right", "up", "enter")
        await player.sees("Partners pool their crowns")
        assert player.scene.game.teams == ((0, 1), (2, 3))
        await player.play(until=lambda state: state.round > 2)
        assert not player.scene.hand_covered


@pytest.mark.parametrize("game", GAMES)
async def test_a_pointer_is_marked_on_the_map_and_taken_back(home, game):
    async with running(home, with_teams(game)) as player:
        await player.decision()
        await player.press(".")
        assert "▼" in await player.sees("point at")
        await player.press(".")
        text = await player.sees("no longer point")
        assert "▼" not in text and "chat:" not in text  # one's own pointing is no news


async def test_without_colour_each_team_has_its_sign(home):
    async with running(home, with_teams("capitals"), (120, 40), colours="none") as player:
        marks = set(re.findall(r"[+=][RBGY](?=[★◆\d])", await player.sees("crowns")))
        assert marks == {"+R", "+G", "=B", "=Y"}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("teams", ["RG,BY", "RG,BYP"])
def test_the_ending_speaks_of_teams(game, teams):
    presenter = presenter_of(with_teams(game, lambda state: state.over, teams))
    ending, scene = Ending(presenter), presenter.scene
    winners = text_of(scene.team(scene.winners[0]))
    assert text_of(ending.banner().text).startswith(f"{winners} win.")
    assert len(ending_chart(ending, 70, 1)) == 3 and winners in text_of(ending.facts_in_full()[0])


def test_plain_text_names_the_teams_and_takes_a_pointer():
    table = "play", "capitals", "--plain", "--seats", "human:Ada,hare,mule,easy", "--seed", 1
    said = piped(["point", "point peru", "team hello"], *table, "--rule", "teams=rg,by")
    assert "Ada and Mule against Hare and Yellow." in said and "name a territory" in said.lower()
    assert "point at Peru" in said and "no partner at another screen" in said
