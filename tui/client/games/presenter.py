"""What a game must supply to be shown and played. The screens know nothing else of it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Generic, NamedTuple

from whomp.core.game import Action, Event, S, State
from whomp.core.practice.script import Lesson
from whomp.tui.client.games import scenarios
from whomp.tui.client.games.alerts import Alert
from whomp.tui.client.games.picture import Arrow, Tile, Traveller
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.games.standings import teams_in_words
from whomp.tui.client.games.views import MapLayer
from whomp.tui.client.lines import Adjust, Keys, Line, Span, Wordings, text_of
from whomp.tui.protocol.updates import DailyStatus


class Play(NamedTuple):
    moves: Sequence[Action]
    orders: Mapping[str, str] = {}


# A handler returns moves, or None if it only changed the choice; `IllegalAction` says why not.
Handler = Callable[[], Play | None]
Handlers = dict[str, Handler]


class Stepper(NamedTuple):
    """A number that is being chosen. An `Adjust` names it by its place in the panel."""

    label: str
    value: int
    note: str
    is_current: bool  # whether typed digits go to it


class Panel(NamedTuple):
    """What a box over the map, or the news pane, holds. A face lays it out, in this order."""

    title: str
    lines: Sequence[Line]
    about: Sequence[int] = ()  # the territories that it must not cover
    steppers: Sequence[Stepper] = ()
    notes: Sequence[Line] = ()
    shortcuts: Keys = ()  # buttons that set the steppers
    keys: Keys = ()


class Banner(NamedTuple):
    """A big word and a line of text over the map, for a moment such as a capital's fall."""

    word: str
    side: int  # whose colour it has
    text: Line


class Snapshot(NamedTuple):
    """How things stand part of the way through an animation."""

    state: State  # for show: it need not be a legal position
    tiles: Mapping[int, Tile]  # those that differ from the scene's


@dataclass(frozen=True)
class Frame:
    """One picture of an animation."""

    seconds: float  # at the normal pace
    about: Sequence[int]  # territories, of which the last is kept in view
    snapshot: Snapshot
    traveller: Traveller | None = None
    dice: Panel | None = None
    banner: Banner | None = None


class Digest(NamedTuple):
    losses: list[Wordings]  # the reader's own
    major: list[Wordings]  # what may decide the game, the worst first
    minor: list[Wordings]
    lost: Collection[int]  # territories to mark
    changed: Collection[int]


class Course(NamedTuple):
    """How a game went. Each list has, by seat, a value for the start of each turn and for now."""

    charts: dict[str, list[list[int]]]  # by title
    ranks: list[list[int]]  # whoever has the highest leads


@dataclass
class Marks:
    selected: int | None = None
    targets: dict[int, str] = field(default_factory=dict)  # lit territories, each with a tag
    arrows: list[Arrow] = field(default_factory=list)
    are_keys: bool = False  # whether the tags are the keys that choose the targets

    @classmethod
    def journey(cls, origin: int, target: int, tag: str = "") -> "Marks":
        return cls(origin, {target: tag}, [Arrow(origin, target, "chosen")])


class Advice(NamedTuple):
    words: str
    reason: str
    marks: Marks


class ListedMove(NamedTuple):
    notation: str
    words: Line


class Flow(ABC, Generic[S]):
    """Builds one decision's moves from choices. A new one is made whenever the position changes.

    What can be done besides choosing a territory is named by its key, which is also its button.
    """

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
        """Return the handler of each key that means something now."""

    def choose(self, land: int) -> Play | None:
        """Take `land` as the next part of the move. It returns what a `Handler` does."""
        return None

    def adjust(self, change: Adjust) -> None:
        """Handle a click on one of the panel's arrows that raise or lower a number."""

    def lost_by_ending(self) -> str:
        """Say what ending the phase would throw away, or return "" if there is no need to ask."""
        return ""

    def marks(self) -> Marks:
        return Marks()

    def preview(self) -> Wordings:
        """Describe what choosing the territory under the cursor would do."""
        return []

    def panel(self, width: int) -> Panel | None:
        """Return the question at hand, if it needs a box. Any dice in it must fit `width`."""
        return None

    def situation(self) -> list[Line]:
        """Return the panel's text without its controls, for the plain-text client."""
        return []


