"""Capitals' army pane: the sides, the viewer's cards, and the territory under the cursor."""

from typing import cast

from whomp.core.capitals.cards import KINDS, kind_of, sets_in
from whomp.core.capitals.choices import depot_sites
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import HIDDEN, Position
from whomp.core.text import counted
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, Span, beside, bold, cell, dim, joined, line, wrap

_TABLE_WIDTH = 44


def _hand(scene: Scene[Position], seat: int, names: tuple[str, ...], letters: int) -> list[Line]:
    """A seat's known cards. ◆ can found a depot; the cards of the best set are highlighted."""
    state, board = scene.state, scene.board
    best = next(iter(sets_in(state.hands[seat], board)), ())
    sites = depot_sites(state, seat)
    return [
        line(
            Span(KINDS[kind_of(card, board)][:letters], "good" if card in best else "dim"),
            Span("✓", "good") if card in best else "",
            f" {names[card]}" if card < board.size else "",
            Span("◆", "accent") if card in sites else "",
        )
        for card in state.hands[seat]
        if card != HIDDEN
    ]


def _own_cards(scene: Scene[Position], names: tuple[str, ...], letters: int = 3) -> list[Line]:
    viewer = scene.status.viewer
    if viewer is None or scene.hand_covered:
        return []
    return _hand(scene, viewer, names, letters) or [[dim("none")]]


def _totals(scene: Scene[Position]) -> list[int]:
    totals = [0] * scene.game.sides
    for land, side in enumerate(scene.state.owners):
        totals[side] += sum(scene.state.garrison(land))
    return totals


def _turn_mark(state: Position, side: int) -> Span:
    return Span("▶" if side == state.turn and not state.over else " ", "accent")


def _next_income(game: Capitals, state: Position, seat: int) -> int:
    has_played = state.order.index(seat) <= state.order.index(state.turn)
    return game.income(state, seat, max(1, state.round + 1 if has_played else state.round))


def _brief_army(scene: Scene[Position], sides: list[int]) -> list[Line]:
    """Three rows: two of sides, and the cards."""
    state, totals, entries = scene.state, _totals(scene), []
    for side in sides:
        figures = f"{state.owners.count(side):3}:{totals[side]}" + "★" * state.capitals_held(side)
        chip = scene.chip(side, scene.letter(side))
        entries.append(line(_turn_mark(state, side), chip, cell(figures, 10)))
    columns = (len(entries) + 1) // 2
    rows = [joined("", entries[:columns]), joined("", entries[columns:])]
    if columns < 3:
        rows[0].append(dim(f" Round {state.round}" if state.round else " Set-up"))
        rows[1].append(dim(" land:units"))
    cards = _own_cards(scene, scene.board.codes)
    return [*rows, line(dim(" Cards "), joined(" ", cards)) if cards else []]


def army(scene: Scene[Position], width: int, height: int) -> list[Line]:
    state, game, totals = scene.state, cast(Capitals, scene.game), _totals(scene)
    sides = [*state.order, *range(game.players, game.sides)]
    if height <= 3:
        return _brief_army(scene, sides[:6])
    heading = f" Round {state.round}" if state.round else " Set-up"
    table = [[dim(f"{heading:19}land units next  ★ cards")]]
    for side in sides:
        seated, lands = side < game.players, state.owners.count(side)
        income = _next_income(game, state, side) if seated else "-"
        cards_held = len(state.hands[side]) if seated else "-"
        name = line(scene.who(side), dim(" " + scene.kind(side)))
        capitals = state.capitals_held(side)
        figures = f"{lands:4}{totals[side]:6}{income:>5}{capitals:3}{cards_held:>6}"
        lead = line(_turn_mark(state, side), scene.chip(side), " ", beside([name], [], 14)[0])
        table.append(line(lead, figures if lands else dim("   eliminated")))
    cards = _own_cards(scene, scene.board.names, len("infantry"))
    if width >= _TABLE_WIDTH + 16 and height < len(table) + 4:
        codes = _own_cards(scene, scene.board.names if len(cards) < height else scene.board.codes)
        column = [[bold("Your cards")], *codes]
        if len(column) > height:
            column = wrap(joined(" ", codes), width - _TABLE_WIDTH - 1)
        return beside(table, column, _TABLE_WIDTH + 1) if cards else table
    if cards:
        table += [[], line(bold(" Your cards"), dim("  ✓ in a set  ◆ can found a depot"))]
        table += wrap(line(" ", joined(", ", cards)), width, 1)
    for seat in state.order:
        if seat != scene.status.viewer and (known := _hand(scene, seat, scene.board.codes, 3)):
            hidden = state.hands[seat].count(HIDDEN)
            rest = dim(f" and {counted(hidden, 'hidden card')}") if hidden else ""
            holding = line(" ", scene.who(seat), " holds ", joined(", ", known), rest)
            table += wrap(holding, width, 3)
    return table
