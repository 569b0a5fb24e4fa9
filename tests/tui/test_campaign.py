"""The campaign, and `all-in`, through the screens."""

from itertools import product

import pytest

from tests.support.games import as_match, capitals_position, position_match
from tests.support.screens import running
from whomp.core import Table, builtin_map, builtin_maps, new_game
from whomp.core.options import PRESETS
from whomp.core.registry import most_players
from whomp.tui.client.games.map_notes import CHARACTERS, usual_length
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.client.games.terms import MODE_TITLES

RULES = {"crowns": 15, "conquests": 1, "front": 3}


def test_every_preset_is_a_mode_with_a_length_for_every_table():
    for game, presenter in PRESENTERS.items():
        assert set(presenter.modes) == set(MODE_TITLES) == set(PRESETS)
        for name, preset in product(builtin_maps(), PRESETS):
            seats = range(2, most_players(game, builtin_map(name)) + 1)
            assert name in CHARACTERS and all(usual_length(game, name, preset, n) for n in seats)


async def test_the_form_suggests_campaign_tells_its_rules_and_scales_them_to_the_map(home):
    async with running(home) as player:
        await player.press("n")
        await player.sees("Campaign, suggested")
        await player.press("down", "right")
        text = await player.sees("at most 4 territories")
        assert "usually" in text and "gives a crown" in text and "mix your armies" in text
        await player.press("down", "right")
        await player.sees("at most 3 territories")
        await player.press("home", "enter")
        await player.decision()
        assert player.scene.game.rules["conquests"] == "3"
        await player.sees("Only 3 of each kind")


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_crowns_conquests_and_a_rivals_last_crown_are_shown(home, size):
    lands = {"Arg": "R9", "Mad": "B1", "Kam": "R9", "Eau": "R3", "Wau": "R", "Ngu": "R"}
    game, state = capitals_position(lands, **RULES)
    state.crowns = 4, 13
    async with running(home, position_match(game, state), size) as player:
        text = await player.sees("Bot1 wins next turn unless they lose Japan or")
        assert "0/1 taken" in text and "Bot1 leads" in text and "crowns" in text
        await player.key_in(game.parse("attack Kam Jpn 8", state))
        text = await player.sees("1/1 taken")
        assert player.scene.state.phase == "move" and "wins next turn" not in text
        await player.press("e")
        await player.sees("no conquest left")


async def test_a_mix_is_offered_and_the_front_is_explained(home):
    game, state = capitals_position({"Arg": "R12", "Mad": "N1"}, phase="buy", **RULES)
    state.points = 12
    async with running(home, position_match(game, state)) as player:
        await player.decision()
        await player.press("enter")
        await player.sees("8 of its 17 would fight at once")
        await player.press("enter")
        assert player.scene.state.units[game.board.find("Arg")] == (12, 3, 2)


async def test_all_in_sends_the_last_unit_into_an_empty_territory(home):
    lands = {"Arg": "R1", "Per": "B0", "Bra": "B5", "Mad": "N1"}
    game, state = capitals_position(lands, **{"all-in": "on"})
    async with running(home, position_match(game, state)) as player:
        await player.decision()
        await player.press("enter")
        await player.sees("Empty: it falls at once")
        await player.press("enter", "enter")
        assert player.scene.state.units[game.board.find("Arg")] == (0, 0, 0)
        await player.sees("takes Peru")


async def test_a_campaign_is_played_by_keys_to_an_ending_that_charts_crowns(home):
    game = new_game("capitals", 2, board="isles", preset="campaign", rules={"crowns": 4})
    async with running(home, as_match(Table(game, 1))) as player:
        await player.play()
        text = await player.sees("Game over")
        assert "last crown" in text and "Crowns, up to" in text
