"""Warnings in Propaganda."""

from typing import NamedTuple

from whomp.ai.propaganda.danger import chance_of, claiming_rolls, gathering_costs
from whomp.ai.propaganda.normal.evaluator import Evaluator
from whomp.core.propaganda.state import NO_CALL, UNCLAIMED, Position
from whomp.core.text import counted
from whomp.tui.client.games.alerts import Alert, Stake, last_turn, tone_of
from whomp.tui.client.games.propaganda import rules_of
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Span, Wordings, line, percent


class LikelyClaim(NamedTuple):
    chance: float
    points: int
    rival: int
    land: int


def rival_claims(scene: Scene[Position], seat: int) -> list[LikelyClaim]:
    """Return what `seat`'s rivals can claim in their next turns, the likeliest first."""
    game, state = rules_of(scene), scene.state
    claims = [
        LikelyClaim(chance_of(rolls), scene.board.points[land], rival, land)
        for rival in game.rivals_of(seat)
        if state.round and game.plays_again(state, rival)
        for land, rolls in claiming_rolls(game, state, rival).items()
    ]
    return sorted(claims, reverse=True)


def claim_words(
    scene: Scene[Position], rival: int, land: int, chance: float, then: str = ""
) -> Wordings:
    who, odds = scene.who(rival), Span(percent(chance) if chance < 0.999 else "any roll", "warn")
    prize = f" for {scene.board.points[land]}"
    return [
        line(who, f" can claim {scene.land_name(land)}{prize}{then} next turn: ", odds, "."),
        line(who, f" can claim {scene.land_name(land, True)}{then}: ", odds, "."),
        line(who, f": {scene.land_name(land, True)}{then}, ", odds, "."),
    ]


def _standing_call(scene: Scene[Position], seat: int) -> Alert:
    game, state = rules_of(scene), scene.state
    scores = game.scores(state)
    needed = game.points_to_declare(state, seat) - scores[seat]
    call = line(scene.who(state.declarer), f" has declared on {scores[state.declarer]}: ")
    if not game.are_hostile(seat, state.declarer):
        return Alert(
            [line(call, Span("each point that you add makes it safer.", "good"))], "chance"
        )
    if needed <= 0:
        return Alert(
            [line(call, Span("you are ahead, and may declare in turn.", "good"))], "chance"
        )
    more = Span(f"you need {counted(needed, 'more point')}", "warn")
    is_last = game.still_to_play(state) == [seat]  # otherwise another may yet pass the call
    when = " this turn, or you lose." if is_last else " this turn."
    return Alert(
        [line(call, more, when), line(call, more, ".")],
        "urgent",
        stake=Stake("win", state.declarer),
    )


def _worth_a_call(scene: Scene[Position], seat: int, rival: int) -> int:
    """Return the least score with which `rival` may declare next turn and not be behind `seat`."""
    then = scene.state.copy()
    then.round = then.next_round(rival)
    level = rules_of(scene).points_to_pass(then, rival, seat) - 1
    return max(rules_of(scene).points_to_declare(then, rival), level, 1)


def _would_call(scene: Scene[Position], rival: int, points: int) -> float:
    """The chance that `rival` calls with so many more points: about that of the call holding."""
    then = scene.state.copy()
    then.add_points(rival, points)
    return Evaluator(rules_of(scene)).call_holds(then, rival)


def _match_point(scene: Scene[Position], seat: int) -> list[Alert]:
    game, state = rules_of(scene), scene.state
    score, may_declare = game.scores(state)[seat], Span("you may declare", "good")
    short = max(game.points_to_declare(state, seat), 1) - score
    if short <= 0 and seat in game.leaders(state, range(game.players)):
        return [Alert([line(f"With {score} points, ", may_declare, " this turn.")], "chance")]
    is_moving = short > 0 and state.turn == seat and state.phase == "move"
    costs = gathering_costs(game, state, seat, state.budget) if is_moving else {}
    lands = [at for at in costs if costs[at] <= state.budget and scene.board.points[at] >= short]
    return [
        Alert([line(f"Claim {scene.land_name(land)} this turn, and ", may_declare, ".")], "chance")
        for land in sorted(lands, key=scene.board.points.__getitem__)[-1:]
    ]


def _near_call(
    scene: Scene[Position], seat: int, rival: int, claims: list[LikelyClaim]
) -> tuple[float, Alert] | None:
    """Return an alert if `rival` is within a claim of calling, with a number to rank it by."""
    state, score, stake = scene.state, scene.game.scores(scene.state)[rival], Stake("call", rival)
    short, team = _worth_a_call(scene, seat, rival) - score, scene.game.team_of[rival]
    if short <= 0:
        has, likely = scene.agreeing(rival, "has", "have"), _would_call(scene, rival, 0)
        may_declare = Span(f" {has} {score} points, and may declare next turn.", "warn")
        return 1 + likely, Alert(
            [line(scene.team(rival), may_declare)], tone_of(likely), None, stake
        )
    for chance, points, claimer, land in claims:
        if claimer in team and points >= short:
            said = claim_words(scene, claimer, land, chance, " and declare")
            likely = chance * _would_call(scene, rival, points)
            return likely, Alert(said, tone_of(likely), land, Stake("call", claimer))
    free = (scene.board.points[at] for at, owner in enumerate(state.claims) if owner == UNCLAIMED)
    if short > max(free, default=0):
        return None
    near = line(scene.team(rival), f" {scene.agreeing(rival, 'is', 'are')} one claim from a call.")
    return -short, Alert([near], "threat", None, stake)


def alerts(scene: Scene[Position], seat: int) -> list[Alert]:
    game = rules_of(scene)
    if scene.state.declarer != NO_CALL:
        return [_standing_call(scene, seat)]
    if found := last_turn(scene, seat):
        return found
    claims = rival_claims(scene, seat)
    rivals = [team[0] for team in game.teams if seat not in team]
    calls = [call for rival in rivals if (call := _near_call(scene, seat, rival, claims))]
    calls.sort(key=lambda entry: -entry[0])
    return [*_match_point(scene, seat), *(alert for _, alert in calls)] or [
        Alert(claim_words(scene, rival, land, chance), "threat", land)
        for chance, _, rival, land in claims[:1]
    ]
