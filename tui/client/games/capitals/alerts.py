"""Warnings in Capitals."""

from collections import defaultdict

from whomp.ai.capitals.danger import Danger, Threat, likelihood
from whomp.core.capitals.state import Position
from whomp.core.text import counted
from whomp.tui.client.games.alerts import URGENT, Alert, Stake, last_turn, tone_of
from whomp.tui.client.games.capitals import rules_of
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, Span, line, listed, rough_percent, spoken_as

PROBABLE = 0.5
_WORTH_SAYING, _POSSIBLE = 0.1, 0.35  # likelihoods


def stack_words(scene: Scene[Position], threat: Threat, short: bool = False) -> Line:
    """Name the stack behind a threat, as in "Blue's 24 (+6 to buy) in Iceland"."""
    more = f" (+{threat.bought}{'' if short else ' to buy'})"
    bought = spoken_as(more, f", and {threat.bought} more to buy,") if threat.bought else ""
    noun = spoken_as("", " unit" if threat.units == 1 else " units")
    units = line(f" {threat.units}", noun, bought)
    place = scene.land_name(threat.origin, short)
    return line(scene.who(threat.rival, "'s"), units, f" in {place}")


def _about(chance: float) -> Span:
    return Span(f"about {rough_percent(round(20 * chance) / 20)}", "warn")


def _near_win(scene: Scene[Position], rival: int, land: int, threat: Threat | None) -> Alert:
    verb, needs = scene.agreeing(rival, "is", "are"), scene.agreeing(rival, "needs", "need")
    lead = line(scene.team(rival), Span(f" {verb} one capital from winning", "warn"))
    yours = "your " if scene.state.owners[land] == scene.reader else ""
    last = [
        line(lead, f", and {needs} {yours}{scene.land_name(land, short)}")
        for short in (False, True)
    ]
    likely = likelihood(rules_of(scene), scene.state, land, threat) if threat else 0
    wordings = [line(last[0], ": unlikely next turn."), line(last[1], ".")]
    if threat and likely >= _WORTH_SAYING:
        route, about = f" next turn, from {scene.land_name(threat.origin)}.", _about(likely)
        wordings = [line(last[0], ": ", about, route), line(last[1], ": ", about, ".")]
    stake = Stake("capture", threat.rival if threat else rival, land)
    return Alert([*wordings, line(lead, ".")], tone_of(likely), land, stake)


def _capital_at_risk(
    scene: Scene[Position], seat: int, land: int, threat: Threat, likely: float
) -> Alert:
    whose = "your capital" if land == scene.state.capitals[seat] else "the capital you hold"
    short_whose = "your capital"
    if (owner := scene.state.owners[land]) != seat:
        whose = short_whose = f"{scene.name(owner)}'s capital"
    name, short = scene.land_name(land), scene.land_name(land, True)
    verb = " will likely take " if likely >= URGENT else " may take "
    end = brief_end = line(": ", _about(likely), ".")
    if likely < _POSSIBLE:
        verb, end, brief_end = " could take ", line(", but probably will not."), line(".")
    elif threat.chance - likely >= _WORTH_SAYING:  # lest it be read as the battle's odds
        end = line(": ", _about(likely), ", and ", _about(threat.chance), " if they try.")
    wordings = [
        line(stack_words(scene, threat), f"{verb}{whose}, {name}", end),
        line(stack_words(scene, threat, True), f"{verb}{short_whose} {name}", end),
        line(stack_words(scene, threat, True), f"{verb}{short_whose} {name}", brief_end),
        line(stack_words(scene, threat, True), f"{verb}{short_whose} {short}", brief_end),
        line(scene.who(threat.rival), f"{verb}{short_whose} {short}", brief_end),
        line(scene.who(threat.rival), f"{verb}{short}", brief_end),
    ]
    return Alert(wordings, tone_of(likely), threat.origin, Stake("capture", threat.rival, land))


