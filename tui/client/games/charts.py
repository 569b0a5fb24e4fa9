"""Bars over time, a band for each player. All share one scale, which `Sparkline`s cannot."""

from collections.abc import Sequence

from whomp.tui.client.lines import Line, Span

_BARS = " ▁▂▃▄▅▆▇█"


def band(shares: Sequence[float], rows: int, role: str) -> list[Line]:
    """A column for each share of the full height. Anything above nothing shows."""
    heights = [max(1, round(share * 8 * rows)) if share else 0 for share in shares]
    return [
        [Span("".join(_BARS[max(0, min(8, height - 8 * row))] for height in heights), role)]
        for row in reversed(range(rows))
    ]


def stretched(count: int, width: int) -> list[int]:
    """Which of `count` values each column shows. The first and the last always do."""
    return [round(column * (count - 1) / max(1, width - 1)) for column in range(width)]
