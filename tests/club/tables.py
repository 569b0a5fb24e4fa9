"""The tables that the club's tests sit at."""

from tests.support.games import some_match
from tests.support.waiting import eventually
from whomp.saves.match import Terms
from whomp.tui.protocol.tables import OpenSeat, Person, TableSpec

RATED = {"hints": False, "loading": False, "rated": True}


def long_game(players=2):
    return some_match(players=players, rules={"target": "200"})


def table_for(others=1, **terms):
    terms = Terms(**{"hints": False, "loading": False} | terms)
    return TableSpec("propaganda", (Person("Bea"), *[OpenSeat()] * others), terms=terms)


async def placings(host, match):
    result = await eventually(lambda: host.club.results.get(match.id))
    return [(each.name, each.place, each.rating_change) for each in result.placings]
