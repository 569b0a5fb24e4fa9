"""What holds in every position of Propaganda."""

from whomp.core.board.model import Board
from whomp.core.errors import require
from whomp.core.game import CHANCE, NOBODY
from whomp.core.propaganda.options import HIGHEST_PUSH_ROLL, Options
from whomp.core.propaganda.state import NO_CALL, UNCLAIMED, UNPLACED, Position, owner_of, token_of


def placing_order(state: Position) -> list[int]:
    """Every token, in the order in which set-up places them."""
    return [token_of(seat, slot) for slot in (3, 2, 1, 0) for seat in reversed(state.order)]


def placer(state: Position, options: Options) -> int:
    """Who chooses where the next token goes: its owner, or chance."""
    is_a_two = state.tokens_of(state.turn)[3] == UNPLACED
    return CHANCE if options.twos_dealt and is_a_two else state.turn


def check_position(state: Position, board: Board, options: Options, players: int) -> None:
    sizes = len(state.tokens), len(state.claims), len(state.scores)
    require(sizes == (4 * players, board.size, players), "it does not fit the board and seats")
    require(all(UNPLACED <= land < board.size for land in state.tokens), "a token is off the map")
    require(all(UNCLAIMED <= seat < players for seat in state.claims), "a claim by no seat")
    holders: dict[int, int] = {}
    for token, land in enumerate(state.tokens):
        holder = holders.setdefault(land, owner_of(token))
        are_friends = owner_of(token) in options.team_of[holder]
        require(land == UNPLACED or are_friends, "two players share a territory")
    for points in state.bounties(board.points):
        is_earned = points >= 0 and points % options.bounty == 0 if options.bounty else not points
        require(is_earned, "a score is not the sum of its claims and bounties")
    require(NO_CALL <= state.declarer < players, "the declarer is no seat")
    actors = {"order": CHANCE, "roll": CHANCE, "over": NOBODY, "place": placer(state, options)}
    require(state.actor == actors.get(state.phase, state.turn), "the wrong seat is to decide")
    require(bool(state.order) == (state.phase != "order"), "the order of play is missing")
    if state.phase in ("order", "place"):
        _check_set_up(state)
        return
    require(UNPLACED not in state.tokens and state.round > 0, "play began before set-up ended")
    require(state.over or UNCLAIMED in state.claims, "play goes on with nothing left to claim")
    require(state.over or state.declarer != state.turn, "a declarer has a turn during the call")
    require(all(0 <= token < 4 * players for token in state.pushed), "no such token was pushed")
    if state.phase in ("push", "move"):
        require(len(state.dice) == 2, "the dice are missing")
        require(0 <= state.budget <= sum(state.dice), "the budget is more than the dice")
        require(state.phase == "move" or sum(state.dice) <= HIGHEST_PUSH_ROLL, "a push on 7 or up")


def _check_set_up(state: Position) -> None:
    placed = [land for land in state.tokens if land != UNPLACED]
    untouched = state.round == 0 and not any(state.scores) and state.declarer == NO_CALL
    require(untouched, "play began before set-up ended")
    require(len(set(placed)) == len(placed), "two tokens were placed together")
    waiting = placing_order(state)[len(placed) :]
    require(
        all(state.tokens[token] == UNPLACED for token in waiting)
        and (waiting and owner_of(waiting[0]) == state.turn if state.order else not placed),
        "tokens were placed out of order",
    )
