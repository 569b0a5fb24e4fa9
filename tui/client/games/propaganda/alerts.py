"""Warnings in Propaganda."""

from typing import NamedTuple

from whomp.ai.propaganda.danger import chance_of, claiming_rolls
from whomp.core.propaganda.state import NO_CALL, Position
from whomp.core.text import counted
from whomp.tui.client.games.presenter import Alert
from whomp.tui.client.games.propaganda.table_rules import rules_of
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.games.standings import ranked_teams
from whomp.tui.client.lines import Span, Wordings, line, percent


class Claim(NamedTuple):
    chance: float
    points: int
    rival: int
    land: int


def rival_claims(scene: Scene[Position], seat: int) -> list[Claim]:
    """Return what `seat`'s rivals can claim in their next turns, the likeliest first."""
    game, state = rules_of(scene), scene.state
    claims = [
        Claim(chance_of(rolls), scene.board.points[land], rival, land)
        for rival in game.rivals_of(seat)
        if state.round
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
    call = line(scene.who(state.declarer), f" has called on {scores[state.declarer]}: ")
    if not game.are_hostile(seat, state.declarer):
        return Alert([line(call, Span("each point that you add makes it safer.", "good"))], True)
    if needed <= 0:
        return Alert([line(call, Span("you are ahead, and may call in turn.", "good"))], True)
    more = Span(f"you need {counted(needed, 'more point')}", "warn")
    is_last = game.still_to_play(state) == [seat]  # otherwise another may yet pass the call
    when = " this turn, or you lose." if is_last else " this turn."
    return Alert([line(call, more, when), line(call, more, ".")], urgent=True)


def _worth_a_call(scene: Scene[Position], seat: int, rival: int) -> int:
    """Return the least score with which `rival` may call next turn and not be behind `seat`."""
    then = scene.state.copy()
    if then.order.index(rival) < then.order.index(then.turn):
        then.round += 1
    level = rules_of(scene).points_to_pass(then, rival, seat) - 1
    return max(rules_of(scene).points_to_declare(then, rival), level, 1)


def alerts(scene: Scene[Position], seat: int) -> list[Alert]:
    state = scene.state
    if state.declarer != NO_CALL:
        return [_standing_call(scene, seat)]
    rivals, scores = scene.game.rivals_of(seat), scene.game.scores(state)
    short = {rival: _worth_a_call(scene, seat, rival) - scores[rival] for rival in rivals}
    claims, found = rival_claims(scene, seat), []
    for rival in ranked_teams(scene):
        if rival in short and short[rival] <= 0:
            has = scene.agreeing(rival, "has", "have")
            may_call = Span(f" {has} {scores[rival]} points, and may call next turn.", "warn")
            found.append(Alert([line(scene.team(rival), may_call)], urgent=True))
    calls = [claim for claim in claims if 0 < short[claim.rival] <= claim.points]
    for chance, _, rival, land in calls[:1]:
        found.append(Alert(claim_words(scene, rival, land, chance, " and call"), True, land))
    if found or not claims:
        return found or [_nearest_rival(scene, short)]
    chance, _, rival, land = claims[0]
    return [Alert(claim_words(scene, rival, land, chance), urgent=False, land=land)]


def _nearest_rival(scene: Scene[Position], short: dict[int, int]) -> Alert:
    rival = min(short, key=short.__getitem__)
    said = line(
        scene.team(rival), f" {scene.agreeing(rival, 'is', 'are')} {short[rival]} short of a call"
    )
    return Alert([line(said, "; no rival can claim next turn."), line(said, ".")], urgent=False)
