"""What the network is shown of a position in Propaganda, between turns or during set-up."""

from math import exp
from typing import Annotated

from whomp.ai.compiling import Floats, Inputs, Record, Records, compiled
from whomp.ai.network import SITES, clear
from whomp.ai.propaganda.gathering import FAR, POINTS_PER_TURN
from whomp.ai.propaganda.hard.goals import (
    Goal,
    Goals,
    Memory,
    anchor_of,
    find_goals,
    surroundings,
)
from whomp.ai.propaganda.hard.model import (
    PLACING,
    Model,
    Setting,
    is_free,
    opposes,
    points_to_declare,
    resistance,
    score_against,
    token_of,
    token_on,
    value_of,
)
from whomp.ai.sides import are_hostile
from whomp.core.game import MAX_PLAYERS
from whomp.core.propaganda.options import FREE_CALL_ROUND, HIGHEST_PUSH_ROLL
from whomp.core.propaganda.state import NO_CALL, UNPLACED, VALUES


class GoalInputs(Inputs):
    in_use: float
    points: float
    worth: float
    turns: float
    steps_of_8: Annotated[Floats, 4]
    steps_of_4: Annotated[Floats, 5]
    steps_of_3: Annotated[Floats, 5]
    steps_of_2: Annotated[Floats, 5]
    chance_to_claim: float
    points_expected: float
    next_claim: float
    next_claims: float
    richness: float
    detour: float
    held_against: Annotated[Floats, 4]  # the 8, the 4, the 3 and the 2
    rival_8_near: Annotated[Floats, 3]
    rival_nearness: float
    rival_chance_to_claim: float
    rival_is_first: float
    rival_chance_to_block: float
    partner_nearness: float
    partner_is_first: float
    lets_declare: float
    gets_ahead: float
    within_a_claim_of_target: float
    slower_than_best: float  # to declare, as are the next two
    faster_than_rivals: float
    nearness_of_call: float
    to_move: float
    free_in_set_up: float
    free_neighbours_in_set_up: float


class SeatInputs(Inputs):
    alive: float
    few_players: float
    to_move: float
    moves_second: float
    turns_to_wait: float
    rivals_to_wait: float
    partners: float
    share_of_seats: float  # that its team has; 0 without partners
    in_hand: Annotated[Floats, 4]
    place_in_order: float
    urgency: float
    lead: float
    lead_on_average: float
    lead_with_goal: float
    goal_on_average: float
    points_ahead: float
    is_ahead: float
    points_short: Annotated[Floats, 6]  # one-hot: 0, 1 to 6, 7 to 12, and so on
    points_short_exactly: float
    time_to_declare: float
    faster_than_next_rival: float
    faster_on_average: float
    share_of_race: float
    call_stands: float
    is_declarer: float
    has_last_turn: float
    chance_to_beat_call: float
    chance_to_get_ahead: float
    chance_of_winning_claim: float
    last_rounds: float
    chance_to_claim: float
    steps_to_8: Annotated[Floats, 3]  # this and the next three: for the 4, the 3 and the 2
    is_with_8: Annotated[Floats, 3]
    is_alone: Annotated[Floats, 3]
    chance_to_be_whomped: Annotated[Floats, 3]
    saved_if_whomped: float
    saved_by_a_push: float
    claim_by_a_push: float
    exits_of_8: float
    nearness_of_rival_8: float
    rivals_nearby: float
    land_nearer_than_rivals: float
    any_may_be_pushed: float
    bounty: float
    bounty_at_stake: float
    twos_dealt: float


class Description(Record):
    seats: Annotated[Records[SeatInputs], MAX_PLAYERS]
    sites: Annotated[Records[GoalInputs], MAX_PLAYERS * SITES]
    scores: Annotated[Floats, MAX_PLAYERS]  # in tens of points a head
    stakes: float
    goals: Annotated[Records[Goals], MAX_PLAYERS]
    waits: Annotated[Floats, MAX_PLAYERS]
    outlooks: Annotated[Floats, MAX_PLAYERS]  # the worth of each seat's best goal
    races: Annotated[Floats, MAX_PLAYERS]  # rounds from now until each seat could declare
    rival_races: Annotated[Floats, MAX_PLAYERS]  # the fewest among its rivals


