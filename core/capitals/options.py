"""Capitals' house rules, presets and standing orders."""

from collections.abc import Mapping
from math import sqrt

from msgspec import Struct

from whomp.core.capitals.dealing import WORLD_SIZE
from whomp.core.capitals.force import DiceRule
from whomp.core.options import DEAL, ROUND_LIMIT, HouseRule, number, number_or, switch
from whomp.core.teams import TEAMS, Teams

HOUSE_RULES = (
    number("crowns"),
    number("conquests"),
    number("front"),
    switch("truce"),
    number("handicap"),
    DEAL,
    HouseRule("victory", ("capitals", "world")),
    HouseRule("neutral", ("auto", "on", "off")),
    switch("hold"),
    switch("stagger"),
    switch("continents"),
    switch("heavy"),
    switch("all-in"),
    ROUND_LIMIT,
    TEAMS,
)
MOST_WITH_NEUTRAL = 3  # players, in a campaign
STANDING_ORDERS = (
    HouseRule("defend", ("ask", "all")),
    HouseRule("casualties", ("cheapest", "ask")),
    HouseRule("roll", ("end", "ask"), numeric=True),  # a number: until that many units are left
)


def balanced_rules(players: int) -> dict[str, str]:
    return {"hold": "on", "stagger": "on"} if players <= 3 else {}


def campaign_rules(players: int, territories: int, team: int) -> dict[str, str]:
    """Return the house rules of the `campaign` preset, scaled to the map.

    `front` grows with the armies, and `conquests` with the distance across the map.
    """
    scale = territories / WORLD_SIZE
    rules = {
        "crowns": str(15 * team),
        "conquests": str(round(4 * sqrt(scale))),
        "front": str(round(3 * max(scale, 1))),
        "truce": "on",
        "deal": "fair",
    }
    # Without these, the first of two wins too often, and the first of three too seldom.
    if players == 2:
        rules["handicap"] = str(max(1, round(3 * scale)))
    elif players <= MOST_WITH_NEUTRAL:
        rules["neutral"] = "on"
    return rules


class Options(Struct, frozen=True):
    capitals_win: bool
    crowns: int  # how many crowns win; 0 if it takes every capital instead
    conquests: int  # the most in a turn; 0 for no limit
    truce: bool
    handicap: int
    dice: DiceRule
    neutral: bool
    hold: bool  # whether a win waits for the winner's next turn
    stagger: bool
    continents: bool
    must_stay: int  # units that may not leave a territory
    round_limit: int  # 0 for none
    team_of: Teams  # by side

    @classmethod
    def read(cls, rules: Mapping[str, str], players: int, team_of: Teams = ()) -> "Options":
        capitals_win = rules["victory"] == "capitals"
        crowns = number_or(rules["crowns"], 0) if capitals_win else 0
        return cls(
            capitals_win=capitals_win,
            crowns=crowns,
            conquests=number_or(rules["conquests"], 0),
            truce=rules["truce"] == "on",
            handicap=number_or(rules["handicap"], 0),
            dice=dice_rule(rules),
            neutral=players == 2 if rules["neutral"] == "auto" else rules["neutral"] == "on",
            hold=rules["hold"] == "on" or crowns > 0,
            stagger=rules["stagger"] == "on",
            continents=rules["continents"] == "on",
            must_stay=0 if rules["all-in"] == "on" else 1,
            round_limit=number_or(rules["round-limit"], 0),
            team_of=team_of,
        )


def dice_rule(rules: Mapping[str, str]) -> DiceRule:
    return DiceRule(rules["heavy"] == "on", number_or(rules["front"], 0))
