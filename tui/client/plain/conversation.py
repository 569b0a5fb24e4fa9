"""The loop: say what has happened, ask, and do what is typed."""

import asyncio
import contextlib
from functools import partial
from weakref import WeakKeyDictionary

from whomp.core.errors import WhompError
from whomp.core.spelling import suggestion
from whomp.core.text import sanitized
from whomp.tui.client.games.ending import Ending
from whomp.tui.client.lines import Line, line, sentence
from whomp.tui.client.model.board import BoardSession
from whomp.tui.client.model.client import BoardPage, Client, Opened
from whomp.tui.client.model.commands import Command
from whomp.tui.client.model.lobby import turns
from whomp.tui.client.model.pages import Menu, PageAction, Question
from whomp.tui.client.model.playing import leave
from whomp.tui.client.model.table import TableSession
from whomp.tui.client.plain.console import MAX_LINE, Console
from whomp.tui.client.plain.narrator import Narrator
from whomp.tui.client.plain.pages import SpokenPage, figure_in_words
from whomp.tui.protocol.errors import Refused

_WAIT_FOR_RATING = 2  # seconds
_ALIASES = {"?": "help", "exit": "quit", "q": "quit", "h": "hint", "u": "undo"}


class Conversation:
    def __init__(self, client: Client, console: Console) -> None:
        self._client, self._console = client, console
        self._narrator: Narrator | None = None
        self._said = WeakKeyDictionary[Opened, SpokenPage]()  # numbers choose from what was said
        self._told = (0, object())  # the revision and the hint that numbered moves were for
        self._has_played, self._greeting = False, object()
        self._typed: list[str] = []
        self._changed = asyncio.Event()
        self._client.on_change = self._changed.set

    def stop(self) -> None:
        self._client.end()

    async def run(self) -> None:
        client = self._client
        client.start()
        if not client.board:
            await client.refresh()
            hello = line("Whomp. Type help for the commands.")
            self._console.say([hello, *client.pages[0].page.text])
        with self._console:
            while not client.has_ended:
                self._changed.clear()
                if self._typed:
                    await client.perform(partial(self._answer, self._typed.pop()))
                elif await self._tell():
                    self._console.ask("" if client.board else "Menu", self._take_line)
                await self._changed.wait()
            self._say_notices()

    def _take_line(self, text: str | None) -> None:
        if text is None:
            return self.stop()
        self._typed.append(text)
        return self._changed.set()

    # Saying

    def _say_notices(self) -> None:
        while self._client.notices:
            text, kind = self._client.notices.popleft()
            if kind == "warn" and isinstance(board := self._client.board, BoardSession):
                text = board.presenter.in_words(text)
            self._console.say([line(text if kind in ("copy", "news") else sentence(text))])

    async def _tell(self) -> bool:
        """Say what is new, and return whether it is time to ask for a line."""
        client, board = self._client, self._client.board
        self._say_notices()
        if isinstance(board, BoardSession) and not await self._tell_of(board):
            return False
        if client.is_busy or client.has_ended:
            return False
        if self._greeting is not client.greeting:  # on arriving, and on becoming someone else
            self._greeting = client.greeting
            if client.is_hosted and len(client.pages) == 1:
                await client.perform(partial(turns, client, if_any=True))
        top = client.pages[-1]
        if self._is_passing(top) and top not in self._said:
            self._console.say(self._said.setdefault(top, SpokenPage(client, top.page)).lines())
            is_only_text = isinstance(top.page, Menu) and not (top.page.entries or top.page.actions)
            if is_only_text or getattr(top.page, "history", None) is not None:
                self._client.close()
        return True

    def _is_passing(self, opened: Opened) -> bool:
        """Whether it is a page that the next command or move closes."""
        return not (isinstance(opened.page, BoardPage) or getattr(opened.page, "is_front", False))

    async def _tell_of(self, board: BoardSession) -> bool:
        say, scene = self._console.say, board.scene
        board.catch_up()
        if self._narrator is None or self._narrator.board is not board:
            self._narrator = Narrator(board)
            if isinstance(board, TableSession):
                say(self._narrator.introduction())
                await board.drop_pauses()  # speech sets the pace
        narrator, is_in_sight = self._narrator, self._client.pages[-1].page is board
        if not isinstance(board, TableSession):
            say(narrator.question_if_new(False) if is_in_sight else [])
            return True
        say(news := narrator.news(is_settled=scene.status.deciding or not board.plays_by_itself))
        board.decision.uncover_hand()  # lines scroll, so there is no screen to hand over
        self._follow_decision(board)
        if board.plays_by_itself:
            return False
        say(narrator.warnings())
        say(narrator.question_if_new(scene.status.deciding and (self._has_played or bool(news))))
        self._has_played = False
        is_alone = not (scene.status.shared or scene.status.is_practice)
        if scene.state.over and is_alone and not narrator.has_told_ending:
            narrator.has_told_ending = True
            await self._finish(board, narrator)
        elif not scene.state.over:
            await board.on_top()
        return self._client.board is board

    def _follow_decision(self, table: TableSession) -> None:
        """Withdraw numbered moves once the game has moved on, and offer a new hint's."""
        (revision, told), hint = self._told, table.decision.hint
        self._told = table.scene.revision, hint
        top = self._client.pages[-1].page
        if revision != table.scene.revision and top.is_dialog and not top.title:
            self._client.close()
        if hint and hint is not told:
            move, (words, reason, _) = hint
            advice = sentence(table.presenter.in_words(f"{words}: {reason}"))
            self._client.offer("", [PageAction(advice, partial(table.play, move))], f"Hint: {move}")

    async def _finish(self, table: TableSession, narrator: Narrator) -> None:
        """Tell the story of a game that was played alone, and leave it."""
        self._console.say(figure_in_words(Ending(table.presenter)))
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_WAIT_FOR_RATING):
                while table.scene.status.rated and not table.scene.status.result_notes:
                    self._changed.clear()
                    await self._changed.wait()  # the new rating comes once the game is on disk
                    table.catch_up()
        self._console.say(narrator.news(is_settled=True))
        if not table.scene.scenario:
            how = "whomp review" if self._client.pages[0].page is table else "review"
            self._console.say([line(f"To learn from your mistakes, type {how}.")])
        await leave(table)

    # Doing

    def _commands(self) -> dict[str, Command]:
        """Each word's command. A board's own come before the menu's."""
        client = self._client
        commands = client.commands(*client.board.scopes) if client.board else []
        found: dict[str, Command] = {}
        for command in (*commands, *client.commands("menu", "account")):
            found.setdefault(command.word, command)
        return found

    async def _answer(self, typed: str) -> None:
        if len(typed.encode()) > MAX_LINE:
            raise Refused(f"a line may have at most {MAX_LINE} bytes")
        client, text = self._client, sanitized(typed, MAX_LINE)
        word, _, rest = text.partition(" ")
        word, top = _ALIASES.get(word.lower(), word.lower()), client.pages[-1]
        page = self._said.get(top)
        if isinstance(top.page, Question) and text != "quit":
            if not text:
                self._client.close()
            await self._reply(text)
        elif not text:
            asked = self._narrator.question() if client.board and self._narrator else []
            self._console.say(page.lines() if page else asked)
        elif page and word == "more" and page.has_more:
            self._console.say(await page.say_more(top))
        elif page and (action := page.action_for(word, rest)):
            await self._choose(top, action, "" if rest.isdecimal() and word.isalpha() else rest)
        elif word == "help":
            self._console.say(self._help())
        else:
            await self._command_or_move(word, rest, text)

    async def _command_or_move(self, word: str, rest: str, text: str) -> None:
        client, commands = self._client, self._commands()
        if word.isdecimal() and not rest:
            raise Refused(f"there is no choice {word[:9]}; a number chooses from a list just given")
        table = client.board if isinstance(client.board, TableSession) else None
        may_be_move = table and (table.scene.status.deciding or not suggestion(word, commands))
        if word not in commands and not may_be_move:
            advice = suggestion(word, commands) or "; try help"
            raise Refused(f"{word[:30]!r} is no command{advice}")
        while self._is_passing(client.pages[-1]):
            self._client.close()
        if table and word not in commands:
            await table.play(text)
            self._has_played = True
        else:
            await client.run(commands[word], rest)
            await self._reply("" if commands[word].argument else rest)

    async def _choose(self, opened: Opened, action: PageAction, rest: str) -> None:
        await self._client.choose(opened, action)
        self._has_played = any(top.page is self._client.board for top in self._client.pages[-1:])
        del self._said[opened]  # it may have changed, and its numbers too, so it is said again
        await self._reply(rest)

    async def _reply(self, text: str) -> None:
        """Take `text` as the answer to the question or the menu that is open, if one is."""
        client, top = self._client, self._client.pages[-1:]
        if not (text and top and self._is_passing(top[0])):
            return
        try:
            if isinstance(question := top[0].page, Question):
                await client.answer(top[0], text[: question.limit + 1])
            else:
                await client.choose(top[0], SpokenPage(client, top[0].page).choice_named(text))
        except WhompError:
            client.close(top[0])
            raise

    def _help(self) -> list[Line]:
        client, board = self._client, self._client.board
        commands = client.commands("menu", "account")
        if isinstance(board, BoardSession):
            commands = [*board.commands(), self._commands()["quit"]]
        lines = [_explained(each) for each in commands if client.allows(each)]
        if isinstance(board, TableSession):
            repeat = line("An empty line repeats what is asked.")
            return [line(board.presenter.notation_help), *lines, repeat]
        return lines


def _explained(command: Command) -> Line:
    usage = f"{command.word} {command.argument}".strip().replace("] [", " and ")
    usage = usage.replace(" [", ", and perhaps ").replace("]", "").replace("|", " or ")
    return line(f"{usage}: {command.label[0].lower()}{command.label[1:]}.")
