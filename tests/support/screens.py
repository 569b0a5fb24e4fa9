"""Driving the real screens through Textual's Pilot, as a player would."""

import asyncio
import contextlib

from msgspec.structs import replace
from textual import events
from textual._context import visible_screen_stack
from textual.keys import _character_to_key

from tests.support.games import bot_move
from whomp.core import View
from whomp.core.capitals import actions as capitals
from whomp.core.capitals.force import write_force
from whomp.core.propaganda import actions as propaganda
from whomp.core.propaganda.state import value_of
from whomp.saves.maps import MapLibrary
from whomp.saves.settings import Settings
from whomp.saves.store import Store
from whomp.tui.client.games.registry import presenter_for
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.table import TableSession
from whomp.tui.client.terminal.app import WhompApp
from whomp.tui.protocol.permissions import Permissions
from whomp.tui.protocol.requests import Resume
from whomp.tui.server.club.arrival import Arrival
from whomp.tui.server.club.club import Club
from whomp.tui.server.policy import players
from whomp.tui.server.policy.access import LocalAccess
from whomp.tui.server.requests.local_link import LocalLink
from whomp.tui.server.server import Server
from whomp.tui.server.table.reports import spectator_report


def server_at(home, access=None, **club):
    store, maps = Store(home / "saves"), MapLibrary(home / "maps")
    return Server(store, maps, access or LocalAccess(), Club(home, **club))


def presenter_of(match):
    """As the first seat sees the game."""
    scene = Scene(spectator_report(match, Permissions(), history=True))
    own, *others = scene.status.seats
    scene.status = replace(scene.status, seats=(replace(own, mine=True), *others), viewer=0)
    scene.state = match.table.view(0).state
    return presenter_for(scene)


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def page(self):
        """The view on top: a dialog's, or else the screen's own."""
        return self.app.screen.top_view

    @property
    def board(self):
        return self.app.client.board

    @property
    def scene(self):
        return self.board.scene

    async def ask(self, request):
        return await self.app.client.call(request)

    async def strips(self):
        await self.pilot.pause(0)
        with self.app._context():
            visible_screen_stack.set(self.app._background_screens)
            return self.app.screen._compositor.render_strips()

    async def text(self):
        return "\n".join(strip.text for strip in await self.strips())

    async def send(self, *inputs):
        """All at once, as a fast typist's come. Returns when they have been handled."""
        for event in inputs:
            await self.app.on_event(event)
        handled = asyncio.ensure_future(self.app.input.events.join())
        await self.until(lambda: handled.done() or not self.app.is_running)
        handled.cancel()

    async def press(self, *keys):
        names = {"space": " ", "enter": "\r"}
        await self.send(
            *(
                events.Key(_character_to_key(key), key)
                if len(key) == 1
                else events.Key(key, names.get(key))
                for key in keys
            )
        )

    async def type(self, text):
        await self.press(*text, "enter")

    async def until(self, condition, seconds=30):
        async with asyncio.timeout(seconds):
            while not condition():
                assert not self.app.failure, self.app.failure
                await asyncio.sleep(0.002)

    async def sees(self, wanted, seconds=30):
        deadline = asyncio.get_running_loop().time() + seconds
        while wanted not in (text := await self.text()):
            assert asyncio.get_running_loop().time() < deadline, f"no {wanted!r} in\n{text}"
            await asyncio.sleep(0.02)
        return text

    async def decision(self):
        """Wait until the game wants this player, or is over."""
        await self.until(lambda: isinstance(self.board, TableSession))
        await self.until(lambda: not self.board.changes)
        await self.until(lambda: self.scene.status.deciding or self.scene.state.over)

    async def click_at(self, x, y, button=1):
        kinds = events.MouseMove, events.MouseDown, events.MouseUp
        await self.send(*(kind(None, x, y, 0, 0, button, False, False, False) for kind in kinds))

    async def click(self, wanted):
        """Click on the lowest place where the screen says `wanted`."""
        rows = (await self.sees(wanted)).split("\n")
        y = max(n for n, row in enumerate(rows) if wanted in row)
        await self.click_at(rows[y].index(wanted), y)

    async def click_land(self, land):
        await self.pilot.pause(0)
        pane = self.page.map_pane
        (x, y), (left, top) = pane.painter.layout.labels[land], pane.origin
        await self.click_at(x - left + 2, y - top)

    async def tab_to(self, land):
        for _ in range(self.scene.board.size + 1):
            if self.scene.cursor == land:
                return
            await self.press("tab")
        raise AssertionError(f"tab never reaches {self.scene.board.names[land]}")

    async def choose(self, *lands):
        for land in lands:
            await self.tab_to(land)
            await self.press("enter")

    async def key_in(self, action):
        """Make a move with the keys that the prompt offers: never by notation or a hint."""
        state, revision = self.scene.state, self.scene.revision
        match action:
            case propaganda.Place(land):
                await self.choose(land)
            case propaganda.MoveToken(token, land):
                await self.tab_to(state.tokens[token])
                await self.press(str(value_of(token)))
                await self.choose(land)
            case capitals.Place(land, force) | capitals.Buy(land, force):
                await self.choose(land)
                await self.type(write_force(force))
            case capitals.Attack(origin, target, force) | capitals.Move(origin, target, force):
                await self.choose(origin, target)
                await self.type(write_force(force))
            case capitals.Defend(force) | capitals.Lose(force) | capitals.Press(force):
                await self.type(write_force(force))
            case capitals.Found(land) if state.phase == "depot":
                await self.choose(land)
            case _:
                keys = {"End": "e", "Pass": "n", "Retreat": "x", "Found": "d", "Trade": "t"}
                await self.press(keys.get(type(action).__name__, "enter"))
                if self.scene.revision == revision:  # it asked first
                    await self.press("y" if type(action).__name__ == "End" else "enter")
        assert self.scene.revision != revision, await self.text()

    async def play(self, until=lambda state: False):
        """Play the Normal bot's moves through the screen."""
        while True:
            await self.decision()
            scene = self.scene
            if scene.state.over or until(scene.state):
                return
            if self.board.decision.awaits_next_person:
                await self.press("enter")
            await self.key_in(
                bot_move("heuristic", View(scene.game, scene.state, scene.state.actor))
            )


@contextlib.asynccontextmanager
async def _piloted(server, link, person, size, menu):
    app = WhompApp(Client(link, server.access.greeting(person), "terminal", menu=menu))
    async with app.run_test(size=size, notifications=True) as pilot:
        player = Player(app, pilot)
        player.server = server
        await pilot.pause(0)
        yield player


def visiting(server, name, size=(80, 24)):
    """The app at the menu of a hosted server in this process."""
    person = server.membership.log_in(Arrival(name, credential_id=f"key-{name}"))
    return _piloted(server, LocalLink(lambda: server, person, "instant"), person, size, True)


@contextlib.asynccontextmanager
async def running(home, match=None, size=(80, 24), trusted=(), **settings):
    """The app at its menu or, given a match, at the board."""
    server = server_at(home)
    server.trusted_bots.update(trusted)
    person = players.Player("", home / "settings.json", Settings(**{"pace": "instant"} | settings))
    link = LocalLink(lambda: server, person)
    try:
        if match:  # opened here, so that a test can look at this very object
            room = server.open(match)
            room.autosave.touch()
            await room.autosave.flush()
            await link.call(Resume(str(server.store.autosave_of(match.id))))
        async with _piloted(server, link, person, size, menu=not match) as player:
            yield player
    finally:
        server.close()
