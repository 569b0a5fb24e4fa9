"""The parts of the army pane that both games share."""

from collections.abc import Sequence

from whomp.core.game import S
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, Span, bold, dim, first_fitting, line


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
