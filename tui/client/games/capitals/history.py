"""The course of a game of Capitals, for its ending."""

from whomp.core.capitals import events as ev
from whomp.core.capitals.state import Position
from whomp.core.game import TurnBegan
from whomp.tui.client.games.capitals import rules_of
from whomp.tui.client.games.capitals.army import unit_totals
from whomp.tui.client.games.capitals.battles import battles_in
from whomp.tui.client.games.presenter import Course
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Wordings, bold, line


def course(scene: Scene[Position]) -> Course:
    """Return each turn's figures, worked back from now, as a game may begin at any position."""
    game, state = rules_of(scene), scene.state.copy()
    units, seats, taken = unit_totals(scene), range(game.players), False

    def sample() -> list[tuple[tuple[int, ...], int, int]]:
        scores = game.scores(state)
        return [(game.rank(state, seat), scores[seat], game.pooled(units, seat)) for seat in seats]

    samples = [sample()]
    for event in reversed(scene.events()):
        match event:
            case TurnBegan():
                samples.append(sample())
            case ev.Crowned(side, crowns, _):
                before = state.crowns[side] - crowns
                state.crowns = (*state.crowns[:side], before, *state.crowns[side + 1 :])
            case ev.Bought(side, _, force):
                units[side] -= sum(force)
            case ev.Lost(side, force):
                units[side] += sum(force)
            case ev.Decided(outcome):
                taken = outcome == "taken"
            case ev.Attacked(land=land, defender=defender) if taken:
                state.owners[land], taken = defender, False
    by_seat = list(zip(*reversed(samples), strict=True))
    charts = {
        "Crowns" if state.crowns else "Territories": [[s for _, s, _ in own] for own in by_seat],
        "Units": [[count for _, _, count in own] for own in by_seat],
    }
    size = game.per_head(scene.board.size, 0) * game.largest_team  # so each part outweighs the next
    ranks = [
        [(crowns * size + capitals) * size + lands for (crowns, capitals, lands), _, _ in own]
        for own in by_seat
    ]
    return Course(charts, ranks)


def biggest_battle(scene: Scene[Position]) -> Wordings:
    battles = [battle for battle in battles_in(scene.events()) if battle.end]
    if not battles:
        return []
    battle = max(battles, key=lambda battle: battle.attackers_lost + battle.defenders_lost)
    attack, verb = battle.attack, "took" if battle.taken else "failed at"
    when = f"Round {battle.round}: " if battle.round else ""
    said = line(when, scene.who(attack.side), f" {verb} ")
    said.append(bold(scene.land_name(attack.land)))
    toll = f", lost {battle.attackers_lost} and killed {battle.defenders_lost}"
    fallen = f"; {battle.attackers_lost + battle.defenders_lost} units fell."
    return [
        line(said, f" with {sum(battle.sent)}{toll} of ", scene.who(attack.defender, "'s"), "."),
        line(said, f"{toll}."),
        line(said, fallen),
    ]
