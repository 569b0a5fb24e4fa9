"""Bar charts over time, a band for each player. Unlike `Sparkline`s, bands share one scale."""

from collections.abc import Sequence

from whomp.tui.client.games.ending import Ending
from whomp.tui.client.games.record import chart_range
from whomp.tui.client.games.standings import team_label
from whomp.tui.client.lines import Line, Span, bold, cell, dim, fit, line
from whomp.tui.client.model.review import GameReview

_BARS = " ▁▂▃▄▅▆▇█"
_NAME_WIDTH, _FIGURE_WIDTH, _AXIS_WIDTH, _WIDEST_STEP = 15, 6, 5, 4


def _band(shares: Sequence[float], rows: int, role: str) -> list[Line]:
    """Draw a bar for each share (0 to 1), `rows` tall at most. Any share above 0 is visible."""
    heights = [max(1, round(share * 8 * rows)) if share else 0 for share in shares]
    return [
        [Span("".join(_BARS[max(0, min(8, height - 8 * row))] for height in heights), role)]
        for row in reversed(range(rows))
    ]


def _stretched(count: int, width: int) -> list[int]:
    """Return the index of the value that each column shows, from the first value to the last."""
    return [round(column * (count - 1) / max(1, width - 1)) for column in range(width)]


def _named(rows: list[Line], name: Line) -> list[Line]:
    """Put a band's name before its lowest row."""
    *upper, lowest = rows
    label = line(fit(name, _NAME_WIDTH - 1), " ")
    return [*(line(" " * _NAME_WIDTH, row) for row in upper), line(label, lowest)]


def ending_chart(ending: Ending, width: int, rows_each: int) -> list[Line]:
    scene, series = ending.scene, ending.series
    if scene.status.called_off:
        return []
    each = (width - _NAME_WIDTH) // len(series)
    highest = {name: max(1, *map(max, values)) for name, values in series.items()}
    headings = (dim(cell(f"{name}, up to {top}", each)) for name, top in highest.items())
    lines = [line(" " * _NAME_WIDTH, *headings)]
    for seat in sorted(ending.firsts, key=scene.place):
        rows = [Line() for _ in range(rows_each)]
        for measure, values in series.items():
            columns = _stretched(len(values[seat]), each - _FIGURE_WIDTH)
            shares = [values[seat][at] / highest[measure] for at in columns]
            for row, bars in zip(rows, _band(shares, rows_each, scene.who(seat).role), strict=True):
                figure = f" {values[seat][-1]}" if row is rows[-1] else ""
                row += line(bars, bold(cell(figure, _FIGURE_WIDTH)))
        lines += _named(rows, team_label(scene, seat, _NAME_WIDTH - 1))
    return lines


def review_chart(review: GameReview, width: int, rows_each: int) -> list[Line]:
    scene, chances, room, lines = review.scene, review.chances(), width - _NAME_WIDTH, []
    columns = [column * len(chances) // room for column in range(room if chances else 0)]
    for seat in review.firsts:
        rows = _band([chances[number][seat] for number in columns], rows_each, scene.who(seat).role)
        lines += _named(rows, team_label(scene, seat, _NAME_WIDTH - 1))
    axis = [" "] * room
    for number, key in review.marks().items():
        axis[min(room - 1, number * room // len(chances))] = key
    return [*lines, line(" " * _NAME_WIDTH, Span("".join(axis), "key"))]


def rating_chart(course: tuple[float, ...], width: int, rows: int) -> list[Line]:
    """The oldest rating is on the left."""
    low, high = chart_range(course)
    room, floor = width - _AXIS_WIDTH, 1 / (8 * rows)
    step = min(_WIDEST_STEP, room // len(course))
    stepped = [at for at in range(len(course)) for _ in range(step)]
    columns = stepped or _stretched(len(course), room)
    shares = [floor + (1 - floor) * (course[at] - low) / (high - low) for at in columns]
    labels = [f"{high:.0f}", *[""] * (rows - 2), f"{low:.0f}"]
    bars = _band(shares, rows, "accent")
    return [line(dim(text.ljust(_AXIS_WIDTH)), row) for text, row in zip(labels, bars, strict=True)]


def accuracy_chart(accuracies: Sequence[float], width: int) -> Line:
    return _band([each / 100 for each in accuracies[-max(1, width) :]], 1, "good")[0]
