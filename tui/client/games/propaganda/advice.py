"""A suggested move in Propaganda, and the reason that the position gives for it."""

from collections.abc import Sequence

from whomp.ai.propaganda.normal.evaluator import Evaluator
from whomp.core.game import Action, Event
from whomp.core.propaganda import events as ev
from whomp.core.propaganda.actions import DECLARE, PASS, MoveToken, Place
from whomp.core.propaganda.state import UNPLACED, Position, owner_of, value_of
from whomp.tui.client.games.presenter import Advice, Marks
from whomp.tui.client.games.propaganda import rules_of
from whomp.tui.client.games.propaganda.wording import consequences, token_name
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import text_of


def advise(scene: Scene[Position], state: Position, moves: Sequence[Action]) -> Advice:
    game, names, move = rules_of(scene), scene.board.names, moves[0]
    evaluator, seat = Evaluator(game), state.turn
    if move in (DECLARE, PASS):
        holds = evaluator.call_holds(state, seat)
        reason = f"rivals' own rolls leave you ahead {holds:.0%} of the time"
        return Advice("declare" if move == DECLARE else "do not declare yet", reason, Marks())
    if isinstance(move, Place):
        words = f"place the {value_of(game.next_to_place(state))} in {names[move.land]}"
        return Advice(words, _placing(scene, state, move.land), Marks(targets={move.land: "»"}))
    after, events = state.copy(), list[Event]()
    for action in moves:
        game.apply(after, action, events)
    reason = _outcome(scene, evaluator, after, seat, events)
    if not isinstance(move, MoveToken):
        return Advice("stop pushing" if state.phase == "push" else "end the turn", reason, Marks())
    origin, owner = state.tokens[move.token], owner_of(move.token)
    pushed, effects = state.copy(), list[Event]()
    game.apply(pushed, move, effects)
    if owner != seat and (victims := consequences(scene, effects)):
        reason = f"whomps {text_of(victims)}"
    elif owner != seat:
        before, later = evaluator.prospects(state, owner)[0], evaluator.prospects(pushed, owner)[0]
        if not game.are_hostile(seat, owner):
            reason = f"helps them towards {names[later.land]}"
        elif later[0] < before[0]:
            reason = f"sets back their claim on {names[before[1]]}"
    verb = "move" if owner == seat else "push"
    words = f"{verb} {token_name(scene, state, move.token)} to {names[move.land]}"
    return Advice(words, reason, Marks.journey(origin, move.land, "»"))


def _placing(scene: Scene[Position], state: Position, land: int) -> str:
    board = scene.board
    own = [land, *(at for at in state.tokens_of(state.turn) if at != UNPLACED)]
    near = (land, *board.neighbours[land])
    goal = max(near, key=lambda at: board.points[at] - sum(board.distances[t][at] for t in own))
    place = "here" if goal == land else f"next door in {board.names[goal]}"
    return f"you can gather {place} for {board.points[goal]}"


def _outcome(
    scene: Scene[Position], evaluator: Evaluator, after: Position, seat: int, events: list[Event]
) -> str:
    board = scene.board
    for event in events:
        if isinstance(event, ev.Claimed):
            return f"claims {board.names[event.land]} for {board.points[event.land]} this turn"
    if any(isinstance(event, ev.Rewarded) for event in events):
        return f"whomps {text_of(consequences(scene, events))} this turn"
    if after.over:
        return "you win" if seat in after.winners else "the game ends, and no better way was found"
    if after.turn != seat and not rules_of(scene).plays_again(after, seat):
        return "no claim was found for this, your last turn"
    _, goal, turns, cost = evaluator.prospects(after, seat)[0]
    prize = f"{board.names[goal]} for {board.points[goal]}"
    if cost > 12:
        return f"heads for {prize}, about {turns:.0f} turns away"
    least = f"{'an' if cost in (8, 11) else 'a'} {cost}"
    roll = "any roll" if cost <= 2 else least if cost == 12 else f"{least} or more"
    return f"claims {prize} next turn on {roll}"
