"""A league's fixtures are even, and its table follows the stated tie-breaks."""

from collections import Counter
from itertools import combinations

import pytest

from whomp.core.fixtures import make_fixtures
from whomp.saves.club.leagues import FORFEIT, Fixture, League, LeagueTerms


@pytest.mark.parametrize("seats", range(2, 7))
def test_all_meet_and_have_each_place_in_the_order_as_evenly_as_can_be(seats):
    for players in range(max(3, seats), 17):
        rounds = make_fixtures(players, seats)
        games = [game for each in rounds for game in each]
        assert all(len(set(game)) == seats for game in games)
        assert len(set(Counter(player for game in games for player in game).values())) == 1
        met = Counter(pair for game in games for pair in combinations(sorted(game), 2))
        assert len(met) == players * (players - 1) / 2
        unevenness = max(met.values()) - min(met.values())
        assert unevenness <= (0 if seats == 2 else 2 if (players, seats) == (16, 6) else 1)
        places = Counter(pair for game in games for pair in enumerate(game))
        assert len(places) == players * seats
        assert max(places.values()) - min(places.values()) == (seats == 2 and players % 2 == 0)
        at_once = max(max(Counter(p for game in each for p in game).values()) for each in rounds)
        assert at_once <= (1 if seats == 2 else 3)


def league_of(players, *games):
    """Each game names its players, the best first. "=" is a draw, and "-" before one a forfeit."""
    fixtures = []
    for game in games:
        places = {name: 1 if "=" in game else n for n, name in enumerate(game.strip("="), 1)}
        places = {name: FORFEIT if f"-{name}" in game else at for name, at in places.items()}
        places.pop("-", None)
        fixtures.append(Fixture(1, tuple(places), "", places))
    return League("", "", LeagueTerms("Test", "capitals"), list(players), fixtures=fixtures)


def table_of(league):
    return " ".join(f"{row.place}{row.identity}{row.points}" for row in league.standings())


@pytest.mark.parametrize(
    ("players", "games", "table"),
    [
        ("abcd", "abcd ab-c-d", "1a12 2b8 3c2 4d0"),
        ("abc", "=ab =ac bc", "1b3 2a2 3c1"),
        ("abcd", "cad bd", "1c4 2b2 3a2 4d0"),  # by wins
        ("abcd", "ba ac ad bc db cd", "1b4 2a4 3c2 4d2"),  # by points from each other
        ("abcde", "ac bd ce ce", "1c4 2a2 3b2 4d0 4e0"),  # by the points of those beaten
        ("abc", "ab bc ca", "1a2 1b2 1c2"),
    ],
)
def test_the_standings(players, games, table):
    assert table_of(league_of(players, *games.split())) == table


def test_one_who_has_left_keeps_their_points_and_is_no_champion():
    league = league_of("abc", "ab", "ac", "bc")
    league.dropped = ["a"]
    assert (table_of(league), league.champions()) == ("1b2 2c0 3a4", ["b"])