def _lesser_threat(scene: Scene[Position], danger: Danger) -> list[Alert]:
    """Warn of the rival stack that can expect to take most. Used when no capital is at risk."""
    if not danger.to_own:
        return []
    expected: dict[int, float] = defaultdict(float)
    for threat in danger.to_own.values():
        expected[threat.origin] += threat.chance
    origin = max(expected, key=expected.__getitem__)
    lands = [land for land, threat in danger.to_own.items() if threat.origin == origin]
    lands.sort(key=danger.to_own.__getitem__, reverse=True)
    threat = danger.to_own[lands[0]]
    probable = [land for land in lands if danger.to_own[land].chance >= PROBABLE]
    wordings = []
    for short, most in ((False, 3), (False, 1), (True, 1)):
        names = [line(scene.land_name(land, short)) for land in probable or lands[:1]]
        targets = listed(names, most, "or")  # each chance is for that territory alone
        wordings.append(line(stack_words(scene, threat, short), " could take ", targets, "."))
    barest = line(scene.who(threat.rival), " could take ", targets, ".")
    return [Alert([*wordings, barest], "threat", origin)]


def _capitals_of(scene: Scene[Position], seat: int) -> list[int]:
    state = scene.state
    return [land for land in state.capitals if state.owners[land] in scene.game.team_of[seat]]


def _some_of(scene: Scene[Position], count: int, lands: list[int]) -> Line:
    names = [line(scene.land_name(land)) for land in lands]
    if count == 1:
        return listed(names, len(names), "or")
    return line(f"{count} of " if count < len(lands) else "", listed(names))


def _about_to_win(scene: Scene[Position], rival: int) -> Alert:
    game, state, who = rules_of(scene), scene.state, scene.team(rival)
    if not state.crowns:
        holds = scene.agreeing(rival, "holds", "hold")
        held = Span(f" {holds} every capital: take one before their next turn.", "warn")
        return Alert([line(who, held)], "urgent", stake=Stake("win", rival))
    own = _capitals_of(scene, rival)
    to_take = len(own) - game.crowns_short(state, rival) + 1
    wins = Span(scene.agreeing(rival, " wins next turn", " win within a round"), "warn")
    named = line(who, wins, " unless they lose ", _some_of(scene, to_take, own), ".")
    briefly = line(who, wins, f" unless they lose {counted(to_take, 'capital')}.")
    return Alert([named, briefly], "urgent", own[0], Stake("win", rival))


def _match_point(scene: Scene[Position], seat: int) -> list[Alert]:
    game, state, own = rules_of(scene), scene.state, _capitals_of(scene, seat)
    if game.capitals_short(state, seat) != 0 or not game.plays_again(state, seat):
        return []
    needed = game.crowns_short(state, seat) if state.crowns else len(own)
    any_, wins = "a capital" if needed == 1 else f"{needed} capitals", Span("you win.", "good")
    wordings = [
        line("Hold ", _some_of(scene, needed, own), " until your next turn, and ", wins),
        line(f"Hold {any_} until your next turn, and ", wins),
    ]
    return [Alert(wordings, "chance")]


def alerts(scene: Scene[Position], seat: int) -> list[Alert]:
    game, state = rules_of(scene), scene.state
    danger, wins, ranked = Danger(game, state, seat), [], list[tuple[float, Alert]]()
    told: set[tuple[int, int]] = set()
    for team in dict.fromkeys(game.team_of[rival] for rival in danger.by_rival):
        short = game.capitals_short(state, team[0])
        if short == 0:
            wins.append(_about_to_win(scene, team[0]))
        # With two sides, each is always one short. Crowns are counted before a rival can attack.
        elif short == 1 and game.sides > 2 and not state.crowns:
            land = next(at for at in state.capitals if state.owners[at] not in team)
            threat = danger.worst(land, team)
            alert = _near_win(scene, team[0], land, threat)
            ranked.append((PROBABLE + (threat.chance if threat else 0), alert))
            told |= {(land, rival) for rival in team}
    for land in _capitals_of(scene, seat):
        threats = [each[land] for each in danger.by_rival.values() if land in each]
        odds = [(likelihood(game, state, land, threat), threat) for threat in threats]
        if odds and max(odds)[0] >= _WORTH_SAYING and (land, max(odds)[1].rival) not in told:
            likely, threat = max(odds)
            ranked.append((likely, _capital_at_risk(scene, seat, land, threat, likely)))
    ranked.sort(key=lambda entry: -entry[0])
    first = last_turn(scene, seat) or wins or _match_point(scene, seat)
    return [*first, *(alert for _, alert in ranked)] or _lesser_threat(scene, danger)
