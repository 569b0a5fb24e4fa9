"""The deck, sets, and who may know which card."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from whomp.core.board.model import Board
from whomp.core.capitals.state import HIDDEN, Position

WILD, WILD_CARDS = 3, 2
MUST_TRADE_AT = 5
_THREE_ALIKE = (6, 8, 10)
_ONE_OF_EACH = 12


def kind_of(card: int, board: Board) -> int:
    return board.cards[card] if card < board.size else WILD


def set_value(cards: Sequence[int], board: Board) -> int:
    """The points that three cards trade for, or 0 if they are no set."""
    kinds = [kind for card in cards if (kind := kind_of(card, board)) != WILD]
    if len(set(kinds)) == len(kinds):
        return _ONE_OF_EACH
    return _THREE_ALIKE[kinds[0]] if len(set(kinds)) == 1 else 0


def sets_in(hand: Sequence[int], board: Board) -> list[tuple[int, ...]]:
    """The sets in a hand: the most points first, and of those the fewest wild cards."""
    if len(hand) < 3 or HIDDEN in hand:
        return []
    sets = [cards for cards in combinations(hand[:12], 3) if set_value(cards, board)]
    return sorted(sets, key=lambda s: (-set_value(s, board), sum(c >= board.size for c in s)))


def unseen(state: Position, board: Board) -> list[int]:
    """Cards in no known hand and not traded. In a full position, that is the deck."""
    known = set(state.traded).union(*state.hands)
    return [card for card in range(board.size + WILD_CARDS) if card not in known]


def with_hand(state: Position, seat: int, hand: Sequence[int]) -> None:
    state.hands = (*state.hands[:seat], tuple(sorted(hand)), *state.hands[seat + 1 :])


def hide_hands(state: Position, viewer: int | None) -> None:
    for seat, hand in enumerate(state.hands):
        if seat != viewer:
            with_hand(state, seat, [card if card in state.shown else HIDDEN for card in hand])


def deal_hidden(state: Position, board: Board, rng: Random) -> None:
    hidden = sum(hand.count(HIDDEN) for hand in state.hands)
    if hidden:
        drawn = rng.sample(unseen(state, board), hidden)
        for seat, hand in enumerate(state.hands):
            with_hand(state, seat, [drawn.pop() if card == HIDDEN else card for card in hand])
