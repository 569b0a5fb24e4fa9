"""A fast model of Propaganda's turns. A property test holds it to the rules in `core`."""

from typing import Annotated

from whomp.ai.compiling import Flags, Floats, Ints, Record, Records, compiled, entry_point
from whomp.ai.graph import Graph
from whomp.ai.propaganda.gathering import FAR
from whomp.ai.sides import Sides, are_hostile
from whomp.core.board.build import MAX_TERRITORIES
from whomp.core.game import CHANCE, MAX_PLAYERS, NOBODY
from whomp.core.propaganda import state
from whomp.core.propaganda.options import FREE_CALL_ROUND, HIGHEST_PUSH_ROLL
from whomp.core.propaganda.state import NO_CALL, UNPLACED, VALUES

token_of, owner_of = compiled(state.token_of), compiled(state.owner_of)
value_of = compiled(state.value_of)

PLACING, PUSHING, MOVING, CALLING, ROLLING = range(5)
MOST_TOKENS = 4 * MAX_PLAYERS
NO_WAY = NO_TOKEN = -1
_KEPT_ROUTES = 512


class Routes(Record):
    """The shortest ways from one territory past given walls. A wall is reached but not passed."""

    key: int
    count: int
    steps: Annotated[Ints, MAX_TERRITORIES]
    is_wall: Annotated[Flags, MAX_TERRITORIES]
    came_from: Annotated[Ints, MAX_TERRITORIES]
    nearest: Annotated[Ints, MAX_TERRITORIES]  # the `count` reached, the nearest first


class Setting(Record):
    """The board and the house rules, and what has been worked out from them."""

    graph: Graph
    players: int
    teams: Sides
    targets: Annotated[Ints, MAX_PLAYERS]
    round_limit: int
    push_any: bool
    twos_dealt: bool
    bounty: int
    points: Annotated[Ints, MAX_TERRITORIES]
    richest: Annotated[Ints, MAX_TERRITORIES]
    turns_to_gather: Annotated[Floats, FAR + 1, FAR + 1, FAR + 1, FAR + 1]
    chance_of_rolling: Annotated[Floats, 14]  # at least the index, with two dice
    routes: Annotated[Records[Routes], _KEPT_ROUTES]


class Model(Record):
    actor: int
    turn: int
    round_: int
    phase: int
    roll: int
    budget: int
    declarer: int
    unclaimed: int
    claims_key: int
    first: int  # the seat that plays first
    next_seat: Annotated[Ints, MAX_PLAYERS]
    scores: Annotated[Ints, MAX_PLAYERS]  # each seat has its team's
    chances: Annotated[Floats, MAX_PLAYERS]  # of winning, once it is over or has been judged
    tokens: Annotated[Ints, MOST_TOKENS]
    stacks: Annotated[Ints, MOST_TOKENS]  # the sum of the tokens that stand with each
    pushed: Annotated[Flags, MOST_TOKENS]
    claimed: Annotated[Flags, MAX_TERRITORIES]


@compiled
def token_on(setting: Setting, model: Model, land: int) -> int:
    """One of the tokens on `land`, or `NO_TOKEN`."""
    found = NO_TOKEN
    for token in range(4 * setting.players):
        found = max(found, token if model.tokens[token] == land else NO_TOKEN)
    return found


@compiled
def resistance(setting: Setting, model: Model, seat: int, token: int) -> int:
    """The sum of the tokens that stand with `token`, if they oppose `seat`."""
    return int(model.stacks[token]) if token != NO_TOKEN and opposes(setting, token, seat) else 0


@compiled
def opposes(setting: Setting, token: int, seat: int) -> bool:
    return are_hostile(setting.teams, owner_of(token), seat)


@compiled
def is_free(setting: Setting, model: Model, land: int) -> bool:
    return token_on(setting, model, land) == NO_TOKEN


@compiled
def _add_points(setting: Setting, model: Model, points: int) -> None:
    for seat in range(setting.players):
        model.scores[seat] += 0 if are_hostile(setting.teams, seat, model.turn) else points


@compiled
def score_against(setting: Setting, model: Model, rival: int, seat: int) -> float:
    """The score of `rival`, scaled to a team as large as that of `seat`."""
    members = setting.teams.members
    return float(model.scores[rival] * members[seat] / members[rival])


@compiled
def routes_of(setting: Setting, model: Model, token: int) -> Routes:
    """Return the shortest ways for `token`. The next call may overwrite them."""
    seat, value, origin = owner_of(token), value_of(token), model.tokens[token]
    key = 1 + origin
    for other in range(4 * setting.players):
        if model.stacks[other] >= value and opposes(setting, other, seat):
            key += setting.graph.keys[model.tokens[other]]
    routes = setting.routes[key % _KEPT_ROUTES]
    if routes.key == key:
        return routes
    steps, queue = routes.steps, routes.nearest
    for land in range(setting.graph.lands):
        steps[land], routes.is_wall[land] = NO_WAY, False
    for other in range(4 * setting.players):
        if model.stacks[other] >= value and opposes(setting, other, seat):
            routes.is_wall[model.tokens[other]] = True
    steps[origin], queue[0], done, count = 0, origin, 0, 1
    while done < count < setting.graph.lands:
        here = queue[done]
        done += 1
        if routes.is_wall[here]:
            continue
        for border in range(setting.graph.first_border[here], setting.graph.first_border[here + 1]):
            land = setting.graph.borders[border]
            if steps[land] == NO_WAY:
                steps[land], routes.came_from[land], queue[count] = steps[here] + 1, here, land
                count += 1
    routes.key, routes.count = key, count
    return routes


