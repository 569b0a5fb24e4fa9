"""The round, and where a turn has got to."""

from collections.abc import Sequence

from whomp.core.text import counted
from whomp.tui.client.lines import Line, Span, bold, dim, joined, line


def phases_line(round_: int, round_limit: int, phases: Sequence[str], now: str) -> Line:
    if not round_:
        length = f" · a game of {counted(round_limit, 'round')}" if round_limit else ""
        return line(bold("Set-up"), dim(length))
    limit = f"of {round_limit} " if round_limit else ""
    steps = ([Span(f" {p.title()} ", "chosen") if p == now else dim(f" {p} ")] for p in phases)
    return line(bold(f"Round {round_} {limit}"), joined(dim("›"), steps))
