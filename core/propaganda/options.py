"""Propaganda's house rules."""

from collections.abc import Mapping

from msgspec import Struct

from whomp.core.options import DEAL, ROUND_LIMIT, HouseRule, number, number_or
from whomp.core.teams import TEAMS, Teams

HOUSE_RULES = (
    HouseRule("push", ("one-each", "any")),
    HouseRule("target", ("auto",), numeric=True),
    HouseRule("twos", ("chosen", "dealt")),
    DEAL,
    number("bounty"),
    ROUND_LIMIT,
    TEAMS,
)
TARGETS = {2: 55, 3: 35, 4: 20, 5: 15, 6: 15}
BALANCED_TARGETS = {4: 30, 5: 25, 6: 25}
DUEL_RULES = {"target": "40", "bounty": "2"}  # as written, two players seldom meet
FREE_CALL_ROUND = 31
HIGHEST_PUSH_ROLL = 6


class Options(Struct, frozen=True):
    push_any: bool
    target: int  # for the largest team
    twos_dealt: bool
    bounty: int  # points for each token that a player whomps with their own
    round_limit: int  # 0 for none
    team_of: Teams  # by seat

    @classmethod
    def read(cls, rules: Mapping[str, str], players: int, team_of: Teams = ()) -> "Options":
        return cls(
            push_any=rules["push"] == "any",
            target=number_or(rules["target"], TARGETS[players] * max(map(len, team_of), default=1)),
            twos_dealt=rules["twos"] == "dealt",
            bounty=number_or(rules["bounty"], 0),
            round_limit=number_or(rules["round-limit"], 0),
            team_of=team_of,
        )
