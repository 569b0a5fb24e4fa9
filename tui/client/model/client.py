"""One player's client: the link to the server, the pages that are open, and running commands.

It never draws. It calls `on_change`, and the face then looks at `pages` and takes the `notices`.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Collection, Coroutine, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from whomp.core.errors import WhompError
from whomp.saves.match import MAX_NAME
from whomp.saves.settings import Settings
from whomp.tui.client.lines import Line, paragraph
from whomp.tui.client.model.commands import Command, Face, Scope, commands_of, resolve
from whomp.tui.client.model.pages import Menu, Page, PageAction, Question, Setter, Work, nothing
from whomp.tui.protocol.club import Agenda, EnterCode, GetAgenda, SetName
from whomp.tui.protocol.errors import Disconnected, Unconfirmed
from whomp.tui.protocol.link import Link, Pushed
from whomp.tui.protocol.permissions import Permissions, Right
from whomp.tui.protocol.requests import PutSettings, R, Request
from whomp.tui.protocol.updates import Bulletin, Greeting, Update

Source = Callable[[], Awaitable[Page]]
Kind = Literal["warn", "good", "accent", "news", "copy"]  # news stays beside what else is said


class Notice(NamedTuple):
    text: str
    kind: Kind


@dataclass(eq=False)
class Opened:
    """A page that is open, and how to make it afresh."""

    page: Page
    source: Source | None = None
    is_stale: bool = False
    opened_by: str = ""  # the word of a command


class BoardPage(Page):
    """A table or a replay, as far as commands know it. `Board` is the rest."""

    @property
    def scopes(self) -> Collection[Scope]:
        return ()

    @property
    def permissions(self) -> Permissions:
        return Permissions()

    @property
    def address(self) -> dict[str, str]:
        """What `addresses.py` opens it again by."""
        return {}

    def receive(self, update: Update) -> None:
        pass


class Client:
    def __init__(self, link: Link, greeting: Greeting, face: Face, *, menu: bool = True) -> None:
        """Without the `menu`, it ends when its last page closes."""
        self.face, self.greeting = face, greeting
        self.settings: Settings = greeting.settings
        self.pages: list[Opened] = []
        self.notices = deque(Notice(text, "warn") for text in greeting.notices)
        self.has_ended, self.needs_letters = False, True  # as the face may lack colours
        self.waiting_games: list[str] = []  # their ids, as of the last agenda
        self.on_change: Callable[[], object] = lambda: None
        self._link, self.has_menu = link, menu
        self._pushed, self._tasks = deque[Pushed](), set[asyncio.Task[object]]()
        self._refreshing = asyncio.Lock()
        if menu:
            self.pages.append(resolve("menu.front_page")(self))

    def start(self) -> None:
        """Take what the server has sent, and will send. Call it once the event loop runs."""
        self._link.listen(self._on_pushed, self.end)
        self._take_pushed()

    def end(self) -> None:
        self.has_ended = True
        self.on_change()

    # The server

    @property
    def is_hosted(self) -> bool:
        return self.greeting.permissions.allows(Right.PLAY_WITH_OTHERS)

    async def call(self, request: Request[R]) -> R:
        """Return the answer, having taken any update that it caused. Raises `WhompError`."""
        try:
            return await self._link.call(request)
        finally:
            self._take_pushed()

    def _on_pushed(self, pushed: Pushed) -> None:
        self._pushed.append(pushed)  # for later, since a local server is in the middle of its work
        asyncio.get_running_loop().call_soon(self._take_pushed)

    def _take_pushed(self) -> None:
        while self._pushed:
            if isinstance(pushed := self._pushed.popleft(), Bulletin):
                self._take_bulletin(pushed)
            elif pushed.game:  # another game: it replaces whatever was open
                del self.pages[1 if self.has_menu else 0 :]
                resolve("practice.sit_down")(self, pushed)
            else:
                for opened in self.pages:
                    if isinstance(opened.page, BoardPage):
                        opened.page.receive(pushed)
            self.on_change()

    def _take_bulletin(self, bulletin: Bulletin) -> None:
        if bulletin.greeting:
            self._greet(bulletin.greeting)
        if bulletin.text:
            self.notices.append(Notice(bulletin.text, "news"))
        self.refresh_soon()

    # The player

    def _greet(self, greeting: Greeting) -> None:
        self.greeting, self.settings = greeting, greeting.settings

    async def fetch_agenda(self) -> Agenda:
        agenda = await self.call(GetAgenda())
        self.waiting_games = [turn.table for turn in agenda.turns]
        return agenda

    async def enter_code(self, code: str) -> None:
        """Become the player that a link code or a rejoin code stands for."""
        self._greet(await self.call(EnterCode(code)))

    async def set_name(self, wanted: str) -> None:
        """Ask the host to rename the player. It refuses a name that is taken."""
        if wanted != self.settings.name:
            self.settings = replace(self.settings, name=await self.call(SetName(wanted)))
            self.greeting = replace(self.greeting, taken_name="", is_unnamed=False)

    async def once_named(self, work: Work) -> None:
        """Do something that puts the player before others, first asking a newcomer for a name."""

        async def name_and_go_on(name: str) -> None:
            await self.set_name(name)
            await self.perform(work)

        if self.greeting.is_unnamed:
            self.ask("Your name", name_and_go_on, MAX_NAME, "What should the others call you?")
        else:
            await work()

    async def remember(self, **changes: object) -> None:
        """Change the player's settings."""
        if (settings := replace(self.settings, **changes)) != self.settings:
            self.settings = settings
            await self.call(PutSettings(settings))

    def say(self, text: str, kind: Kind = "warn") -> None:
        """Tell the player something. Of the kind copy, it is for their clipboard."""
        self.notices.append(Notice(text, kind))
        self.on_change()

    def _say_refusal(self, error: WhompError) -> None:
        if not isinstance(error, Disconnected):  # which every request still under way would say
            self.say(str(error))

    # Pages

    @property
    def in_sight(self) -> list[Opened]:
        """The topmost page that is no dialog, and the dialogs over it."""
        firsts = (at for at, opened in enumerate(self.pages) if not opened.page.is_dialog)
        return self.pages[max(firsts, default=0) :]

    @property
    def board(self) -> BoardPage | None:
        pages = (opened.page for opened in reversed(self.pages))
        return next((page for page in pages if isinstance(page, BoardPage)), None)

    def show(self, page: Page, source: Source | None = None) -> None:
        self.pages.append(Opened(page, source))
        self.on_change()

    async def open(self, source: Source) -> None:
        """Show a page that follows what it is about."""
        self.show(await source(), source)

    def tell(self, lines: list[Line], title: str = "") -> None:
        self.show(Menu(title=title, text=lines, is_dialog=True))

    def offer(self, title: str, entries: Sequence[PageAction], text: str = "") -> None:
        """Show a dialog of things to choose from."""
        self.show(Menu(title=title, entries=entries, text=paragraph(text), is_dialog=True))

    def ask(self, title: str, answer: Setter, limit: int, text: str = "", start: str = "") -> None:
        self.show(Question(answer, limit, title=title, text=paragraph(text), start=start))

    def confirm(self, title: str, text: str, label: str, work: Work) -> None:
        """Ask before something that cannot be taken back. The safe answer comes first."""
        self.offer(title, [PageAction("Cancel", nothing, "n"), PageAction(label, work, "y")], text)

    async def confirm_if_costly(
        self, title: str, label: str, work: Callable[[bool], Awaitable[object]]
    ) -> None:
        """Do `work` unconfirmed. If the server says what would be lost, ask, and do it again."""
        try:
            await work(False)
        except Unconfirmed as cost:
            self.confirm(title, str(cost), label, partial(work, True))

    def close(self, page: Page | Opened | None = None) -> None:
        """Close a page, by default the topmost, with any dialogs over it."""
        places = [at for at, each in enumerate(self.pages) if page in (each, each.page, None)]
        if places and not (self.has_menu and places[-1] == 0):
            closed = self.pages.pop(at := places[-1])
            while not closed.page.is_dialog and self.pages[at:] and self.pages[at].page.is_dialog:
                del self.pages[at]
            if self.pages and not closed.page.is_dialog:
                self.in_sight[0].is_stale = True
            self.has_ended = self.has_ended or not self.pages
            self.on_change()

    async def refresh(self) -> None:
        """Make afresh the pages in sight that are out of date."""
        async with self._refreshing:
            for opened in self.in_sight:
                if opened.is_stale and opened.source:
                    opened.is_stale = False
                    try:
                        opened.page = await opened.source()
                    except WhompError as error:
                        self._say_refusal(error)
                    self.on_change()

    def refresh_soon(self, dialogs_only: bool = False) -> None:
        for opened in self.in_sight[dialogs_only:]:
            opened.is_stale = True
        if self.in_sight[dialogs_only:]:
            self.spawn(self.refresh())

    # Doing things

    async def perform(self, work: Work) -> None:
        """Do what the player chose, tell them if it is refused, and bring the pages up to date."""
        before = self.in_sight
        try:
            await work()
        except WhompError as error:
            self._say_refusal(error)
        await self._follow(before)

    async def choose(self, opened: Opened, action: PageAction) -> None:
        """Perform one of a page's actions. A menu that is a dialog closes first."""
        if opened.page.is_dialog and isinstance(opened.page, Menu):
            self.close(opened)
        await self.perform(action.run or nothing)

    async def answer(self, opened: Opened, text: str) -> None:
        """Answer a question, and close it. Raises `WhompError`, and then it stays open."""
        question = opened.page
        assert isinstance(question, Question)
        before = self.in_sight
        await question.answer(text)
        self.close(opened)
        await self._follow(before)

    async def _follow(self, before: list[Opened]) -> None:
        """What the player has just done may have changed the pages that were in sight."""
        for opened in before:
            opened.is_stale = opened.is_stale or not isinstance(opened.page, BoardPage)
        if self.pages and self.pages[-1] in before:
            await self.refresh()
        self.on_change()

    def spawn(self, work: Coroutine[None, None, object]) -> None:
        """Do `work` meanwhile. A refusal is told, and any other error ends the program."""

        def finish(task: asyncio.Task[object]) -> None:
            self._tasks.discard(task)
            if isinstance(error := None if task.cancelled() else task.exception(), WhompError):
                self._say_refusal(error)
            elif error:
                task.get_loop().call_exception_handler({"message": "failed", "exception": error})
            self.on_change()

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(finish)

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    # Commands

    def commands(self, *scopes: Scope) -> Sequence[Command]:
        """The commands of those scopes that this face has, whether or not they are allowed."""
        return commands_of(self.face, scopes)

    def allows(self, command: Command) -> bool:
        return command.right is None or self._permissions(command).allows(command.right)

    def _permissions(self, command: Command) -> Permissions:
        subject = self._subject(command)
        return subject.permissions if isinstance(subject, BoardPage) else self.greeting.permissions

    def _subject(self, command: Command) -> "Client | BoardPage":
        return self if command.scope in ("menu", "account") else self.board or self

    async def run(self, command: Command, argument: str = "") -> None:
        """Raises `WhompError`, which says why if the command is not allowed now."""
        if command.right:
            self._permissions(command).require(command.right)
        typed, before = [argument] if command.argument else [], list(self.pages)
        await resolve(command.handler)(self._subject(command), *command.given, *typed)
        if self.pages and self.pages[-1] not in before:
            self.pages[-1].opened_by = command.word

    def action(self, command: Command, note: Line | None = None) -> PageAction:
        return PageAction(command.label, partial(self.run, command), command.key, note or [])