@compiled
def _count_stacks(setting: Setting, model: Model, land: int) -> None:
    total = 0
    for token in range(4 * setting.players):
        total += value_of(token) * (model.tokens[token] == land)
    for token in range(4 * setting.players):
        if model.tokens[token] == land:
            model.stacks[token] = total


@compiled
def walk(setting: Setting, model: Model, token: int, goal: int, most_steps: int) -> int:
    """Move `token` towards `goal`, as far as walls and the budget allow. Returns the steps."""
    if model.tokens[token] == goal or not most_steps:
        return 0
    routes, seat = routes_of(setting, model, token), owner_of(token)
    if routes.steps[goal] == NO_WAY:
        return 0
    most_steps, stop = min(most_steps, model.budget // value_of(token)), goal
    while routes.steps[stop] > most_steps or routes.is_wall[stop]:
        stop = routes.came_from[stop]
    land = stop
    while land != model.tokens[token]:
        for victim in range(4 * setting.players):
            if model.tokens[victim] == land and opposes(setting, victim, seat):
                model.tokens[victim] = model.tokens[token_of(owner_of(victim), 0)]
                _count_stacks(setting, model, model.tokens[victim])
                _add_points(setting, model, setting.bounty if seat == model.turn else 0)
        land = routes.came_from[land]
    model.tokens[token] = stop
    _count_stacks(setting, model, land)  # where it came from
    _count_stacks(setting, model, stop)
    model.budget -= routes.steps[stop] * value_of(token)
    return int(routes.steps[stop])


@compiled
def may_push(setting: Setting, model: Model, token: int) -> bool:
    rival = owner_of(token)
    if rival == model.turn or value_of(token) > model.budget:
        return False
    for other in range(token_of(rival, 0), token_of(rival + 1, 0)):
        if model.pushed[other] and other != token and not setting.push_any:
            return False
    return True


@compiled
def begin_moving(setting: Setting, model: Model) -> None:
    model.phase, model.budget = MOVING, model.roll
    for token in range(4 * setting.players):
        model.pushed[token] = False


@compiled
def next_to_place(model: Model) -> int:
    """The mover's lightest token in hand, or a placed one if there is none."""
    token = token_of(model.turn, 3)
    while model.tokens[token] != UNPLACED and value_of(token) != VALUES[0]:
        token -= 1
    return token


@compiled
def place(setting: Setting, model: Model, land: int) -> None:
    model.tokens[next_to_place(model)] = land
    _count_stacks(setting, model, land)
    for _ in range(setting.players - 1):  # set-up runs against the order of play
        model.turn = model.next_seat[model.turn]
    token = next_to_place(model)
    if model.tokens[token] != UNPLACED:
        model.actor, model.turn, model.round_, model.phase = CHANCE, model.first, 1, ROLLING
    else:
        model.actor = CHANCE if setting.twos_dealt and value_of(token) == 2 else model.turn


@compiled
def points_to_declare(setting: Setting, model: Model, seat: int) -> int:
    if model.declarer != NO_CALL:
        members = setting.teams.members
        return int(model.scores[model.declarer] * members[seat] // members[model.declarer]) + 1
    return 0 if model.round_ >= FREE_CALL_ROUND else int(setting.targets[seat])


@compiled
def end_turn(setting: Setting, model: Model) -> None:
    """Claim, then go on to the call if one may be made, or else to the next turn."""
    seat, gathered = model.turn, 0
    land = model.tokens[token_of(seat, 0)]
    for slot in range(4):
        gathered += model.tokens[token_of(seat, slot)] == land
    if gathered == 4 and not model.claimed[land]:
        model.claimed[land] = True
        model.claims_key += setting.graph.keys[land]
        _add_points(setting, model, setting.points[land])
        model.unclaimed -= 1
    if not model.unclaimed:
        _finish(setting, model)
    elif model.scores[seat] >= points_to_declare(setting, model, seat):
        model.phase = CALLING
    else:
        _next_turn(setting, model)


@compiled
def answer_call(setting: Setting, model: Model, declares: bool) -> None:
    model.declarer = model.turn if declares else NO_CALL
    _next_turn(setting, model)


@compiled
def _next_turn(setting: Setting, model: Model) -> None:
    seat = model.next_seat[model.turn]
    round_ = model.round_ + (seat == model.first)
    if seat == model.declarer or (model.declarer == NO_CALL and 0 < setting.round_limit < round_):
        _finish(setting, model)
    else:
        model.actor, model.turn, model.round_, model.phase = CHANCE, seat, round_, ROLLING


@compiled
def _per_head(setting: Setting, model: Model, seat: int) -> int:
    return int(60 * model.scores[seat] // setting.teams.members[seat])  # any size divides 60


@compiled
def _finish(setting: Setting, model: Model) -> None:
    best, winners, declarer = 0, 0, model.declarer
    for seat in range(setting.players):
        best = max(best, _per_head(setting, model, seat))
    call_holds = declarer != NO_CALL and _per_head(setting, model, declarer) == best
    for seat in range(setting.players):
        wins = _per_head(setting, model, seat) == best
        wins = wins and not (call_holds and are_hostile(setting.teams, seat, declarer))
        model.chances[seat] = wins
        winners += wins
    for seat in range(setting.players):
        model.chances[seat] /= winners
    model.actor = NOBODY


@entry_point
def roll(models: Records[Model], total: int) -> None:
    model = models[0]
    model.actor, model.roll, model.budget = model.turn, total, total
    model.phase = PUSHING if total <= HIGHEST_PUSH_ROLL else MOVING
