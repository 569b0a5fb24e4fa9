"""Bar charts over time, a band for each player. Unlike `Sparkline`s, bands share one scale."""

from collections.abc import Sequence

from whomp.tui.client.lines import Line, Span

_BARS = " ▁▂▃▄▅▆▇█"


def band(shares: Sequence[float], rows: int, role: str) -> list[Line]:
    """Draw a bar for each share (0 to 1), `rows` tall at most. Any share above 0 is visible."""
    heights = [max(1, round(share * 8 * rows)) if share else 0 for share in shares]
    return [
        [Span("".join(_BARS[max(0, min(8, height - 8 * row))] for height in heights), role)]
        for row in reversed(range(rows))
    ]


def stretched(count: int, width: int) -> list[int]:
    """Return the index of the value that each column shows, from the first value to the last."""
    return [round(column * (count - 1) / max(1, width - 1)) for column in range(width)]
