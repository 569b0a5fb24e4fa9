"""Repainting what a widget uncovers."""

from textual.widget import Widget


def repaint_what_is_under(widget: Widget) -> None:
    """Call this before a widget that lies over others is hidden, moved or made smaller.

    Textual finds what was uncovered by comparing two layouts. After a scroll it may replace the
    earlier one too soon, and the widget's picture then stays on the terminal.
    """
    if region := widget.region:
        widget.screen.refresh(region)
