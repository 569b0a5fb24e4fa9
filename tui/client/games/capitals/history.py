"""The course of a game of Capitals, for its ending."""

from whomp.core.capitals import events as ev
from whomp.core.capitals.state import Position
from whomp.core.game import TurnBegan
from whomp.tui.client.games.capitals.army import unit_totals
from whomp.tui.client.games.capitals.fights import fights
from whomp.tui.client.games.capitals.table_rules import rules_of
from whomp.tui.client.games.presenter import Course
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Wordings, bold, line


def course(scene: Scene[Position]) -> Course:
    """Return each turn's figures, worked back from now, as a game may begin at any position."""
    game, state = rules_of(scene), scene.state.copy()
    units, seats, taken = unit_totals(scene), range(game.players), False
    samples = [([game.rank(state, seat) for seat in seats], units[:])]
    for event in reversed(scene.events()):
        match event:
            case TurnBegan():
                samples.append(([game.rank(state, seat) for seat in seats], units[:]))
            case ev.Crowned(side, crowns, total):
                state.crowns = (*state.crowns[:side], total - crowns, *state.crowns[side + 1 :])
            case ev.Bought(side, _, force):
                units[side] -= sum(force)
            case ev.Lost(side, force):
                units[side] += sum(force)
            case ev.Decided(outcome):
                taken = outcome == "taken"
            case ev.Attacked(land=land, defender=defender) if taken:
                state.owners[land], taken = defender, False
    samples.reverse()
    ranks = [[ranks[seat] for ranks, _ in samples] for seat in seats]
    charts = {
        "Crowns" if state.crowns else "Territories": [
            [crowns if state.crowns else lands for crowns, _, lands in own] for own in ranks
        ],
        "Units": [[units[seat] for _, units in samples] for seat in seats],
    }
    size = scene.board.size  # each part of a rank outweighs all that come after it
    scores = [
        [(crowns * size + capitals) * size + lands for crowns, capitals, lands in own]
        for own in ranks
    ]
    return Course(charts, scores)


def biggest_battle(scene: Scene[Position]) -> Wordings:
    battles = [fight for fight in fights(scene.events()) if fight.end]
    if not battles:
        return []
    fight = max(battles, key=lambda fight: fight.attackers_lost + fight.defenders_lost)
    attack, verb = fight.attack, "took" if fight.taken else "failed at"
    when = f"Round {fight.round}: " if fight.round else ""
    said = line(when, scene.who(attack.side), f" {verb} ")
    said.append(bold(scene.land_name(attack.land)))
    toll = f", lost {fight.attackers_lost} and killed {fight.defenders_lost}"
    fallen = f"; {fight.attackers_lost + fight.defenders_lost} units fell."
    return [
        line(said, f" with {sum(fight.sent)}{toll} of ", scene.who(attack.defender, "'s"), "."),
        line(said, f"{toll}."),
        line(said, fallen),
    ]
