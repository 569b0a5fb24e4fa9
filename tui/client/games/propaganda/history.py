"""The course of a game of Propaganda, for its ending."""

from whomp.core.game import TurnBegan
from whomp.core.propaganda import events as ev
from whomp.core.propaganda.state import Position
from whomp.tui.client.games.presenter import Course
from whomp.tui.client.games.propaganda import rules_of
from whomp.tui.client.games.propaganda.wording import whomping, whomps_in
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Wordings, line


def course(scene: Scene[Position]) -> Course:
    """Return each turn's scores, worked back from now, as a game may begin at any position."""
    game, state = rules_of(scene), scene.state.copy()
    samples = [game.scores(state)]
    for event in reversed(scene.events()):
        if isinstance(event, TurnBegan):
            samples.append(game.scores(state))
        elif isinstance(event, ev.Claimed):
            state.add_points(event.side, -scene.board.points[event.land])
        elif isinstance(event, ev.Rewarded):
            state.add_points(event.side, -event.points)
    points = [list(values) for values in zip(*reversed(samples), strict=True)]
    ranks = [[game.per_head(score, seat) for score in own] for seat, own in enumerate(points)]
    return Course({"Points": points}, ranks)


def biggest_whomp(scene: Scene[Position]) -> Wordings:
    """Describe the whomp with the highest sum of token value times distance sent, if any."""
    if not (whomps := whomps_in(scene.events())):
        return []
    steps = scene.board.distances
    step, victims = max(
        whomps, key=lambda whomp: sum(v.value * steps[v.origin][v.land] for v in whomp[1])
    )
    said = line(scene.who(step.side), " sent ", whomping(scene, victims, step.side))
    return [line(said, f", from {scene.land_name(step.land)}."), line(said, ".")]