class Presenter(ABC, Generic[S]):
    blurb: ClassVar[str]
    default_bots: ClassVar[tuple[str, ...]]
    rule_help: ClassVar[Mapping[str, str]]  # for house rules and standing orders
    key_help: ClassVar[Keys]
    notation_help: ClassVar[str]
    rules_file: ClassVar[Path]
    lessons: ClassVar[Mapping[str, Lesson]]  # by title
    modes: ClassVar[Mapping[str, str]]  # a sentence for each preset
    mistake_names: ClassVar[Mapping[str, str]]  # for each `Fork.kind`
    phase_causes: ClassVar[Mapping[str, str]]  # said of a mistake that starts in that phase
    gauge_words: ClassVar[Mapping[str, str]]  # for each gauge, with {} for its value

    def __init__(self, scene: Scene[S]) -> None:
        self.scene = scene

    def for_scene(self, scene: Scene[S]) -> "Presenter[S]":
        return self if scene is self.scene else type(self)(scene)

    @classmethod
    def briefing(cls, rules: Mapping[str, str]) -> list[str]:
        """The house rules that a player must know before the first move, a sentence each."""
        return []

    @abstractmethod
    def team_briefing(self) -> list[str]:
        """What partners do for each other, a sentence each."""

    def table_rules(self) -> list[str]:
        daily, told = self.scene.status.activity, self.briefing(self.scene.game.rules)
        if self.scene.game.has_teams:
            told = [f"{text_of(teams_in_words(self.scene))}.", *self.team_briefing(), *told]
        if isinstance(daily, DailyStatus) and daily.par:
            told.append(f"Par is a win in round {daily.par}.")
        return told

    def table_briefing(self) -> list[str]:
        """Any scenario's goal, and then the rules of this table."""
        scenario = self.scene.scenario
        first = scenarios.briefing(self.scene, scenario) if scenario else []
        return [*map(text_of, filter(None, first)), *self.table_rules()]

    @classmethod
    def idle_rules(cls, rules: Mapping[str, str]) -> Collection[str]:
        """The house rules that others among `rules` leave with no effect."""
        return ()

    @classmethod
    @abstractmethod
    def written_rules_warning(cls, players: int, territories: int) -> str:
        """Say how the rules as written go wrong at such a table, or return "" if not known to."""

    @abstractmethod
    def flow(self) -> Flow[S]: ...

    def read_move(self, text: str) -> Sequence[Action]:
        """Return the moves that a typed line stands for. Raises `NotationError`."""
        return [self.scene.game.parse(text, self.scene.state)]

    @abstractmethod
    def usual_moves(self, land: int | None) -> list[ListedMove]:
        """List the usual moves, or those that involve `land`. One that ends the phase is last."""

    def in_words(self, text: str) -> str:
        """Return one of the game's sentences with any notation, such as 5/3/1, spelled out."""
        return text

    @abstractmethod
    def notable_lands(self) -> list[int]:
        """Return the territories for the plain-text client to describe in place of the map."""

    @abstractmethod
    def standings(self) -> list[Line]:
        """Return what `army` and `hands` show, as sentences."""

    @classmethod
    def rule_sections(cls) -> dict[str, str]:
        """Return the sections of the rules in Markdown, by heading."""
        sections = re.split(r"(?m)^(?=## )", cls.rules_file.read_text("utf-8"))
        return {section.partition("\n")[0].lstrip("# "): section for section in sections}

    @abstractmethod
    def views(self) -> Sequence[MapLayer[S]]:
        """Return the views of the present position. The usual one is first, and danger second."""

    @abstractmethod
    def trail(self, events: Sequence[Event]) -> list[Arrow]:
        """Return an arrow for each move between territories in `events`."""

    @abstractmethod
    def army(self, width: int, height: int) -> list[Line]:
        """Return how the sides stand, as a table or, if `height` is 1, as one line."""

    def hands(self, width: int) -> list[Line]:
        """Return the cards that the viewer knows each player to hold, if the game has cards."""
        return []

    @abstractmethod
    def turn_row(self, width: int) -> Line:
        """Return a row with the round, the turn's phases, and the player's cards or dice."""

    @abstractmethod
    def narrate(self, events: Sequence[Event], detail: bool) -> list[Line]:
        """Return the log's sentences for `events`, which all belong to one turn."""

    @abstractmethod
    def digest(self, events: Sequence[Event], seat: int | None) -> Digest:
        """Summarise the events of some turns for `seat`, or for a spectator if that is None."""

    @abstractmethod
    def alerts(self, seat: int) -> list[Alert]:
        """Return the threats to `seat`, the worst first, judged from public facts alone."""

    @abstractmethod
    def animate(self, events: Sequence[Event], width: int) -> Iterator[Frame]:
        """Yield the frames from the scene's position through `events`. Dice must fit `width`."""

    @property
    @abstractmethod
    def score_unit(self) -> str:
        """What `Game.scores` counts, such as "points"."""

    @abstractmethod
    def course(self) -> Course: ...

    @abstractmethod
    def highlight(self) -> tuple[str, Wordings] | None:
        """Return a label and wordings for the game's biggest single event, if it had one."""

    @abstractmethod
    def advise(self, state: S, moves: Sequence[Action]) -> Advice:
        """Return the first of `moves` in words and map marks, with a reason from the position."""

    @abstractmethod
    def prize_words(self, state: S, land: int | None) -> tuple[str, str]:
        """Return the verb for getting a prize, and what the player to move calls `land`, or any."""

    @abstractmethod
    def topic(self) -> str:
        """Return the heading of the section of the rules that applies now."""

    def orders_to_remember(self, orders: Mapping[str, str]) -> dict[str, str]:
        """Return the `orders` to keep for later games: none unless exactly one seat is ours."""
        alone = [seat.mine for seat in self.scene.status.seats].count(True) == 1
        return {key: value for key, value in orders.items() if alone and key in self.rule_help}

    def has_secrets(self) -> bool:
        """Whether the viewer now needs to see something that others at the terminal must not."""
        return False


def travel(origin: int, target: int, badge: Span, snapshot: Snapshot) -> Iterator[Frame]:
    for share in (0.2, 0.4, 0.6, 0.8):
        yield Frame(0.06, (origin, target), snapshot, Traveller(origin, target, share, [badge]))
