"""Words in any case, values of the obvious types, and names in any script."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whomp.ai import make_bot
from whomp.core import SetupError, Table, new_game
from whomp.core.text import JOINERS, sanitized


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (
            {"rules": {"round-limit": 20, "hold": True}},
            {"rules": {"round-limit": "20", "hold": "on"}},
        ),
        ({"rules": {"Round_Limit": None, "HEAVY": "Yes"}}, {"rules": {"heavy": "on"}}),
        ({"preset": "Balanced", "rules": {"Hold": False}}, {"rules": {"stagger": "on"}}),
    ],
)
def test_rules_may_be_given_in_any_case_and_as_numbers_or_bools(typed, clean):
    assert new_game("Capitals", 2, **typed).rules == new_game("capitals", 2, **clean).rules


def test_a_builtin_map_may_be_given_by_name():
    assert new_game("propaganda", 2, board="Isles").board.size == 24


def test_bots_may_be_called_as_the_screens_call_them():
    for title, level in (("Easy", "greedy"), ("NORMAL", "heuristic"), ("Hard bot", "mcts")):
        assert type(make_bot(title, "Capitals")) is type(make_bot(level, "capitals"))


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: new_game("propaganda", 2, rules={"target": 2.5}),
        lambda: new_game("propaganda", 2, rules={"target": True}),
        lambda: new_game("propaganda", 2, rules={3: "on"}),
        lambda: new_game("propaganda", 2, rules=["target=20"]),
        lambda: new_game("propaganda", 2, board="atlantis"),
        lambda: new_game("propaganda", 2, board=42),
        lambda: new_game("propaganda", "2", preset="balanced"),
        lambda: new_game("propaganda", 2.0),
        lambda: new_game(None, 2),
        lambda: new_game("capitals", 2, preset=None),
        lambda: make_bot(3, "capitals"),
        lambda: make_bot("mcts", new_game("capitals", 2)),
        lambda: Table("capitals"),
        lambda: Table(new_game("capitals", 2)).view(2),
        lambda: Table(new_game("propaganda", 2)).view(9),
        lambda: Table(new_game("propaganda", 2)).view("0"),
    ],
)
def test_an_argument_that_makes_no_sense_is_a_setup_error(attempt):
    with pytest.raises(SetupError):
        attempt()


@pytest.mark.parametrize("name", ["علی\u200cرضا", "ශ්\u200dරී", "👩🏽\u200d🚀", "🏳\ufe0f\u200d🌈"])
def test_joiners_are_kept_between_letters(name):
    assert sanitized(name, 16) == name


def test_joiners_that_join_nothing_are_dropped():
    assert sanitized("\u200dA\u200c\u200c\u200db\u200d \u200c c\u200d\x1b", 16) == "A\u200cb c"
    assert sanitized("abc\u200cd", 4) == "abc"


@given(st.text(f"ab \t\x1b\u202e\u0301{JOINERS}", max_size=12))
def test_cleaning_a_name_twice_changes_nothing(text):
    once = sanitized(text, 8)
    assert sanitized(once, 8) == once and not {"\x1b", "\u202e"} & set(once)
