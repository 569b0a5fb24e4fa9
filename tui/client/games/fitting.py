"""Fitting several things that can each be said more or less fully into a few rows."""

from collections.abc import Sequence

from whomp.tui.client.lines import Line, Wordings, first_fitting, line, width_of, wrap


def side_by_side(items: Sequence[Wordings], width: int, height: int) -> list[Line]:
    """Whole items in order, sharing a row where they fit."""
    rows: list[Line] = []
    for wordings in items:
        room = width - width_of(rows[-1]) - 1 if rows else -1
        if width_of(said := first_fitting(wordings, room)) <= room:
            rows[-1] = line(rows[-1], " ", said)
        elif len(rows) < height:
            rows.append(first_fitting(wordings, width))
        else:
            break
    return rows


def one_under_another(items: Sequence[Wordings], width: int, height: int) -> list[Line]:
    """A row for each item that there is room for, and spare rows to say the first more fully."""
    rows: list[Line] = []
    for index, wordings in enumerate(items):
        room = height - len(rows)
        allowed = min(room, 2 if room > len(items) - index or not index else 1)
        choices = [wrap(wording, width, 2) for wording in wordings]
        said = next((choice for choice in choices if len(choice) <= allowed), choices[-1])
        if len(said) > room:
            break
        rows += said
    return rows


def sharing_a_row(first: Wordings, second: Wordings, width: int) -> list[Wordings]:
    """Both, if `first` need not be cut to its barest for it; otherwise neither."""
    room = width - width_of(second[-1]) - 1
    fitting = [wording for wording in first[:-1] or first if width_of(wording) <= room]
    return [fitting, second] if fitting else []
