"""The four kinds of page, as data. Beside them a face knows only the `Board`."""

from collections.abc import Awaitable, Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from whomp.tui.client.lines import Line

if TYPE_CHECKING:
    from whomp.tui.client.games.picture import Picture

T = TypeVar("T")
Work = Callable[[], Awaitable[object]]  # it may raise `WhompError`, which the player is told
Setter = Callable[[Any], Awaitable[object]]  # likewise


async def nothing() -> None:
    pass


@dataclass(frozen=True)
class PageAction:
    """Something that can be chosen. With nothing to `run`, it is a heading."""

    label: str
    run: Work | None = field(default=None, compare=False)
    key: str = ""  # and after a blank, any other that does the same
    note: Line = field(default_factory=list)
    help: str = ""  # shown while the cursor is on it
    others: Sequence["PageAction"] = ()  # what else can be done while the cursor is on it

    @property
    def word(self) -> str:
        return self.label.partition(" ")[0].rstrip(":,").casefold()


@dataclass(eq=False, kw_only=True)
class Page:
    title: str = ""
    remark: Line = field(default_factory=list)  # beside the title
    text: Sequence[Line] = ()
    figure: object = None  # such as an `Ending`, which each face shows in its own way
    actions: Sequence[PageAction] = ()  # for the key bar
    is_dialog: bool = False  # whether it lies over the page before it
    every: float | None = None  # the seconds after which it is out of date


@dataclass(eq=False, kw_only=True)
class Menu(Page):
    """Text, and perhaps entries to choose from. Choosing one closes a dialog."""

    entries: Sequence[PageAction] = ()
    first_entry: int = 0  # where the cursor starts
    first_line: int = 0  # of the text, to be scrolled to
    is_front: bool = False  # whether it is the main menu


@dataclass(frozen=True)
class Preview:
    picture: "Picture | None"
    text: Sequence[Line]


@dataclass(frozen=True)
class QrCode:
    url: str
    caption: Sequence[Line]
    is_to_share: bool = False  # if so, the address is spelled out too

    def modules(self) -> list[list[bool]]:
        """Return the rows of squares, with a margin. True is dark."""
        import segno  # of the extra web, as any host has that gives out addresses

        rows = segno.make_qr(self.url, error="l").matrix_iter(border=2)
        return [list(map(bool, row)) for row in rows]


class MapFile:
    """The figure of a question that is answered by sending a file.

    The answer is the map's new name, and then a line for each thing that was decided.
    """


@dataclass(frozen=True)
class Row:
    id: str  # by which the cursor keeps its place
    cells: Sequence[str]
    actions: Sequence[PageAction] = ()  # the first is the usual one
    preview: Callable[[], Awaitable[Preview]] | None = field(default=None, compare=False)


@dataclass(eq=False, kw_only=True)
class Listing(Page):
    rows: Sequence[Row] = ()
    headings: Sequence[str] = ()
    widths: Sequence[int] = ()  # of the columns, at 80 characters; none to fit them to their cells
    first_row: str = ""  # the id of the row where the cursor starts
    more: Work | None = None  # makes the page longer, if there are more rows
    vanished: str = ""  # if rows can go by themselves, the answer to a key that was meant for one
    boxes: Mapping[str, Sequence[Line]] = field(default_factory=dict)  # by title
    address: Mapping[str, str] = field(default_factory=dict)  # for `addresses.py` to open it by


@dataclass(frozen=True)
class Field:
    """A value that takes effect as it is changed: one of its `options`, or else a text."""

    id: str
    label: Line
    value: Hashable
    set: Setter = field(compare=False)
    help: str = ""
    options: Mapping[Any, str] | None = None
    limit: int = 0  # of a text
    placeholder: str = ""
    is_number: bool = False
    is_seen_by_others: bool = False  # if so, it should not be set letter by letter
    beside: "Field | None" = None


@dataclass(eq=False, kw_only=True)
class Form(Page):
    rows: Sequence[Field | PageAction] = ()
    preview: Preview | None = None


@dataclass(eq=False)
class Question(Page):
    """Asks for a line of text. It stays open for as long as `answer` refuses that."""

    answer: Setter
    limit: int = 200
    start: str = ""  # the text that is there to be changed
    suggest: Callable[[str], Sequence[str]] | None = None
    history: Sequence[Line] | None = None  # what has been said, if it is a chat
    is_dialog: bool = field(default=True, kw_only=True)


def words(*values: str) -> dict[str, str]:
    """Return the options of a field whose values are their own labels."""
    return {value: value for value in values}


class Paged(Generic[T]):
    """The first items of a long list, which is fetched `size` at a time."""

    def __init__(self, fetch: Callable[[int], Awaitable[list[T]]], size: int) -> None:
        """`fetch` takes the number of items to skip."""
        self._fetch, self._size, self._wanted = fetch, size, size
        self.more: Work | None = None  # as `Listing` takes it

    async def items(self) -> list[T]:
        found: list[T] = []
        for skip in range(0, self._wanted, self._size):
            found += await self._fetch(skip) if len(found) == skip else []
        self.more = self._want_more if len(found) == self._wanted else None
        return found

    async def _want_more(self) -> None:
        self._wanted *= 2
