"""One browser's client: it takes the page's input, and sends what has changed."""

import asyncio
import contextlib
import logging
import secrets
import socket
from collections import deque
from functools import partial
from urllib.parse import parse_qs

import msgspec
from msgspec.structs import replace

from whomp.core.framing import framed, receive_frame
from whomp.tui.client.lines import Span, line, sentence
from whomp.tui.client.model.addresses import address_of, open_address
from whomp.tui.client.model.board import BoardSession
from whomp.tui.client.model.client import Client, Opened
from whomp.tui.client.web import messages as m
from whomp.tui.client.web.board import BoardView
from whomp.tui.client.web.pages import PageView
from whomp.tui.protocol import wire
from whomp.tui.protocol.pages import MAX_FROM_BROWSER, PageSpec

_log = logging.getLogger("whomp")


async def run_session(host: socket.socket, channel: socket.socket) -> None:
    """Run one visit's client until the host cuts it off. Its failure harms no other."""
    link = await wire.SocketLink.open(host)
    reader, writer = await asyncio.open_connection(sock=channel)
    try:
        spec = msgspec.msgpack.decode(await receive_frame(reader, wire.MAX_ANSWER), type=PageSpec)
        await Session(Client(link, spec.greeting, "web"), reader, writer).run(spec.address)
    except (EOFError, ConnectionError):
        pass
    except Exception:
        _log.exception("a browser's session failed")
    finally:
        writer.close()
        link.close()


