"""A table to pick a row from."""

from rich.text import Text
from textual.binding import Binding
from textual.widgets import DataTable


class ListTable(DataTable[Text]):
    """Its cells are `Text`, because a `str` would be read as markup."""

    BINDINGS = [
        Binding("enter", "select_cursor", "open"),
        Binding("home", "scroll_top", show=False),
        Binding("end", "scroll_bottom", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(show_header=False, cursor_type="row")
