"""What a game must supply to be shown and played. The screens know nothing else of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Generic, NamedTuple

from whomp.core.game import Action, Event, S
from whomp.core.script import Lesson
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Adjust, Keys, Line
from whomp.tui.client.map.painter import Arrow, Tile


class Play(NamedTuple):
    moves: Sequence[Action]
    orders: Mapping[str, str] | None = None


# A handler returns moves, or None if it only changed the choice; `IllegalAction` says why not.
Handlers = dict[str, Callable[[], Play | None]]


class Panel(NamedTuple):
    """A box over the map that belongs to the decision at hand."""

    title: str
    lines: list[Line]


@dataclass
class Marks:
    selected: int | None = None
    targets: dict[int, str] = field(default_factory=dict)  # lit territories, each with a tag
    arrows: list[Arrow] = field(default_factory=list)

    @classmethod
    def journey(cls, origin: int, target: int, tag: str = "") -> "Marks":
        return cls(origin, {target: tag}, [Arrow(origin, target, "chosen")])


class Advice(NamedTuple):
    words: str
    reason: str
    marks: Marks


class Flow(ABC, Generic[S]):
    """Turns keys into moves for one decision. A new one is made whenever the position changes."""

    def __init__(self, scene: Scene[S]) -> None:
        self.scene, self.state = scene, scene.state

    @abstractmethod
    def choices(self) -> list[int]:
        """The territories that can be chosen now, in the order that `tab` visits them."""

    @abstractmethod
    def prompt(self) -> tuple[str, Keys]:
        """What the game wants, and the keys that do it, the most needed first."""

    @abstractmethod
    def handlers(self) -> Handlers:
        """What each key that means something now does."""

    def click(self) -> Play | None:
        """Like a handler, for a click on the territory under the cursor."""
        return None

    def adjust(self, change: Adjust) -> None:
        """For a click on one of the panel's steppers."""

    def marks(self) -> Marks:
        return Marks()

    def preview(self) -> Line:
        """What choosing the territory under the cursor would do."""
        return []

    def panel(self, width: int) -> Panel | None:
        return None


class Presenter(ABC, Generic[S]):
    blurb: ClassVar[str]
    standing_unit: ClassVar[str]
    default_bots: ClassVar[tuple[str, ...]]
    rule_help: ClassVar[Mapping[str, str]]  # for house rules and standing orders
    key_help: ClassVar[Keys]
    rules_file: ClassVar[Path]
    lesson: ClassVar[Lesson]

    def __init__(self, scene: Scene[S]) -> None:
        self.scene = scene

    @classmethod
    def suggested_preset(cls, players: int) -> str:
        return "written"

    @abstractmethod
    def flow(self) -> Flow[S]: ...

    @abstractmethod
    def tile(self, land: int, tag: str) -> Tile: ...

    @abstractmethod
    def trail(self) -> list[Arrow]:
        """The last moves."""

    @abstractmethod
    def describe(self, land: int) -> Line: ...

    @abstractmethod
    def army(self, width: int, height: int) -> list[Line]: ...

    def inspect(self, land: int) -> Line:
        """Facts about a territory for the foot of the army pane, if the game has any."""
        return []

    @abstractmethod
    def narrate(self, events: Sequence[Event], detail: bool) -> list[Line]:
        """Sentences for a stretch of one turn."""

    @abstractmethod
    def advise(self, state: S, moves: Sequence[Action]) -> Advice:
        """The first of `moves` in words and on the map, with a reason drawn from the position."""

    @abstractmethod
    def topic(self) -> str:
        """The heading in the rules that applies now."""

    def orders_to_remember(self, orders: Mapping[str, str]) -> dict[str, str]:
        """Those of a player alone at a terminal that should hold in their next games too."""
        alone = [seat.mine for seat in self.scene.status.seats].count(True) == 1
        return {key: value for key, value in orders.items() if alone and key in self.rule_help}

    def has_secrets(self) -> bool:
        """Whether the viewer now needs to see something that others at the terminal must not."""
        return False

    def watching_panel(self, width: int) -> Panel | None:
        """A panel for someone who is watching rather than deciding."""
        return None

    def latest_news(self) -> Line:
        """What the dice have just done, for the status line."""
        return []
