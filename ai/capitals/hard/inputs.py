"""The names of the network's inputs in Capitals.

Strengths are ratios, or shares of an average seat's, so that they carry over to any map.
"""

from typing import Annotated

from whomp.ai.compiling import Floats, Inputs


class SiteInputs(Inputs):
    """The inputs for one territory that matters: a stack, a capital or a depot."""

    in_use: float
    power: float
    log_power: float
    power_after_buying: float
    is_main: float
    is_capital: float
    is_own_capital: float
    recruits: float
    recruits_in_secret: float
    walled_in: float
    power_walled_in: float
    to_move: float
    falls_first: float  # before its owner's next turn
    falls_later: float
    falls_to_another: float
    margin_first: float
    margin_later: float
    power_at_stake: float
    capital_at_stake: float
    site_at_stake: float
    open_to_secret_depot: float
    near_missing_capital: float
    near_rival_main: float
    against_rival_main: float
    can_join_main: float
    can_reach_site: float
    can_join_partner: float
    # As an army
    lands_to_take: float
    rivals_lands_to_take: float
    best_prey: float
    best_depot: float
    best_capital: float
    capitals_in_reach: float
    tour_chance: float
    tour_margin: float


class SeatInputs(Inputs):
    alive: float
    few_players: float
    partners: float
    share_of_seats: float  # that its team has; 0 without partners
    team_land: float
    to_move: float
    moves_second: float
    turns_to_wait: float
    hand_is_seen: float
    force: float
    force_against_best: float
    spare_power: float
    main: float
    main_against_best: float
    best_army: float
    second_army: float
    size_of_armies: float
    land: float
    income: float
    income_against_best: float
    next_income: float
    lands_over: Annotated[Floats, 2]  # one-hot: 1 or 2 territories over a multiple of three
    cards: Annotated[Floats, 5]
    cards_worth: float
    sites: float
    has_no_site: float
    holds_own_capital: float
    nearly_eliminated: float
    lands_at_risk: float
    main_at_stake: float
    lands_to_take: float
    best_prey: float
    capitals: float
    capitals_likely_kept: float
    capitals_short: Annotated[Floats, 4]
    chance_to_keep_all: float
    wins_unless_stopped: float
    tour_chance: float
    tour_chance_now: float
    tour_margin: float
    chance_at_every_capital: float
    capitals_likely_taken: float
    crowns: float
    crowns_behind: float
    crowns_behind_late: float
    pace_to_last_crown: float
    turns_ahead_in_crowns: float
    rank_near_round_limit: float
    is_placing: float
    has_placed: float
    first_round: float
    rule_hold: float
    rule_capitals: float
    rule_crowns: float
    rule_conquests: float
    rule_front: float
