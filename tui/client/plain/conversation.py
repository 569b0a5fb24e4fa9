"""The loop: say what has happened, ask, and do what is typed."""

import asyncio
import contextlib
from collections.abc import Sequence

from whomp.core.errors import WhompError
from whomp.core.spelling import suggestion
from whomp.core.text import sanitized
from whomp.tui.client.lines import Line, line, sentence
from whomp.tui.client.plain.commands import Command, Offers
from whomp.tui.client.plain.console import MAX_LINE, Console
from whomp.tui.client.plain.menu import Menu
from whomp.tui.client.plain.table import AtTable
from whomp.tui.client.session import Session
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.link import Link, Pushed
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.updates import Bulletin, Greeting

_WAIT_FOR_RATING = 2  # seconds
_ALIASES = {"?": "help", "exit": "quit", "q": "quit", "h": "hint", "u": "undo"}


class Conversation:
    def __init__(self, link: Link, greeting: Greeting, console: Console, *, menu: bool) -> None:
        """Without the `menu`, open on the link's table, and stop on leaving it."""
        self._session, self._console = Session(link, greeting, lambda: None), console
        self._has_menu, self._offers = menu, Offers()
        self._menu = Menu(self._session, self._offers)
        self._table: AtTable | None = None
        self._is_open, self._is_new_table, self._has_played = True, False, False
        self._typed: list[str] = []
        self._changed = asyncio.Event()

    def stop(self) -> None:
        self._is_open = False
        self._changed.set()

    async def run(self) -> None:
        self._console.say(line(sentence(text)) for text in self._session.notices)
        self._session.link.listen(self._receive, self.stop)
        with contextlib.suppress(WhompError):
            self._console.say(await self._menu.welcome() if self._has_menu else [])
        while self._is_open:
            self._changed.clear()
            try:
                await self._take_step()
            except WhompError as error:
                self._console.say([line(sentence(str(error)))])
                self._changed.set()
            await self._changed.wait()
        self._console.leave_prompt()

    def _receive(self, update: Pushed) -> None:
        if isinstance(update, Bulletin):
            if update.greeting:
                self._session.greet(update.greeting)
            self._console.say([line(update.text)])
        elif update.game:
            self._table, self._is_new_table = AtTable(self._session, self._offers, update), True
            self._offers.withdraw()
        elif table := self._table:
            if update.revision != table.scene.revision:
                self._offers.withdraw()
            table.scene.apply_update(update)
        self._changed.set()

    def _take_line(self, text: str | None) -> None:
        if text is None:
            return self.stop()
        self._typed.append(text)
        return self._changed.set()

    async def _take_step(self) -> None:
        if self._typed:
            self._changed.set()
            self._console.say(await self._answer(self._typed.pop()) or [])
        elif self._table is None or await self._tell_of(self._table):
            self._console.ask("" if self._table else "Menu", self._take_line)

    async def _tell_of(self, table: AtTable) -> bool:
        """Say what is new at the table, and return whether it is time to ask for a line."""
        say, narrator, status = self._console.say, table.narrator, table.scene.status
        if self._is_new_table:
            self._is_new_table = False
            say(narrator.introduction())
            if not status.shared and status.permissions.allows(Right.SET_PACE):
                await self._session.link.call(ask.SetPace("instant"))  # speech sets the pace
        status, is_over = table.scene.status, table.scene.state.over
        say(news := narrator.news(is_settled=status.deciding or not table.plays_by_itself))
        if table.plays_by_itself:
            return False
        say(narrator.warnings())
        say(narrator.question_if_new(status.deciding and (self._has_played or bool(news))))
        self._has_played = False
        if is_over and not (status.shared or status.puzzle):
            await self._finish(table)
        return self._table is table

    async def _finish(self, table: AtTable) -> None:
        self._console.say(table.narrator.afterwords())
        if (
            table.scene.status.rated and not table.scene.status.afterwords
        ):  # the new rating comes later
            self._changed.clear()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _WAIT_FOR_RATING)
            self._console.say(table.narrator.news(is_settled=True))
        await self._leave("anyway")

    def _commands(self) -> list[Command]:
        table = self._table
        leave = Command("leave", "back to the menu; a game saves itself", self._leave)
        at_table = [*table.commands(), *([leave] if self._has_menu else [])] if table else []
        ends = Command("help", "this list", self._help), Command("quit", "stop", self._quit)
        return [*at_table, *self._menu.commands(), *ends]

    def _allows(self, command: Command) -> bool:
        told = self._table.scene.status if self._table else self._session.greeting
        return command.right is None or told.permissions.allows(command.right)

    async def _answer(self, typed: str) -> Sequence[Line] | None:
        if len(typed.encode()) > MAX_LINE:
            raise Refused(f"a line may have at most {MAX_LINE} bytes")
        text, table = sanitized(typed, MAX_LINE), self._table
        word, _, rest = text.partition(" ")
        commands = {command.word: command for command in self._commands()}
        if not text:
            return table.narrator.question() if table else []
        if command := commands.get(_ALIASES.get(word.lower(), word.lower())):
            if command.right:
                told = table.scene.status if table else self._session.greeting
                told.permissions.require(command.right)
            answer = await command.run(rest)
            self._has_played = command.word == "undo"
            return answer
        if text.isdecimal() and len(text) < 5:
            answer = await self._offers.take(int(text))
        elif table and (table.scene.status.deciding or not suggestion(word, commands)):
            await table.play(text)
            answer = None
        else:
            raise Refused(
                f"{word[:30]!r} is no command{suggestion(word, commands) or '; try help'}"
            )
        self._has_played = True
        return answer

    async def _help(self, _: str) -> list[Line]:
        elsewhere = self._menu.commands() if self._table else []
        commands = [c for c in self._commands() if self._allows(c)]
        shown = [c for c in commands if c.word not in {other.word for other in elsewhere}]
        lines = [line(f"{_in_words(command.usage)}: {command.help}.") for command in shown]
        if self._table is None:
            return lines
        return [self._table.about_moves(), *lines, line("An empty line repeats what is asked.")]

    async def _leave(self, word: str) -> None:
        try:
            await self._session.link.call(ask.Leave(unsaved=word.lower() == "anyway"))
        except WhompError as error:
            raise Refused(f"{error}; to leave all the same, type leave anyway") from None
        self._table = None
        self._offers.withdraw()
        self._changed.set()
        if not self._has_menu:
            self.stop()

    async def _quit(self, _: str) -> None:
        self.stop()


def _in_words(usage: str) -> str:
    return usage.replace(" [", ", and perhaps ").replace("]", "").replace("|", " or ")
