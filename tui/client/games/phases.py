"""The round, and where a turn has got to."""

from collections.abc import Sequence

from whomp.tui.client.lines import Line, Span, bold, dim, joined, line


def phases_line(round_: int, phases: Sequence[str], now: str) -> Line:
    if not round_:
        return [bold("Set-up")]
    steps = ([Span(f" {p.title()} ", "chosen") if p == now else dim(f" {p} ")] for p in phases)
    return line(bold(f"Round {round_} "), joined(dim("›"), steps))
