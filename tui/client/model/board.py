"""What playing a game and replaying one have in common: a position to show, and its commands."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from whomp.core.game import Event, State
from whomp.saves.settings import Pace
from whomp.tui.client.games.picture_builder import PictureBuilder
from whomp.tui.client.games.presenter import Marks, Panel
from whomp.tui.client.games.registry import presenter_for
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Adjust, Keys, Line, Wordings
from whomp.tui.client.model.client import BoardPage, Client
from whomp.tui.client.model.commands import Command
from whomp.tui.protocol.permissions import Permissions
from whomp.tui.protocol.updates import Update

_SLOWNESS = {"instant": 0.0, "fast": 0.5, "normal": 1.0, "slow": 1.8}


class Change(NamedTuple):
    """A step to another position. A face may first show what `happened`, and then must `finish`."""

    happened: Callable[[], Sequence[Event]]
    finish: Callable[[], None]
    pace: Pace

    @property
    def slowness(self) -> float:
        """What to multiply the seconds of its frames by."""
        return _SLOWNESS[self.pace]


class BoardSession(BoardPage):
    def __init__(self, client: Client, first: Update) -> None:
        super().__init__()
        self.client, self.call = client, client.call
        self.scene = Scene[State](first, client.needs_letters)
        self.presenter = presenter_for(self.scene)
        self.pictures = PictureBuilder(self.presenter)
        self.changes = deque[Change]()  # each stays here until it is finished
        self.version = 0  # counts the changes that have been finished
        self.message: Line = []  # for the status line, until the next key
        self.focus: int | None = 0  # a territory for the face to bring into view
        self.is_overview = False
        self.needs_overview = False  # whether the face has no room for the whole map
        self.autoplay_seconds: float | None = None  # between calls of `advance`, while it is set
        self.wants_bell = False
        self.words_in_sight: Collection[str] = ("keys",)  # of commands that its menu need not list

    @property
    def permissions(self) -> Permissions:
        return self.scene.status.permissions

    def catch_up(self) -> None:
        """Finish every change, shown or not."""
        while self.changes:
            self.changes.popleft().finish()

    def position_changed(self) -> None:
        self.version += 1
        self.pictures.follow_scene()
        self.client.on_change()

    def move_cursor(self, land: int) -> None:
        self.scene.cursor = self.focus = land

    # What a face shows

    def marks(self) -> Marks:
        return Marks()

    def choices(self) -> list[int]:
        """The territories that a move can be made with, or go on to."""
        return []

    def status(self) -> Wordings:
        return self.pictures.view.describe(self.scene.cursor)

    def badges(self) -> Line:
        return []

    def panel(self, width: int) -> Panel | None:
        return None

    def prompt(self) -> tuple[Line, Keys]:
        return [], ()

    def instruction(self) -> list[Line]:
        """Return the text that replaces the news at a practice table, or [] at any other."""
        return []

    def brief_instruction(self) -> list[Line]:
        """For a pane that has no room for the whole of it."""
        return self.instruction()

    def seconds_left(self) -> float | None:
        return None

    @property
    def proposed(self) -> int | None:
        """The territory that enter would make a move with, after `propose`."""
        return None

    @property
    def tick_seconds(self) -> float | None:
        """How often to `tick`: for a replay, or for the time left, each second near the end."""
        left = self.seconds_left()
        return self.autoplay_seconds or ((1 if left < 150 else 30) if left else None)

    def commands(self) -> list[Command]:
        """The commands that are allowed here and now."""
        return list(filter(self.client.allows, self.client.commands(*self.scopes)))

    def command_for(self, key: str) -> Command | None:
        commands = self.client.commands(*self.scopes)
        return next((each for each in commands if key in each.keys.split()), None)

    def keys_for(self, *words: str) -> Keys:
        """Return the keys of those among `words` that are allowed, for a key bar."""
        named = (each for each in self.client.commands(*self.scopes) if each.word in words)
        allowed = {c.word: (c.key, c.brief or c.word) for c in filter(self.client.allows, named)}
        return [allowed[word] for word in words if word in allowed]

    # What a face passes on. Each may raise `WhompError`.

    async def press(self, key: str) -> bool:
        """Do what a key, or its button, stands for. Return False if it stands for nothing."""
        self.message = []
        if command := self.command_for(key):
            await self._run(command)
        return command is not None

    async def run(self, word: str) -> None:
        """Do what a command's own button stands for, whatever its key would mean now."""
        self.message = []
        for command in self.client.commands(*self.scopes):
            if command.word == word:
                return await self._run(command)
        return None

    async def _run(self, command: Command) -> None:
        if self.client.board is self:  # another may have opened over it, and is not yet drawn
            await self.client.run(command)

    async def choose(self, land: int) -> None:
        self.move_cursor(land)

    async def propose(self, land: int) -> None:
        """Like `choose`, but it never makes a move, so that a stray tap does no harm."""
        self.move_cursor(land)

    def adjust(self, change: Adjust) -> None:
        pass

    async def tick(self) -> None:
        if self.autoplay_seconds and self.client.pages[-1].page is self and not self.changes:
            await self.client.perform(self.advance)
        self.client.on_change()

    async def advance(self) -> None:
        pass

    async def on_top(self) -> None:
        """Called when nothing lies over the board, and it has shown all its changes."""
