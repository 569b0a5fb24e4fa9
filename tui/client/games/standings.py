"""Whose turn it is, how far it has got, and who leads, as both games show them."""

from collections.abc import Sequence

from whomp.core.game import S
from whomp.core.text import counted
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, Span, bold, dim, first_fitting, joined, line


def turn_mark(scene: Scene[S], side: int) -> Span:
    return Span("▶" if side == scene.state.turn and not scene.state.over else " ", "accent")


def row_words(scene: Scene[S], ranks: Sequence[tuple[int, ...]]) -> tuple[Span, Span]:
    """Return what goes before and after the first name in a ranked row: "Tie: " or " leads"."""
    if scene.state.over or not any(max(ranks)):
        return Span(""), Span("")
    return (Span(""), bold(" leads")) if ranks.count(max(ranks)) == 1 else (bold("Tie: "), Span(""))


def lead_words(scene: Scene[S], ranks: Sequence[tuple[int, ...]], width: int) -> Line:
    if scene.state.over or ranks.count(best := max(ranks)) > 1:
        return [] if scene.state.over else [dim("No leader")]
    leader = ranks.index(best)
    names = scene.who(leader), scene.chip(leader)
    return first_fitting([line(name, bold(" leads")) for name in names], width)


def phases_line(round_: int, round_limit: int, phases: Sequence[str], now: str) -> Line:
    if not round_:
        length = f" · a game of {counted(round_limit, 'round')}" if round_limit else ""
        return line(bold("Set-up"), dim(length))
    limit = f"of {round_limit} " if round_limit else ""
    steps = ([Span(f" {p.title()} ", "chosen") if p == now else dim(f" {p} ")] for p in phases)
    return line(bold(f"Round {round_} {limit}"), joined(dim("›"), steps))
