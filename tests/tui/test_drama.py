"""Animation, the ending, and the first screen."""

import re
import shutil
from pathlib import Path

import pytest

from tests.support.games import (
    advance,
    as_match,
    capitals_position,
    position_match,
    propaganda_match,
)
from tests.support.screens import presenter_of, running
from whomp.core import Table, new_game
from whomp.core.capitals.events import Rolled
from whomp.core.registry import GAMES
from whomp.tui.client.lines import text_of

COLOUR = {"colours": "truecolor", "characters": "unicode"}
TOKENS = "tokens=Per,Per,Per,Per;Jpn,Ala,Bra,Ala"


def frames_of(match, *moves):
    presenter, table = presenter_of(match), match.table
    before = len(table.history.steps)
    table.play(0, *moves)
    while table.play_automatic({"roll": "end", "defend": "all", "casualties": "cheapest"}):
        pass
    return list(presenter.animate([e for step in table.events(0, before) for e in step], 78))


def storming(**rules):
    lands = {"Arg": "R3", "Mad": "N4", "Kam": "R9", "Jpn": "B3"}
    return position_match(*capitals_position(lands, **rules))


def test_a_battle_travels_shows_every_die_drains_and_ends_in_a_banner():
    match = storming()
    frames = frames_of(match, "attack Kam Jpn 8")
    roll = next(e for step in match.table.events(0) for e in step if type(e) is Rolled)
    assert text_of(frames[0].traveller.text).strip() == "R8"
    first, _, drained = ([text_of(row) for row in f.dice.lines] for f in frames[4:7])
    hits = sum(face in "12" for face in roll.attack_dice)
    assert re.findall(r" (\d) ", first[0].split("hit")[1]) == sorted(roll.attack_dice)
    assert f"{hits} hit" in first[0]
    left = [int(re.search(r"[━╌] (\d+)", rows[1])[1]) for rows in (first, drained)]
    assert left == [3, max(0, 3 - hits)]
    assert frames[-1].banner.word == "Capital!"
    assert "2 of 3 capitals" in text_of(frames[-1].banner.text)


def test_a_whomp_a_call_and_an_elimination_get_their_moments():
    whomp = frames_of(propaganda_match(TOKENS), "4 Bra")
    board = new_game("propaganda", 2).board
    journeys = dict.fromkeys(tuple(board.codes[at] for at in f.about) for f in whomp)
    assert list(journeys) == [("Per", "Bra"), ("Bra",), ("Bra", "Jpn")]
    call = frames_of(propaganda_match(TOKENS, target="5"), "end", "declare")
    lands = {"Arg": "R3", "Mad": "G1", "EAf": "R20"}
    wiped = frames_of(position_match(*capitals_position(lands, players=3)), "attack EAf Mad 19")
    banners = [frame.banner.word for frame in (*whomp, *call, *wiped) if frame.banner]
    assert banners == ["Whomp!", "Propaganda!", "Capital!", "Eliminated"]


async def test_keys_typed_ahead_skip_the_animation_and_still_count(home):
    match = propaganda_match(TOKENS)
    async with running(home, match, pace="slow", **COLOUR) as player:
        await player.decision()
        await player.press(":", *"4 Bra", "enter", "2", "tab", "enter")
        await player.sees("Any key skips")
        assert player.scene.state.budget == 5 and match.table.state.budget == 3
        await player.press("u", "u")
        assert player.scene.state.budget == 9 and player.page.animator.frame is None


async def test_an_animation_ends_by_itself(home):
    async with running(home, propaganda_match(TOKENS), pace="fast", **COLOUR) as player:
        await player.decision()
        await player.press("4", "/", *"Brazil", "enter", "enter")
        await player.sees("sends Bot1's 3 back to Japan")
        await player.sees("move, 5 left")


@pytest.mark.parametrize("off", [{"pace": "instant"}, {"pace": "slow", "animation": False}])
async def test_it_can_be_turned_off(home, off):
    async with running(home, propaganda_match(TOKENS), **off) as player:
        await player.decision()
        await player.press("2", "tab", "enter")
        assert player.scene.state.budget == 7


async def test_the_key_that_skips_to_the_ending_does_not_also_answer_it(home):
    game, state = capitals_position({"Arg": "R3", "Mad": "R1", "Kam": "R60", "Jpn": "B1"})
    async with running(home, position_match(game, state), pace="slow") as player:
        await player.decision()
        await player.press("/", *"Kam", "enter", "enter", "1", "enter")
        await player.until(lambda: player.page.animator.frame)
        await player.press("n")
        assert "Ada wins. One side holds every capital." in await player.sees("Game over")
        assert len(player.server.rooms) == 1 and player.scene.state.over


@pytest.mark.parametrize("name", GAMES)
def test_the_charts_agree_with_the_positions_as_each_turn_began(name):
    match = as_match(advance(Table(new_game(name, 4), 3)))
    table, charts = match.table, presenter_of(match).course().charts
    states = [*(mark.state for mark in table.history.checkpoints[1:]), table.state]
    for seat in range(4):
        assert next(iter(charts.values()))[seat] == [table.game.standing(s)[seat] for s in states]
        if name == "capitals":
            units = [sum(sum(s.units[at]) for at in s.lands_of(seat)) for s in states]
            assert charts["Units"][seat] == units


@pytest.mark.parametrize(("name", "biggest"), [("propaganda", "whomp"), ("capitals", "battle")])
async def test_the_whole_ending_fits_80x24_at_a_table_of_six(home, name, biggest):
    match = as_match(advance(Table(new_game(name, 6), 5)))
    async with running(home, match, **COLOUR) as player:
        text = await player.sees("Game over")
        parts = "wins.", "Turning point", f"Biggest {biggest}", "Luck", "Bot5", "Rematch", "Leave"
        assert [part for part in parts if part not in text] == [] and "…" not in text


async def test_one_key_starts_a_game_and_the_last_set_up_outlives_the_program(home):
    async with running(home) as player:
        await player.press("p")
        await player.sees("place your 3")
        await player.press("q", "n", "down", "right", "down", "right", "home", "enter")
        await player.decision()
    async with running(home, name="Zoë") as player:
        await player.sees("Capitals, v ")
        await player.press("p")
        await player.decision()
        assert (player.scene.board.name, player.scene.name(0)) == ("Isles", "Zoë")


@pytest.mark.parametrize(
    "damage", [None, b"", b"\xff[", b'{"alone": {"game": "chess", "seats": []}}']
)
async def test_a_remembered_table_opens_and_a_damaged_one_is_passed_over(home, damage):
    home.mkdir(exist_ok=True)
    file = shutil.copy(Path(__file__).with_name("fixtures") / "settings.tables.json", home)
    if damage is not None:
        Path(file).write_bytes(damage)
    async with running(home) as player:
        await player.press("n", "enter")
        await player.decision()
        assert player.scene.game.name == ("capitals" if damage is None else "propaganda")
