"""The deck, sets, and who may know which card."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from whomp.core.board.model import CARD_KINDS, Board
from whomp.core.capitals.state import HIDDEN, HeldOver, Position
from whomp.core.errors import require

KINDS = (*CARD_KINDS, "wild")
WILD, WILD_CARDS = KINDS.index("wild"), 2
MUST_TRADE_AT = 5
MOST_COMPARED = 12  # only so many cards of a hand are searched for sets
_THREE_ALIKE = (6, 8, 10)
_ONE_OF_EACH = 12


def kind_of(card: int, board: Board) -> int:
    return board.cards[card] if card < board.size else WILD


def set_value(cards: Sequence[int], board: Board) -> int:
    """The points that three cards trade for, or 0 if they are no set."""
    return value_of_kinds([kind_of(card, board) for card in cards])


def value_of_kinds(three: Sequence[int]) -> int:
    kinds = [kind for kind in three if kind != WILD]
    if len(set(kinds)) == len(kinds):
        return _ONE_OF_EACH
    return _THREE_ALIKE[kinds[0]] if len(set(kinds)) == 1 else 0


def sets_in(hand: Sequence[int], board: Board) -> list[tuple[int, ...]]:
    """The sets in a hand: the most points first, and of those the fewest wild cards."""
    if len(hand) < 3 or HIDDEN in hand:
        return []
    sets = [cards for cards in combinations(hand[:MOST_COMPARED], 3) if set_value(cards, board)]
    return sorted(sets, key=lambda s: (-set_value(s, board), sum(c >= board.size for c in s)))


def unseen(state: Position, board: Board) -> list[int]:
    """Cards in no known hand and not traded. In a full position, that is the deck."""
    known = set(state.traded).union(*state.hands)
    return [card for card in range(board.size + WILD_CARDS) if card not in known]


def set_hand(state: Position, seat: int, hand: Sequence[int]) -> None:
    state.hands = (*state.hands[:seat], tuple(sorted(hand)), *state.hands[seat + 1 :])


def hide_hands(state: Position, viewers: Sequence[int]) -> None:
    for seat, hand in enumerate(state.hands):
        if seat not in viewers:
            set_hand(state, seat, [card if card in state.shown else HIDDEN for card in hand])


def reshuffle(state: Position, board: Board) -> None:
    """Make the discards the deck. It reads only public facts, so it works on a view too."""
    accounted = set(state.traded).union(*(group.cards for group in state.held_over))
    held = tuple(card for card in range(board.size + WILD_CARDS) if card not in accounted)
    counts = tuple(
        len(hand) - sum(group.counts[seat] for group in state.held_over)
        for seat, hand in enumerate(state.hands)
    )
    if held:
        state.held_over += (HeldOver(held, counts),)
    state.traded = ()


def discard(state: Position, seat: int, traded: tuple[int, ...]) -> None:
    set_hand(state, seat, [card for card in state.hands[seat] if card not in traded])
    state.shown = tuple(card for card in state.shown if card not in traded)
    state.traded += traded
    groups = []
    for group in state.held_over:
        kept, counts = tuple(card for card in group.cards if card not in traded), list(group.counts)
        counts[seat] -= len(group.cards) - len(kept)
        if kept:
            groups.append(HeldOver(kept, tuple(counts)))
    state.held_over = tuple(groups)


def take_hand(state: Position, seat: int, victim: int) -> None:
    set_hand(state, seat, state.hands[seat] + state.hands[victim])
    set_hand(state, victim, ())
    groups = []
    for group in state.held_over:
        counts = list(group.counts)
        counts[seat], counts[victim] = counts[seat] + counts[victim], 0
        groups.append(HeldOver(group.cards, tuple(counts)))
    state.held_over = tuple(groups)


def deal_hidden(state: Position, board: Board, rng: Random) -> None:
    """Fill in the hidden cards: first those held over from a reshuffle, then from the deck."""
    for group in state.held_over:
        require(len(group.counts) == len(state.hands), "held-over cards are miscounted")
        seen = [set(hand).intersection(group.cards) for hand in state.hands]
        missing = [count - len(cards) for count, cards in zip(group.counts, seen, strict=True)]
        _fill_hands(state, sorted(set(group.cards).difference(*seen)), missing, rng)
    missing = [hand.count(HIDDEN) for hand in state.hands]
    if any(missing):
        _fill_hands(state, unseen(state, board), missing, rng)


def _fill_hands(state: Position, pool: list[int], counts: list[int], rng: Random) -> None:
    hidden = [hand.count(HIDDEN) for hand in state.hands]
    fits = all(0 <= count <= most for count, most in zip(counts, hidden, strict=True))
    require(fits and sum(counts) <= len(pool), "the hidden cards do not fit the deck")
    drawn = rng.sample(pool, sum(counts))
    for seat, count in enumerate(counts):
        # A hand is sorted, so its hidden cards come first.
        set_hand(state, seat, [*(drawn.pop() for _ in range(count)), *state.hands[seat][count:]])
