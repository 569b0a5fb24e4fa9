"""Teams: the house rule that names them, and the order in which they play."""

import re
from fractions import Fraction
from random import Random

from whomp.core.errors import SetupError
from whomp.core.notation import SEAT_LETTERS
from whomp.core.options import HouseRule

Teams = tuple[tuple[int, ...], ...]
NO_TEAMS = "none"
_BETWEEN_PARTNERS, _BETWEEN_TEAMS = re.compile(r"\s*[+&]\s*"), re.compile(r"VS?\.?|[\s,;:/|-]")


class TeamsRule(HouseRule, frozen=True):
    """Seats' letters, with commas between the teams."""

    def accept(self, given: object) -> str:
        text = str(given).strip().upper()
        if text in ("", "NONE", "OFF", "NO", "FALSE"):
            return NO_TEAMS
        words = filter(None, _BETWEEN_TEAMS.split(_BETWEEN_PARTNERS.sub("", text[:100])))
        teams = [sorted(map(SEAT_LETTERS.find, word)) for word in words]
        seats = [seat for team in teams for seat in team]
        if not seats or min(seats) < 0:
            raise SetupError(
                f"rule teams cannot be {str(given)[:40]!r}; use the seats' letters, "
                f"{SEAT_LETTERS}, with commas between teams, as in RG,BY"
            )
        if twice := [seat for seat in seats if seats.count(seat) > 1]:
            raise SetupError(f"rule teams names the seat {SEAT_LETTERS[twice[0]]} twice")
        return write_teams(tuple(map(tuple, teams)))


TEAMS = TeamsRule("teams", (NO_TEAMS,))


def write_teams(teams: Teams) -> str:
    words = ("".join(SEAT_LETTERS[seat] for seat in team) for team in sorted(teams))
    return ",".join(words) if any(len(team) > 1 for team in teams) else NO_TEAMS


def read_teams(value: str, players: int) -> Teams:
    """Return every seat's team, from the rule's own spelling. A seat that is not named is alone."""
    words = [] if value == NO_TEAMS else value.split(",")
    teams = [tuple(map(SEAT_LETTERS.index, word)) for word in words]
    named = {seat for team in teams for seat in team}
    if max(named, default=0) >= players:
        raise SetupError(
            f"rule teams names {SEAT_LETTERS[max(named)]}, but the {players} seats "
            f"are {SEAT_LETTERS[:players]}"
        )
    teams += [(seat,) for seat in range(players) if seat not in named]
    if len(teams) < 2:
        raise SetupError("rule teams puts everyone on one side; part the teams, as in RG,BY")
    return tuple(sorted(teams))


def teams_by_side(teams: Teams) -> Teams:
    """Return the team of each seat, and then that of a neutral army, which is alone."""
    by_seat = {seat: team for team in teams for seat in team}
    return *(by_seat[seat] for seat in sorted(by_seat)), (len(by_seat),)


def draw_order(teams: Teams, rng: Random) -> tuple[int, ...]:
    """Draw an order of play in which the teams alternate, as far as their sizes allow."""
    moments = {}
    for team in rng.sample(teams, len(teams)):
        for count, seat in enumerate(rng.sample(team, len(team)) if len(team) > 1 else team):
            moments[seat] = Fraction(2 * count + 1, len(team))
    return tuple(sorted(moments, key=moments.__getitem__))
