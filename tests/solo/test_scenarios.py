"""Scenario files, their goals and stars, and playing them on each face."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support.scenarios import play_out
from whomp.ai import make_bot
from whomp.ai.bot import PassingBot
from whomp.ai.roster import built_in_bot
from whomp.core import SetupError, builtin_maps
from whomp.core.board.files import built_in_name
from whomp.core.practice.scenario import goal_in_words, is_met, land_at_stake, stars_for
from whomp.core.practice.scenario_files import read_scenario, shipped_scenarios

FERRY = """\
# Red has a big army at Beacon.
title: Über the Ferry
setting: The stones are free. Cross them.
game: capitals
map: narrows
rules: neutral=off
seats: you, mule
goal: take Bell Rock, Eastferry
rounds: 2
stars: rounds 2 1
position: capitals seats=2 round=2 order=RB turn=R phase=buy capitals=Bea,Ter
  lands=Bea:R40/20/20,WFe:R1,
  *:B1
"""


def read(text, encoding="utf-8"):
    return read_scenario(text.encode(encoding), "ferry.scenario", find_bot=built_in_bot)


def with_goal(goal):
    return read(FERRY.replace("take Bell Rock, Eastferry", goal))


def test_sixteen_ship_on_every_map_each_with_two_sentences_and_an_idea():
    starts = shipped_scenarios().values()
    assert [start.game.name for start in starts] == ["propaganda"] * 8 + ["capitals"] * 8
    assert {built_in_name(start.game.board) for start in starts} == set(builtin_maps())
    for scenario, _, _, bots in starts:
        assert scenario.idea and len(re.findall(r"\.( |$)", scenario.setting)) == 2
        assert all(built_in_bot(bot) == bot for bot in bots if bot)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (FERRY.replace("\n", "\r\n\r\n"), "utf-16"),
        (FERRY.replace("goal: take Bell Rock,", "GOAL = Take bell rock;"), "utf-8-sig"),
        (FERRY.replace("you, mule", "You,Mule").replace("=off", " = no"), "utf-8"),
        ("".join(f"\t{line}  \n" for line in FERRY.splitlines()), "utf-8"),
    ],
)
def test_a_file_is_the_same_however_it_is_saved(text, encoding):
    start, clean = read(text, encoding), read(FERRY)
    assert (start.scenario, start.position, start.bots) == (
        clean.scenario,
        clean.position,
        ("", "mule"),
    )


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("goal:", "gaol:", "line 8: .*gaol.*goal"),
        ("goal: take Bell Rock, Eastferry\n", "", "scenario: a scenario needs its goal"),
        ("Bell Rock,", "Bel Rok,", "line 8: there is no territory 'Bel Rok'; did you mean Bell"),
        ("take Bell Rock, Eastferry", "take Beacon", "line 8: .* met already"),
        ("take Bell Rock, Eastferry", "hold Ternhaven", "line 8: .* missed already"),
        ("take Bell", "take 3 of Bell", "line 8: there are not 3"),
        ("you, mule", "hare, mule", "line 7: one seat must be you"),
        ("you, mule", "you, evil.py:Bot", "line 7: .*evil.py"),
        ("you, mule", "you, mule, hare", "line 11: the position is for 2 players, not 3"),
        ("neutral=off", "neutral=maybe", "line 6: rule neutral cannot be"),
        ("narrows", "../narrow", "line 5: .*narrow"),
        ("rounds: 2", "rounds: two", "line 9: expected a whole number"),
        ("rounds: 2", "rounds: 2\nrounds: 3", "line 10: rounds is also on line 9"),
        ("rounds 2 1", "rounds 1 2", "line 10: the mark for three stars"),
        ("  *:B1", "", "line 11: .*Gullhaven is missing"),
        ("Cross them.", "\nCross them.", "line 4: expected key: value"),
        ("Cross them.", "x" * 60_000, "larger than 50 kB"),
    ],
    ids=range(17),
)
def test_a_wrong_file_is_refused_with_its_line_and_cause(old, new, said):
    with pytest.raises(SetupError, match=said):
        read(FERRY.replace(old, new))


@given(st.integers(0, len(FERRY)), st.integers(0, 12), st.text("09 ,:=*;\n\x1bRé-", max_size=6))
def test_a_mangled_file_is_a_scenario_that_can_be_played_or_is_refused(at, cut, junk):
    try:
        start = read(FERRY[:at] + junk + FERRY[at + cut :])
    except SetupError as error:
        assert str(error).startswith("ferry.scenario") and str(error).isprintable()
    else:
        assert start.scenario.title.isprintable() and play_out(start, PassingBot(), 0)[1].state.over


@pytest.mark.parametrize(
    ("goal", "words", "by_passing", "by_attacking"),
    [
        ("take Bel, EFe", "Take Bell Rock and Eastferry within 2 rounds.", 0, 3),
        ("take 1 of Bel, Fer", "Take 1 of Bell Rock and Ferndale within 2 rounds.", 0, 3),
        ("take 5 territories", "Take your way to 5 territories within 2 rounds.", 0, 2),
        ("hold Beacon", "Hold Beacon for 2 rounds.", 2, 0),  # the army marches off
        ("survive", "Let no rival win for 2 rounds.", 2, 2),
        ("score 9", "Reach a score of 9 within 2 rounds.", 0, 0),
        ("win", "Win within 2 rounds.", 0, 0),
    ],
)
def test_each_kind_of_goal(goal, words, by_passing, by_attacking):
    start = with_goal(goal)
    assert goal_in_words(start.scenario, start.game) == words
    assert play_out(start, PassingBot(), 1)[0] == by_passing
    assert play_out(start, make_bot("normal", "capitals"), 1, aims=True)[0] == by_attacking


def test_a_rival_goes_for_what_is_to_be_held():
    text = FERRY.replace("take Bell Rock, Eastferry", "hold Westferry").replace("mule", "tortoise")
    start = read(text.replace("*:B1", "Sal:B9/3/3,*:B1"))
    stars, table = play_out(start, PassingBot(), 1)
    assert (stars, table.state.round, table.history.steps[-1].move) == (0, 2, "goal-missed")


def test_in_propaganda_a_rivals_claim_ends_the_race_for_it():
    scenario, game, state, _ = shipped_scenarios()["race"]
    first, second = map(game.board.find, ("Kyoto", "Kii"))
    scenario, state = replace(scenario, count=2, lands=(first, second)), state.copy()
    state.claims = tuple(0 if land == first else -1 for land in range(game.board.size))
    assert (
        is_met(scenario, game, state) is None and land_at_stake(scenario, game, state, 1) == second
    )
    state.claims = tuple(1 if land == first else -1 for land in range(game.board.size))
    assert is_met(scenario, game, state) is False and stars_for(scenario, game, state) == 0


def test_the_list_and_a_wrong_name_or_file(run, tmp_path):
    listed = json.loads(run("scenarios", "--json")[1])
    assert len(listed) == 16 and listed[0].keys() == {"id", "game", "title", "goal", "stars"}
    (file := tmp_path / "mine.txt").write_text(FERRY.replace("narrows", "nowhere"), "utf-8")
    for name, said in (("harvst", "harvest"), (file, "mine.txt, line 5"), ("no.txt", "No such")):
        status, _, err = run("scenario", name)
        assert status == 2 and said in err
