"""Keys and clicks, one at a time, so that typing ahead lands where it was meant to.

Textual passes a key on before the one before it has opened its dialog or moved the focus.
"""

import asyncio
from collections.abc import Awaitable, Callable

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.widgets import Input


class InputQueue:
    def __init__(self, app: App[None], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self.events: asyncio.Queue[events.Event] = asyncio.Queue()
        self._app, self._deliver = app, deliver

    async def run(self) -> None:
        await self._wait_until_handled()
        typed = False  # into a text field, which keeps such keys in order by itself
        while True:
            event = await self.events.get()
            typing = isinstance(event, events.Key) and event.is_printable
            typing = typing and isinstance(self._app.focused, Input)
            if typed and not typing:
                await self._wait_until_handled()
            await self._deliver(event)
            if not typing and not isinstance(event, events.MouseMove):
                await self._wait_until_handled(event)
            typed = typing
            self.events.task_done()

    async def _wait_until_handled(self, event: events.Event | None = None) -> None:
        """Follow the way that messages bubble, until they have stopped changing it."""
        if isinstance(event, events.MouseEvent):
            for clicked, _ in self._app.screen.get_widgets_at(event.x, event.y):
                await _drain(clicked)
        # A key's binding is run by the app, and may post a message that then bubbles up itself.
        paths: list[list[DOMNode]] = []
        while (
            paths[-2:] != [path := (self._app.focused or self._app.screen).ancestors_with_self] * 2
        ):
            for node in path:
                await _drain(node)
            paths.append(path)


async def _drain(node: DOMNode) -> None:
    """Wait until `node` has handled the messages that it holds now, or has closed."""
    done = asyncio.get_running_loop().create_future()
    if node.call_later(done.set_result, None):
        closed = [] if isinstance(node, App) else [node.task]
        await asyncio.wait([done, *closed], return_when=asyncio.FIRST_COMPLETED)
