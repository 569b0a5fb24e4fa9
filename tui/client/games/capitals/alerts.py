"""Warnings in Capitals."""

from collections import defaultdict

from whomp.ai.capitals.danger import Danger, Threat
from whomp.core.capitals.state import Position
from whomp.core.text import counted
from whomp.tui.client.games.capitals.table_rules import rules_of
from whomp.tui.client.games.presenter import Alert
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, Span, Wordings, line, listed, rough_percent, spoken_as

PROBABLE, _WORTH_SAYING = 0.5, 0.15


def stack_words(scene: Scene[Position], threat: Threat, short: bool = False) -> Line:
    """Name the stack behind a threat, as in "Blue's 24 (+6 to buy) in Iceland"."""
    more = f" (+{threat.bought}{'' if short else ' to buy'})"
    bought = spoken_as(more, f", and {threat.bought} more to buy,") if threat.bought else ""
    noun = spoken_as("", " unit" if threat.units == 1 else " units")
    units = line(f" {threat.units}", noun, bought)
    place = scene.land_name(threat.origin, short)
    return line(scene.who(threat.rival, "'s"), units, f" in {place}")


def _about(threat: Threat) -> Span:
    return Span(f"about {rough_percent(threat.chance)}", "warn")


def _near_win(scene: Scene[Position], rival: int, land: int, threat: Threat | None) -> Wordings:
    verb, needs = scene.agreeing(rival, "is", "are"), scene.agreeing(rival, "needs", "need")
    lead = line(scene.team(rival), Span(f" {verb} one capital from winning", "warn"))
    yours = "your " if scene.state.owners[land] == scene.reader else ""
    last = [
        line(lead, f", and {needs} {yours}{scene.land_name(land, short)}")
        for short in (False, True)
    ]
    if threat is None:
        return [line(last[0], ": unlikely next turn."), line(last[1], "."), line(lead, ".")]
    route = f" next turn, from {scene.land_name(threat.origin)}."
    chances = [line(last[0], ": ", _about(threat), route), line(last[1], ": ", _about(threat), ".")]
    return [*chances, line(lead, ".")]


def _capital_at_risk(scene: Scene[Position], seat: int, land: int, threat: Threat) -> Wordings:
    whose = "your capital" if land == scene.state.capitals[seat] else "the capital you hold"
    short_whose = whose.split()[0]
    if (owner := scene.state.owners[land]) != seat:
        whose, short_whose = f"{scene.name(owner)}'s capital", f"{scene.name(owner)}'s"
    name, short, chance = scene.land_name(land), scene.land_name(land, True), _about(threat)
    takes = f" can take {short_whose} capital "
    return [
        line(stack_words(scene, threat), f" can take {whose}, {name}: ", chance, "."),
        line(stack_words(scene, threat, True), takes, f"{name}: ", chance, "."),
        line(stack_words(scene, threat, True), takes, f"{short}: ", chance, "."),
        line(scene.who(threat.rival), takes, f"{short}: ", chance, "."),
    ]


def _lesser_threat(scene: Scene[Position], danger: Danger) -> Alert:
    """Warn of the rival stack that can expect to take most. Used when no capital is at risk."""
    if not danger.to_own:
        return Alert([line("none. No rival is likely to reach you next turn.")], urgent=False)
    expected: dict[int, float] = defaultdict(float)
    for threat in danger.to_own.values():
        expected[threat.origin] += threat.chance
    origin = max(expected, key=expected.__getitem__)
    lands = [land for land, threat in danger.to_own.items() if threat.origin == origin]
    lands.sort(key=danger.to_own.__getitem__, reverse=True)
    threat = danger.to_own[lands[0]]
    probable = [land for land in lands if danger.to_own[land].chance >= PROBABLE]
    end = line(".") if probable else line(": ", _about(threat), ".")
    wordings = []
    for short, most in ((False, 3), (False, 1), (True, 1)):
        names = [line(scene.land_name(land, short)) for land in probable or lands[:1]]
        targets = listed(names, most, "or")  # each chance is for that territory alone
        wordings.append(line(stack_words(scene, threat, short), " can take ", targets, end))
    barest = line(scene.who(threat.rival), " can take ", targets, end)
    return Alert([*wordings, barest], urgent=False, land=origin)


def _about_to_win(scene: Scene[Position], rival: int) -> Alert:
    game, state, who = rules_of(scene), scene.state, scene.team(rival)
    if not state.crowns:
        holds = scene.agreeing(rival, "holds", "hold")
        held = Span(f" {holds} every capital: take one before their next turn.", "warn")
        return Alert([line(who, held)], urgent=True)
    own = [land for land in state.capitals if state.owners[land] in game.team_of[rival]]
    to_take = len(own) - game.crowns_short(state, rival) + 1
    wins = Span(scene.agreeing(rival, " wins next turn", " win within a round"), "warn")
    names = [line(scene.land_name(land)) for land in own]
    which = line(f"{to_take} of ") if to_take < len(own) else []
    named = line(who, wins, " unless they lose ", which, listed(names), ".")
    briefly = line(who, wins, f" unless they lose {counted(to_take, 'capital')}.")
    return Alert([named, briefly], urgent=True, land=own[0])


def alerts(scene: Scene[Position], seat: int) -> list[Alert]:
    game, state = rules_of(scene), scene.state
    danger, ranked, told = Danger(game, state, seat), list[tuple[float, Alert]](), set()
    for team in dict.fromkeys(game.team_of[rival] for rival in danger.by_rival):
        short = game.capitals_short(state, team[0])
        if short == 0:
            ranked.append((9, _about_to_win(scene, team[0])))
        # With two sides, each is always one short. Crowns are counted before a rival can attack.
        elif short == 1 and game.sides > 2 and not state.crowns:
            land = next(at for at in state.capitals if state.owners[at] not in team)
            threat = danger.worst(land, team)
            alert = Alert(_near_win(scene, team[0], land, threat), True, land)
            ranked.append((PROBABLE + (threat.chance if threat else 0), alert))
            told |= {(land, rival) for rival in team}
    for land in state.capitals:
        threat = danger.worst(land) if state.owners[land] in game.team_of[seat] else None
        if threat and threat.chance >= _WORTH_SAYING and (land, threat.rival) not in told:
            wordings = _capital_at_risk(scene, seat, land, threat)
            alert = Alert(wordings, threat.chance >= PROBABLE, threat.origin)
            ranked.append((threat.chance, alert))
    ranked.sort(key=lambda entry: -entry[0])
    return [alert for _, alert in ranked] or [_lesser_threat(scene, danger)]