@compiled
def describe(setting: Setting, memory: Memory, model: Model, seen: Description) -> None:
    seat = model.turn
    for wait in range(setting.players):
        goals = seen.goals[seat]
        find_goals(setting, memory, model, seat, goals)
        seen.waits[seat] = wait
        seen.outlooks[seat] = max(-15.0, goals.goals[goals.ranked[0]].worth) if goals.count else 5
        race = (setting.targets[seat] / setting.teams.members[seat]) / POINTS_PER_TURN
        for index in range(goals.count):
            turns = goals.goals[index].turns_to_declare
            race = min(race, turns) if index else turns
        seen.races[seat] = race + wait / setting.players
        seat = model.next_seat[seat]
    for seat in range(setting.players):
        goals, row = seen.goals[seat], seen.seats[seat]
        clear(row.values)
        _describe_race(setting, model, seen, seat, row)
        _describe_pace(setting, seen, seat, row)
        if model.phase != PLACING:
            _describe_tokens(setting, model, seat, goals.goals[goals.ranked[0]], row)
        _describe_region(setting, model, seat, row)
        for rank in range(SITES):
            site = seen.sites[seat * SITES + rank]
            clear(site.values)
            if rank < goals.count:
                goal = goals.goals[goals.ranked[rank]]
                _describe_goal(setting, memory, model, seat, goal, site)
                _describe_contest(setting, model, seen, seat, goal, site)


@compiled
def _chance(setting: Setting, cost: int) -> float:
    return float(setting.chance_of_rolling[min(cost, 13)])


@compiled
def _chance_to_claim(setting: Setting, goal: Goal) -> float:
    return 0.0 if goal.resistance >= VALUES[0] else _chance(setting, goal.cost)


@compiled
def _top_rival_score(setting: Setting, model: Model, seat: int) -> float:
    top = 0.0
    for rival in range(setting.players):
        if are_hostile(setting.teams, rival, seat):
            top = max(top, score_against(setting, model, rival, seat))
    return top