class Session:
    def __init__(
        self, client: Client, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self._client, self._reader, self._writer = client, reader, writer
        self._inputs, self._woken = deque[m.Input](), asyncio.Event()
        self._is_behind, self._is_wide = True, False
        self._views: dict[Opened, BoardView | PageView] = {}
        self._sent: m.Parts = {}
        self._last: m.Screen | None = None
        self._answered = 0
        # From a random start, so that a tap which was meant for an earlier session fits no screen.
        self._serial, self._meaning = secrets.randbelow(10**12), object()
        self._timer: asyncio.TimerHandle | None = None

    def _note_change(self) -> None:
        self._is_behind = True
        self._woken.set()

    async def run(self, address: str) -> None:
        client, self._is_wide = self._client, "wide" in parse_qs(address)
        client.on_change = self._note_change
        self._follow_palette()
        client.start()
        await client.perform(partial(open_address, client, address))
        reading = asyncio.create_task(self._read())
        try:
            while not client.has_ended:
                self._woken.clear()
                if self._is_behind:  # first, so that input is judged by the true position
                    await self._draw()
                if self._inputs:
                    await self._take(self._inputs.popleft())
                    self._note_change()
                await self._woken.wait()
        finally:
            reading.cancel()
            self._stop_timer()

    async def _read(self) -> None:
        with contextlib.suppress(*wire.BROKEN):
            while True:
                data = await receive_frame(self._reader, MAX_FROM_BROWSER)
                with contextlib.suppress(msgspec.DecodeError, UnicodeError, RecursionError):
                    self._inputs.append(m.INPUTS.decode(data))
                    self._woken.set()
        self._client.end()

    def _view_of(self, opened: Opened) -> BoardView | PageView:
        if opened not in self._views:
            page = opened.page
            view = (
                BoardView(page)
                if isinstance(page, BoardSession)
                else PageView(self._client, opened)
            )
            self._views[opened] = view
        return self._views[opened]

    def _follow_palette(self) -> None:
        self._client.needs_letters = self._client.settings.palette == "colour-blind"

    # Input

    async def _take(self, message: m.Input) -> None:
        if message.number <= self._answered:
            return
        client, self._answered = self._client, message.number
        if message.seen not in (None, self._serial):  # its button may mean something else by now
            return
        match message, self._view_of(client.pages[-1]):
            case m.Back(depth), _:
                await client.perform(partial(self._go_back, depth))
            case m.Go(address), _ if address != address_of(client):
                await client.perform(partial(open_address, client, address))
            case m.Resize(is_wide), _:
                self._is_wide = is_wide
            case m.Choose(action), PageView() as page:
                await page.choose(action)
            case m.Fill(field, value), PageView() as page:
                await page.fill(field, value)
                self._follow_palette()
            case m.Answer(text), PageView() as page:
                await page.answer(text)
            case _, BoardView() as view:
                await client.perform(partial(view.take, message))

    async def _go_back(self, depth: int) -> None:
        """Close pages, and leave any table, until `depth` are open or one asks a question first."""
        client = self._client
        if depth == len(client.pages) < self._depth() and isinstance(client.board, BoardSession):
            await client.board.press("escape")
        for opened in reversed(client.pages[max(1, depth) :]):
            if client.pages[-1] is not opened:
                break
            if isinstance(opened.page, BoardSession):
                await opened.page.run("leave")
            else:
                client.close(opened)

    def _depth(self) -> int:
        view = self._view_of(self._client.pages[-1])
        return len(self._client.pages) + (isinstance(view, BoardView) and view.is_mid_move)

    # Output

    async def _draw(self) -> None:
        client = self._client
        await client.refresh()
        frames = self._animate()
        if isinstance(board := client.pages[-1].page, BoardSession):
            await client.perform(board.on_top)
            frames += self._animate()
        notices = self._take_notices()
        self._is_behind = False
        screen = self._screen()
        screen.frames, screen.notices = frames, notices
        self._set_timer(after=sum(frame.seconds for frame in frames))
        last, self._last = self._last, replace(screen, parts={}, frames=[], notices=[])
        if screen != last:
            self._writer.write(framed(m.encoded(screen)))
            await self._writer.drain()

    def _animate(self) -> list[m.Frame]:
        """Finish the changes of every board, and return the frames of the one that is on top."""
        client, frames = self._client, []
        if isinstance(view := self._views.get(client.pages[-1]), BoardView):
            frames = [replace(frame, parts=self._changed(frame.parts)) for frame in view.frames()]
        for opened in client.pages:
            if isinstance(opened.page, BoardSession):
                opened.page.catch_up()
        return frames

    def _changed(self, parts: m.Parts) -> m.Parts:
        sent = self._sent
        changed = {name: text for name, text in parts.items() if sent.get(name) != text}
        sent |= changed
        return changed

    def _take_notices(self) -> list[tuple[str, str]]:
        """Put what answers the player in a board's status line, and return the other notices."""
        client, others = self._client, list[tuple[str, str]]()
        while client.notices:
            text, kind = client.notices.popleft()
            if kind in ("news", "copy"):
                others.append((text, kind))
            elif isinstance(board := client.pages[-1].page, BoardSession):
                board.message = line(Span(sentence(text), kind))
            else:
                others.append((sentence(text), kind))
        if any(kind == "news" for _, kind in others):
            client.spawn(client.fetch_agenda())
        return others

    def _screen(self) -> m.Screen:
        client, title = self._client, self._client.in_sight[0].page.title
        self._views = {each: view for each, view in self._views.items() if each in client.pages}
        under, top = self._view_of(client.in_sight[0]), self._view_of(client.pages[-1])
        is_my_turn = self._is_my_turn()
        if isinstance(under, BoardView):
            parts, state = under.parts(self._is_wide)
            title = under.board.scene.game.name.title()
            rings, under.board.wants_bell = under.board.wants_bell, False
        else:
            parts, state = {"page": under.html()}, None
            was_waiting = self._last is not None and not self._last.is_my_turn
            rings = is_my_turn and was_waiting and client.settings.bell
        parts["dialog"] = top.html() if top is not under and isinstance(top, PageView) else ""
        self._follow_buttons(top)
        return m.Screen(
            self._changed(parts),
            self._serial,
            self._answered,
            title,
            address_of(client),
            self._depth(),
            is_my_turn,
            client.settings.palette,
            state,
            rings=rings,
        )

    def _is_my_turn(self) -> bool:
        """In any game. Of the one that is open, its own status is newer than the agenda."""
        board, waiting = self._client.board, set(self._client.waiting_games)
        if not isinstance(board, BoardSession):
            return bool(waiting)
        return board.scene.status.deciding or bool(waiting - {board.scene.status.id})

    def _follow_buttons(self, top: BoardView | PageView) -> None:
        """Count a new serial if the buttons on top may have come to mean something else."""
        meaning: object = top
        if isinstance(top, BoardView):
            scene = top.board.scene
            meaning = top, scene.revision if scene.status.deciding else None, top.keys
        if meaning != self._meaning:
            self._serial, self._meaning = self._serial + 1, meaning

    def _set_timer(self, after: float) -> None:
        """Have the page in sight tick or refresh, counting from `after` seconds of animation."""
        self._stop_timer()
        client, call_later = self._client, asyncio.get_running_loop().call_later
        page = client.in_sight[0].page
        if isinstance(page, BoardSession) and (seconds := page.tick_seconds):
            self._timer = call_later(after + seconds, lambda: client.spawn(page.tick()))
        elif page.every:
            self._timer = call_later(after + page.every, client.refresh_soon)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
