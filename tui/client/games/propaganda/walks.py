"""A token's walk of several steps, and the moves that are listed for someone who types."""

from whomp.core.errors import IllegalAction
from whomp.core.game import Action, Event
from whomp.core.propaganda.actions import DECLARE, END, PASS, MoveToken, Place
from whomp.core.propaganda.events import Whomped
from whomp.core.propaganda.state import UNCLAIMED, Position, value_of
from whomp.core.text import counted
from whomp.tui.client.games.presenter import ListedMove
from whomp.tui.client.games.propaganda import rules_of
from whomp.tui.client.games.propaganda.wording import consequences, token_name
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Span, Wordings, bold, line


def walks_of(scene: Scene[Position], token: int) -> dict[int, tuple[int, ...]]:
    """A whomp can help a rival, so a walk makes none in passing if another way is as short."""
    game, state = rules_of(scene), scene.state
    quiet = game.walks(state, token, stop_at_whomps=True)
    return {
        land: min(quiet.get(land, way), way, key=len)
        for land, way in game.walks(state, token).items()
    }


def walk_to(scene: Scene[Position], token: int, land: int) -> list[Action]:
    """Return the steps of a movable token's shortest way to `land`. Raises `IllegalAction`."""
    game, state = rules_of(scene), scene.state
    if way := walks_of(scene, token).get(land):
        return [MoveToken(token, stop) for stop in way]
    near = land in scene.board.neighbours[state.tokens[token]]
    refusal = game.objection(state, MoveToken(token, land)) if near else None
    raise IllegalAction(refusal or f"{token_name(scene, state, token)} cannot get there this turn")


def walk_words(scene: Scene[Position], token: int, land: int) -> Wordings:
    state, board, steps = scene.state, scene.board, walk_to(scene, token, land)
    trial, events, cost = state.copy(), list[Event](), len(steps) * value_of(token)
    for step in steps:
        scene.game.apply(trial, step, events)
    worth = f"{board.points[land]} points" if trial.claims[land] == UNCLAIMED else "claimed"
    victims = consequences(scene, events)
    effect = line(": ", Span("whomps ", "warn"), victims)
    price = f" ({worth}) costs {cost} of {state.budget}"
    name, short_price = bold(board.names[land]), f"Costs {cost} of {state.budget}"
    if not victims:
        return [line(name, price), line(name, f" costs {cost}"), line(short_price)]
    count = counted(sum(isinstance(event, Whomped) for event in events), "token")
    brief = line(f"Costs {cost}: ", Span(f"whomps {count}", "warn"))
    return [line(name, price, effect), line(short_price, effect), brief]


def usual_moves(scene: Scene[Position], land: int | None, places: list[int]) -> list[ListedMove]:
    """List the usual moves, or those that involve `land`.

    In set-up, `places` gives the free territories in the order to list them.
    """
    game, state, board = rules_of(scene), scene.state, scene.board
    if state.phase == "declare":
        return [
            ListedMove(game.format(DECLARE), line("yes")),
            ListedMove(game.format(PASS), line("not yet")),
        ]
    if state.phase == "place":
        return [
            ListedMove(
                game.format(Place(at)), line(f"{scene.land_name(at)}, {board.points[at]} points")
            )
            for at in places
            if land in (None, at)
        ]
    moves = [
        ListedMove(
            game.format(MoveToken(token, goal)),
            line(token_name(scene, state, token), " to ", walk_words(scene, token, goal)[0]),
        )
        for token in game.movable(state)
        for goal in game.walks(state, token)
        if land in (None, goal, state.tokens[token])
    ]
    ending = "stop pushing" if state.phase == "push" else "end the turn"
    return [*moves, ListedMove(game.format(END), line(ending))] if land is None else moves
