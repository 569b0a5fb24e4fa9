"""Headless Chromium on the page of a test's own server, and a bare WebSocket for the same door."""

import asyncio
import contextlib
import json
import re
import shutil
import time

import aiohttp
import pytest

from tests.support.terminal import Emulator

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")


def web_port(server):
    return int(re.search(r"browsers on \S+ port (\d+)", server.log)[1])


def page_url(server):
    return f"http://127.0.0.1:{web_port(server)}/"


@contextlib.contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        with contextlib.closing(browser):
            yield browser


class Tab(Emulator):
    """The page draws on a canvas, so its text is read from what its socket is sent."""

    def __init__(self, browser, url, window=(1000, 640)):
        super().__init__((80, 24))
        self.page = browser.new_page(viewport={"width": window[0], "height": window[1]})
        self.requested, self.errors, self.size, self.sockets = [], [], None, 0
        self.page.on("request", lambda request: self.requested.append(request.url))
        # Older Playwright cannot take a built-in method, such as `append`, as a handler.
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("websocket", self._follow)
        self.page.goto(url)

    def _follow(self, socket):
        self.size = tuple(map(int, re.search(r"width=(\d+)&height=(\d+)", socket.url).groups()))
        Emulator.__init__(self, self.size)
        self.sockets += 1
        socket.on("framereceived", lambda data: self._take(data))
        socket.on("framesent", lambda text: self._note_size(*json.loads(text)))

    def _take(self, data):
        self.raw += data if isinstance(data, bytes) else b""

    def _note_size(self, kind, size=None):
        if kind == "resize":
            self.size = size["width"], size["height"]
            self._screen.resize(self.size[1], self.size[0])

    def read(self):
        self.page.wait_for_timeout(30)

    def until(self, condition, seconds=40):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, self.text
            self.read()

    def sees(self, wanted):
        self.until(lambda: wanted in self.text)
        return self.text

    def send(self, keys):
        self.page.keyboard.type(keys.replace("\r", "\n"))

    def does(self, keys, wanted):
        self.send(keys)
        return self.sees(wanted)

    def reload(self):
        before = self.sockets
        self.page.reload()
        self.until(lambda: self.sockets > before)

    def click(self, words):
        y, row = next(
            (y, row) for y, row in enumerate(self.sees(words).split("\n")) if words in row
        )
        box = self.page.locator(".xterm-screen").bounding_box()
        x = box["x"] + (row.index(words) + 0.5) * box["width"] / self.size[0]
        self.page.mouse.click(x, box["y"] + (y + 0.5) * box["height"] / self.size[1])

    @property
    def notice(self):
        return self.page.locator("#notice").inner_text() if self.page.is_visible("#notice") else ""


class Socket(Emulator):
    def __init__(self, socket):
        super().__init__((80, 24))
        self.socket, self.told = socket, {}

    async def _read(self):
        message = await asyncio.wait_for(self.socket.receive(), 40)
        if message.type is aiohttp.WSMsgType.BINARY:
            self.raw += message.data
        elif message.type is aiohttp.WSMsgType.TEXT:
            self.told.update([message.json()])
        return not self.socket.closed

    async def sees(self, wanted):
        while wanted not in self.text:
            assert await self._read(), f"no {wanted!r} in\n{self.text}\n{self.told}"
        return self.text

    async def does(self, keys, wanted):
        await self.socket.send_json(["stdin", keys])
        return await self.sees(wanted)

    async def farewell(self):
        while await self._read():
            pass
        return self.told.get("farewell")


class Browser:
    """Keeps its cookie, as a real one would."""

    def __init__(self, server, http, **headers):
        self._url, self._http, self._headers, self.cookie = page_url(server), http, headers, None

    async def get_page(self):
        async with self._http.get(self._url, headers=self._all_headers()) as response:
            self.cookie = response.cookies["whomp"]
            return response

    def _all_headers(self):
        cookie = {"Cookie": f"whomp={self.cookie.value}"} if self.cookie else {}
        return cookie | {name.replace("_", "-"): value for name, value in self._headers.items()}

    async def visit(self, path="socket", origin=None):
        await self.get_page()
        origin = self._url.rstrip("/") if origin is None else origin
        url, headers = self._url + path, self._all_headers()
        return Socket(await self._http.ws_connect(url, origin=origin, headers=headers))
