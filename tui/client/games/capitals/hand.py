"""The cards that the viewer holds, and those known of others."""

from collections import Counter

from whomp.core.capitals.cards import KINDS, kind_of, set_value, sets_in
from whomp.core.capitals.choices import depot_sites
from whomp.core.capitals.state import HIDDEN, Position
from whomp.core.text import counted
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, Span, Wordings, bold, dim, joined, line, wrap


def _cards(scene: Scene[Position], seat: int, names: list[str] | None) -> list[str]:
    """Return a label for each known card of a seat: ✓ if in the best set, ◆ if a depot site."""
    state, board = scene.state, scene.board
    best = next(iter(sets_in(state.hands[seat], board)), ())
    sites, cards = depot_sites(state, seat), []
    for card in state.hands[seat]:
        if card != HIDDEN:
            tick, depot = "✓" if card in best else "", "◆" if card in sites else ""
            place = f" {names[card]}" if names and card < board.size else ""
            cards.append(f"{tick}{KINDS[kind_of(card, board)]}{place}{depot}")
    return cards


def own_hand(scene: Scene[Position]) -> Wordings:
    seat, board = scene.status.viewer, scene.board
    if seat is None or scene.hand_covered or not scene.state.round:
        return [[]]
    if not (hand := scene.state.hands[seat]):
        return [[dim("No cards")], []]
    sets = sets_in(hand, board)
    worth = [Span(f" set for {set_value(sets[0], board)}", "good")] if sets else []
    wordings = []
    for names in (list(board.names), [land.short for land in board.data.territories], None):
        cards = joined(" ", ([Span(f" {card} ", "miss")] for card in _cards(scene, seat, names)))
        wordings += [line(dim("Hand "), cards, worth), line(cards, worth)]
    kinds = Counter(KINDS[kind_of(card, board)] for card in hand)
    counts = ", ".join(f"{kinds[kind]} {kind}" for kind in KINDS if kinds[kind])
    tick = [Span(" ✓set", "good")] if sets else []
    wordings += [line(dim("Hand "), counts, worth), line(counts, worth), line(counts, tick)]
    return [*wordings, line(counted(len(hand), "card"), worth)]


def known_hands(scene: Scene[Position], width: int) -> list[Line]:
    lines, viewer = [], scene.status.viewer
    for seat in scene.state.order:
        cards = ", ".join(_cards(scene, seat, list(scene.board.names)))
        if cards and seat == viewer and not scene.hand_covered:
            lines.append(line(bold(" Your cards"), dim("  ✓ in a set  ◆ can found a depot")))
            lines += wrap(line("   ", cards), width, 3)
        elif cards and seat != viewer:
            hidden = scene.state.hands[seat].count(HIDDEN)
            rest = dim(f" and {counted(hidden, 'hidden card')}") if hidden else ""
            lines += wrap(line(" ", scene.who(seat), " holds ", cards, rest), width, 3)
    return lines
