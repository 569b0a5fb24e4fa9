"""Driving the real screens through Textual's Pilot, as a player would."""

import asyncio
import contextlib

from textual import events

from tests.support.games import bot_move
from whomp.core import View
from whomp.core.capitals import actions as capitals
from whomp.core.capitals.force import write_force
from whomp.core.propaganda import actions as propaganda
from whomp.core.propaganda.state import value_of
from whomp.tui.app import WhompApp
from whomp.tui.host import messages as m
from whomp.tui.host.hall import Hall
from whomp.tui.host.link import LocalLink
from whomp.tui.screens.board import BoardPage
from whomp.tui.settings import Settings


class Player:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def page(self):
        return self.app.screen

    @property
    def scene(self):
        return self.page.scene

    def strips(self):
        return self.page._compositor.render_strips()

    async def text(self):
        await self.pilot.pause(0)
        return "\n".join(strip.text for strip in self.strips())

    async def _handled(self):
        done = asyncio.Event()
        if self.app.call_later(done.set):
            with contextlib.suppress(TimeoutError):  # the app may have ended
                await asyncio.wait_for(done.wait(), 0.5 if self.app._exit else 20)

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self._handled()

    async def type(self, text):
        await self.press(*text, "enter")

    async def until(self, condition, seconds=30):
        async with asyncio.timeout(seconds):
            while not condition():
                assert not self.app.failure
                await asyncio.sleep(0.005)

    async def sees(self, wanted, seconds=30):
        deadline = asyncio.get_running_loop().time() + seconds
        while wanted not in (text := await self.text()):
            assert asyncio.get_running_loop().time() < deadline, f"no {wanted!r} in\n{text}"
            await asyncio.sleep(0.02)
        return text

    async def decision(self):
        """Wait until the game wants this player, or is over."""
        await self.until(lambda: isinstance(self.page, BoardPage) and self.page.is_mounted)
        await self.until(lambda: self.scene.status.deciding or self.scene.state.over)

    async def click_at(self, x, y):
        await self.pilot.click(offset=(x, y))
        await self._handled()

    async def click(self, wanted):
        """Click on the lowest place where the screen says `wanted`."""
        rows = (await self.sees(wanted)).split("\n")
        y = max(n for n, row in enumerate(rows) if wanted in row)
        await self.click_at(rows[y].index(wanted), y)

    async def click_land(self, land):
        await self.pilot.pause(0)
        (x, y), (left, top) = self.page.world.layout_now.labels[land], self.page.world.origin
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
            case propaganda.Step(token, land):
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
                keys = {"End": "e", "Pass": "e", "Retreat": "x", "Found": "d", "Trade": "t"}
                await self.press(keys.get(type(action).__name__, "enter"))
                if self.scene.revision == revision:  # it asked first
                    await self.press("enter")
        assert self.scene.revision != revision, await self.text()

    async def play(self, until=lambda state: False):
        """Play the Normal bot's moves through the screen."""
        while True:
            await self.decision()
            scene = self.scene
            if scene.state.over or until(scene.state):
                return
            if scene.veiled and self.page.presenter.has_secrets():
                await self.press("enter")
            await self.key_in(
                bot_move("heuristic", View(scene.game, scene.state, scene.state.actor))
            )


@contextlib.asynccontextmanager
async def running(home, match=None, size=(80, 24), trusted=(), **settings):
    """The app at its menu or, given a match, at the board."""
    hall = Hall(home)
    hall.trusted_bots.update(trusted)
    link = LocalLink(hall, settings.setdefault("pace", "instant"))

    async def sit_down(app):
        hall.open(match).autosave.touch()
        await link.call(m.Join(match.id))

    app = WhompApp(link, Settings(**settings), sit_down if match else None)
    try:
        async with app.run_test(size=size) as pilot:
            player = Player(app, pilot)
            player.hall = hall
            await pilot.pause(0)
            yield player
    finally:
        link.close()
