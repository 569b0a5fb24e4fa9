"""Keys and clicks, one at a time, so that typing ahead lands where it was meant to.

Textual passes a key on before the one before it has opened its dialog or moved the focus.
"""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode


def is_typing(app: App[Any]) -> bool:
    """Whether a text field has the focus. Asked so, since importing `Input` delays the menu."""
    return app.focused is not None and app.focused.check_consume_key("a", "a")


class InputQueue:
    def __init__(self, app: App[None], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._deliver, self._numbers = app, deliver, count(1)
        self.events = asyncio.PriorityQueue[tuple[int, events.Event]]()

    def put(self, event: events.Event, first: bool = False) -> None:
        number = next(self._numbers)
        self.events.put_nowait((-number if first else number, event))

    async def run(self) -> None:
        await self.wait_until_handled()
        typed = False  # whether the last key went to a text field, which keeps its own order
        while True:
            _, event = await self.events.get()
            typing = isinstance(event, events.Key) and event.is_printable
            typing = typing and is_typing(self._app)
            if typed and not typing:
                await self.wait_until_handled()
            await self._deliver(event)
            if not typing and not isinstance(event, events.MouseMove):
                await self.wait_until_handled(event)
            typed = typing
            self.events.task_done()

    async def wait_until_handled(self, event: events.Event | None = None) -> None:
        """Wait until every node from the focus to the app has handled its messages.

        It starts again whenever the focus moves.
        """
        if isinstance(event, events.MouseEvent):
            for clicked, _ in self._app.screen.get_widgets_at(event.x, event.y):
                await _drain(clicked)
        passes = 0  # two at least: the app runs a key's binding, which may post a message in turn
        while passes < 2:
            start = self._app.focused or self._app.screen
            for node in start.ancestors_with_self:
                await _drain(node)
            passes = passes + 1 if start is (self._app.focused or self._app.screen) else 0


def _resolve(done: asyncio.Future[None]) -> None:
    """Resolve `done`. Given the future's own method, Textual would inspect it anew on each call."""
    done.set_result(None)


async def _drain(node: DOMNode) -> None:
    """Wait until `node` has handled the messages that it holds now, or has closed."""
    done = asyncio.get_running_loop().create_future()
    if node.call_later(_resolve, done):
        closed = [] if isinstance(node, App) else [node.task]
        await asyncio.wait([done, *closed], return_when=asyncio.FIRST_COMPLETED)
