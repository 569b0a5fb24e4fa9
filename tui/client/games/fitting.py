"""Fitting items into a few rows, by choosing among each item's longer and shorter wordings."""

from collections.abc import Sequence

from whomp.tui.client.lines import Line, Wordings, first_fitting, line, width_of, wrap


def side_by_side(items: Sequence[Wordings], width: int, height: int) -> list[Line]:
    """Lay out items in order, sharing a row where they fit. Those with no room are dropped."""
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
    """Give each item a row while there is room. Spare rows let the earliest be said more fully."""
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
    """Return both items to share a row, or [] if that would cut `first` to its barest wording."""
    room = width - width_of(second[-1]) - 1
    fitting = [wording for wording in first[:-1] or first if width_of(wording) <= room]
    return [fitting, second] if fitting else []
