"""Capitals' house rules and standing orders."""

from collections.abc import Mapping

from msgspec import Struct

from whomp.core.options import ROUND_LIMIT, HouseRule, number_or, switch

HOUSE_RULES = (
    HouseRule("victory", ("capitals", "world")),
    HouseRule("neutral", ("auto", "on", "off")),
    switch("hold"),
    switch("stagger"),
    switch("continents"),
    switch("heavy"),
    ROUND_LIMIT,
)
STANDING_ORDERS = (
    HouseRule("defend", ("ask", "all")),
    HouseRule("casualties", ("cheapest", "ask")),
    HouseRule("roll", ("end", "ask"), numeric=True),  # a number: until that many units are left
)


class Options(Struct, frozen=True):
    capitals_win: bool
    neutral: bool
    hold: bool
    stagger: bool
    continents: bool
    heavy: bool
    round_limit: int  # 0 for none

    @classmethod
    def read(cls, rules: Mapping[str, str], players: int) -> "Options":
        return cls(
            capitals_win=rules["victory"] == "capitals",
            neutral=players == 2 if rules["neutral"] == "auto" else rules["neutral"] == "on",
            hold=rules["hold"] == "on",
            stagger=rules["stagger"] == "on",
            continents=rules["continents"] == "on",
            heavy=rules["heavy"] == "on",
            round_limit=number_or(rules["round-limit"], 0),
        )