@compiled
def _within(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


@compiled
def _describe_race(
    setting: Setting, model: Model, seen: Description, seat: int, row: SeatInputs
) -> None:
    players, score, wait = setting.players, model.scores[seat], seen.waits[seat]
    top, members = _top_rival_score(setting, model, seat), setting.teams.members[seat]
    rounds_left = (setting.round_limit or FREE_CALL_ROUND) - model.round_
    rounds_left = min(rounds_left, FREE_CALL_ROUND - model.round_)
    # Roughly how many more points the leader can expect to make before the game ends.
    to_target = min(setting.targets[seat] - max(score, top), 4 * model.unclaimed)
    horizon = max(0.0, min(to_target, POINTS_PER_TURN * members * rounds_left))
    row.alive, row.few_players, row.any_may_be_pushed = 1, 2 / players, setting.push_any
    row.bounty, row.twos_dealt = min(setting.bounty, 4) / 2, setting.twos_dealt
    row.partners, row.share_of_seats = members - 1, 2 * members / players * (members > 1)
    row.to_move, row.moves_second, row.turns_to_wait = wait == 0, wait == 1, wait / players
    row.urgency = urgency = (8 / (8 + horizon)) ** 0.5
    seen.scores[seat] = score / members / 10
    seen.stakes = 3 * members * (8 / (8 + max(horizon, 8.0))) ** 0.5
    own, scores, outlooks, best = members * seen.outlooks[seat], 0.0, 0.0, -99.0
    for rival in range(players):
        if are_hostile(setting.teams, rival, seat):
            theirs, outlook = score_against(setting, model, rival, seat), seen.outlooks[rival]
            scores += theirs / (players - members)
            outlooks += members * outlook / (players - members)
            best = max(best, theirs + members * outlook)
            row.rivals_to_wait += (seen.waits[rival] < wait) / 3
    row.lead = _within((score - top) * urgency / 6, 4.0)
    row.lead_on_average = _within((score - scores) * urgency / 6, 4.0)
    row.lead_with_goal = _within((score + own - best) * urgency / 6, 4.0)
    row.goal_on_average = (own - outlooks) * urgency / 6
    if model.phase == PLACING:
        row.place_in_order = (wait - seen.waits[model.first]) % players / (players - 1)
        for slot in range(4):
            row.in_hand[slot] = model.tokens[token_of(seat, slot)] == UNPLACED
    short = max(0, points_to_declare(setting, model, seat) - score)
    if short <= 30:
        row.points_short[(short + 5) // 6] = 1
        row.points_short_exactly = 1 - short / 30
    race = max(0.0, min(1.0, (32 - horizon) / 16))  # far from the end, these are only noise
    row.points_ahead, row.is_ahead = race * _within((score - top) / 10, 3.0), race * (score > top)
    row.last_rounds = max(0, 4 - rounds_left) / 4 if rounds_left >= 0 else 0
    goals, passing = seen.goals[seat], 0.0
    for index in range(goals.count):
        goal = goals.goals[index]
        chance, points = _chance_to_claim(setting, goal), setting.points[goal.land]
        row.chance_to_claim = max(row.chance_to_claim, chance)
        if score + points > top:
            passing = max(passing, chance)
            if points >= short:
                row.chance_of_winning_claim = max(row.chance_of_winning_claim, chance)
    row.chance_to_get_ahead = race * passing * (score <= top)
    if model.declarer != NO_CALL:
        row.call_stands, row.is_declarer = 1, not are_hostile(setting.teams, seat, model.declarer)
        row.has_last_turn = wait < seen.waits[model.declarer]
        row.chance_to_beat_call = row.has_last_turn * (1.0 if score > top else passing)


@compiled
def _faster(rounds: float, other: float) -> float:
    """How much sooner `rounds` are over than the `other`, against what the dice may change."""
    return _within((other - rounds) / (1 + min(rounds, other)) ** 0.5, 3.0)


@compiled
def _describe_pace(setting: Setting, seen: Description, seat: int, row: SeatInputs) -> None:
    own, fastest, odds, rivals = seen.races[seat], 999.0, 1.0, 0
    for rival in range(setting.players):
        if are_hostile(setting.teams, rival, seat):
            fastest, faster = min(fastest, seen.races[rival]), _faster(own, seen.races[rival])
            row.faster_on_average += faster
            odds, rivals = odds + exp(-2 * faster), rivals + 1
    seen.rival_races[seat] = fastest
    row.time_to_declare, row.faster_than_next_rival = (
        min(own, 25.0) ** 0.5 - 2,
        _faster(own, fastest),
    )
    row.faster_on_average, row.share_of_race = row.faster_on_average / rivals, 2 / odds


@compiled
def _describe_tokens(
    setting: Setting, model: Model, seat: int, goal: Goal, row: SeatInputs
) -> None:
    """Describe how the 4, 3 and 2 stand, and what it would save if one were whomped to the 8."""
    home = model.tokens[token_of(seat, 0)]
    for slot in range(1, 4):
        token = token_of(seat, slot)
        land, stack = model.tokens[token], model.stacks[token]
        if land == home:
            row.is_with_8[slot - 1] = 1
            continue
        row.steps_to_8[slot - 1] = min(setting.graph.steps[land, home], FAR) / 3
        row.is_alone[slot - 1] = stack == VALUES[slot]
        saved = VALUES[slot] * (goal.steps[slot] - goal.steps[0])
        for other in range(4 * setting.players):
            if not opposes(setting, other, seat) or value_of(other) <= stack:
                continue
            price = value_of(other) * setting.graph.steps[model.tokens[other], land]
            chance = _chance(setting, price)
            row.chance_to_be_whomped[slot - 1] = max(row.chance_to_be_whomped[slot - 1], chance)
            if price <= HIGHEST_PUSH_ROLL:
                no_push = _chance(setting, HIGHEST_PUSH_ROLL + 1)
                row.saved_by_a_push = max(row.saved_by_a_push, (chance - no_push) * saved / 2)
                claiming = _chance(setting, max(price, goal.cost - saved)) - no_push
                row.claim_by_a_push = max(row.claim_by_a_push, 2 * claiming)
        row.saved_if_whomped += row.chance_to_be_whomped[slot - 1] * saved / 6
        row.bounty_at_stake += row.chance_to_be_whomped[slot - 1] * row.bounty


@compiled
def _describe_region(setting: Setting, model: Model, seat: int, row: SeatInputs) -> None:
    home = anchor_of(model, seat)
    if home == UNPLACED:
        return
    row.exits_of_8 = (
        min(setting.graph.first_border[home + 1] - setting.graph.first_border[home], 8) / 4
    )
    for token in range(4 * setting.players):
        if opposes(setting, token, seat) and model.tokens[token] != UNPLACED:
            nearness = 1 / setting.graph.steps[model.tokens[token], home]
            row.rivals_nearby += nearness * nearness / 3
            if value_of(token) == VALUES[0]:
                row.nearness_of_rival_8 = max(row.nearness_of_rival_8, nearness)
    for rank in range(min(setting.graph.lands, 24)):
        land = setting.graph.nearest[home, rank]
        if model.claimed[land]:
            continue
        away, share = setting.graph.steps[home, land], 1.0
        for rival in range(setting.players):
            theirs = model.tokens[token_of(rival, 0)]
            if rival != seat and theirs != UNPLACED and setting.graph.steps[theirs, land] <= away:
                share *= 0.5 if setting.graph.steps[theirs, land] == away else 0.2
        row.land_nearer_than_rivals += share * min(setting.points[land], 15) / (1 + away) / 25


@compiled
def _describe_goal(
    setting: Setting, memory: Memory, model: Model, seat: int, goal: Goal, site: GoalInputs
) -> None:
    points, around = setting.points[goal.land], surroundings(setting, memory, model, goal.land)
    site.in_use, site.points = 1, min(points, 25) / 3 - 2.3
    site.worth, site.turns = max(goal.worth, -15.0) / 4, min(goal.turns, 10.0) / 2 - 1.5
    site.steps_of_8[min(goal.steps[0], 3)] = 1
    site.steps_of_4[min(goal.steps[1], 4)] = 1
    site.steps_of_3[min(goal.steps[2], 4)] = 1
    site.steps_of_2[min(goal.steps[3], 4)] = 1
    site.chance_to_claim = _chance_to_claim(setting, goal)
    site.points_expected = site.chance_to_claim * site.points
    site.next_claim = _within(around.next_claim / 4, 3.0)
    site.next_claims = _within(around.next_claims / 4, 3.0)
    site.richness, site.detour = min(around.richness, 60.0) / 12 - 2, min(goal.detour, 24) / 8
    for slot in range(4):
        site.held_against[slot] = goal.resistance >= VALUES[slot]
    site.to_move = seat == model.turn
    short = points_to_declare(setting, model, seat) - model.scores[seat] - points
    site.lets_declare, site.within_a_claim_of_target = short <= 0, max(0, 1 - abs(short) / 11)
    if short <= 0:
        site.gets_ahead = model.scores[seat] + points > _top_rival_score(setting, model, seat)
    if model.phase == PLACING:
        site.free_in_set_up = is_free(setting, model, goal.land)
        first = setting.graph.first_border[goal.land]
        for border in range(first, min(first + 6, setting.graph.first_border[goal.land + 1])):
            if is_free(setting, model, int(setting.graph.borders[border])):
                site.free_neighbours_in_set_up += 0.3


@compiled
def _describe_contest(
    setting: Setting, model: Model, seen: Description, seat: int, goal: Goal, site: GoalInputs
) -> None:
    race = goal.turns_to_declare + seen.waits[seat] / setting.players
    site.slower_than_best = min(race - seen.races[seat], 4.0) / 2
    site.faster_than_rivals = _faster(race, seen.rival_races[seat])
    site.nearness_of_call = 2 / goal.turns_to_declare
    holder = token_on(setting, model, goal.land)
    for rival in range(setting.players):
        if rival == seat:
            continue
        theirs, is_hostile = seen.goals[rival], are_hostile(setting.teams, rival, seat)
        for index in range(theirs.count):
            other = theirs.goals[index]
            if other.land != goal.land:
                continue
            head_start = (seen.waits[seat] - seen.waits[rival]) / setting.players
            is_first = 1.0 if goal.turns + head_start > other.turns else 0.0
            if not is_hostile:
                site.partner_nearness = max(site.partner_nearness, 2 / other.turns)
                site.partner_is_first = max(site.partner_is_first, is_first)
                continue
            if other.steps[0] < 3:
                site.rival_8_near[other.steps[0]] = 1
            site.rival_nearness = max(site.rival_nearness, 2 / other.turns)
            chance = _chance_to_claim(setting, other)
            site.rival_chance_to_claim = max(site.rival_chance_to_claim, chance)
            site.rival_is_first = max(site.rival_is_first, is_first)
        if not is_hostile:
            continue
        held = resistance(setting, model, rival, holder)
        for token in range(token_of(rival, 0), token_of(rival + 1, 0)):
            if model.tokens[token] != UNPLACED and value_of(token) > held:
                price = value_of(token) * setting.graph.steps[model.tokens[token], goal.land]
                blocking = _chance(setting, price) * value_of(token) / 4
                site.rival_chance_to_block = max(site.rival_chance_to_block, blocking)
