"""What both games' army panes say alike."""

from collections.abc import Sequence

from whomp.core.game import S
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, Span, bold, dim, line


def turn_mark(scene: Scene[S], side: int) -> Span:
    return Span("▶" if side == scene.state.turn and not scene.state.over else " ", "accent")


def lead_words(scene: Scene[S], ranks: Sequence[tuple[int, ...]]) -> Line:
    if ranks.count(best := max(ranks)) > 1:
        return [dim("Level")]
    return line(scene.who(ranks.index(best)), bold(" leads"))
