"""A browser without a page: its cookie, and a bare WebSocket that reads the HTML as text."""

import asyncio
import hashlib
import html
import re
from contextlib import closing

import aiohttp

from tests.support.games import store_match
from whomp.saves.club.accounts import Accounts
from whomp.saves.club.codes import browser_id, rejoin_code_of
from whomp.saves.club.database import ClubDatabase
from whomp.saves.club.devices import Credential
from whomp.saves.match import Terms

_SLOT = re.compile(r'<[^>]* id="(\w+)" data-part[^>]*>')
_BLOCK_END = re.compile(r"</(p|h1|h2|li|tr|button|div|b)>")


def web_port(server):
    return int(re.search(r"browsers on \S+ port (\d+)", server.log)[1])


def page_url(server):
    return f"http://127.0.0.1:{web_port(server)}/"


def cookie_of(name):
    return hashlib.sha256(name.encode()).hexdigest()


def seat_browsers(home, match, *names, **terms):
    """Store `match` on the host, with each name's browser in a seat. Returns its address."""
    for seat, name in zip(match.seats, names, strict=False):
        seat.name, seat.bot, seat.owner = name, None, browser_id(rejoin_code_of(cookie_of(name)))
    with closing(ClubDatabase(home / "hosted")) as database:
        accounts = Accounts(database)
        for seat in match.seats[: len(names)]:
            if not accounts.opened_by(seat.owner):
                accounts.create(Credential(seat.owner), seat.name)
    match.terms = Terms(match.seats[0].owner, loading=False, **terms)
    store_match(home / "hosted", match)
    return f"table={match.id}"


class Socket:
    def __init__(self, socket):
        self.socket, self.parts, self.screen, self.told = socket, {}, {}, {}
        self.raw, self.notices, self.sent = "", [], 0

    def take(self, message):
        if "parts" not in message:
            return self.told.update(message)
        for each in (*message.get("frames", ()), message):
            self.parts |= each["parts"]
        self.screen = message
        return self.notices.extend(text for text, _ in message.get("notices", ()))

    def html(self, name):
        return _SLOT.sub(lambda slot: slot[0] + self.html(slot[1]), self.parts.get(name, ""))

    @property
    def text(self):
        page = _BLOCK_END.sub("\n", self.html("page") + self.html("dialog"))
        page = re.sub(r"<kbd.*?</kbd>", "", page)
        shown = html.unescape(re.sub(r"<[^>]*>", "", page))
        return "\n".join([shown, *self.notices, self.told.get("ask", "")])

    @property
    def keys(self):
        """Those that have a button under the map."""
        return re.findall(r'data-key="([^"]+)"', self.parts.get("buttons", ""))

    async def read(self):
        message = await asyncio.wait_for(self.socket.receive(), 40)
        if message.type is aiohttp.WSMsgType.TEXT:
            self.raw += message.data
            self.take(message.json())
        return not self.socket.closed

    async def until(self, condition):
        while not condition():
            assert await self.read(), f"it ended at\n{self.text}\n{self.told}"
        return self.text

    async def sees(self, wanted):
        return await self.until(lambda: wanted in self.text)

    async def post(self, kind, **fields):
        self.sent += 1
        await self.socket.send_json({"type": kind, "number": self.sent, **fields})

    async def send(self, kind, **fields):
        """Send one input, and return the text once that is answered."""
        await self.post(kind, **fields)
        return await self.until(lambda: self.screen.get("answered") == self.sent)

    async def choose(self, *labels):
        for label in labels:
            pattern = rf'data-action="([^"]*/{re.escape(html.escape(label))}[^"]*)"'
            await self.until(lambda: re.search(pattern, self.html("dialog") or self.html("page")))  # noqa: B023
            name = re.search(pattern, self.html("dialog") or self.html("page"))[1]
            await self.send("Choose", action=html.unescape(name))
        return self.text

    async def open_row(self, words):
        pattern = rf'data-action="([^"]*)"[^>]*><span>(<span[^>]*></span>)?{re.escape(words)}'
        await self.until(lambda: re.search(pattern, html.unescape(self.html("page"))))
        await self.send("Choose", action=re.search(pattern, html.unescape(self.html("page")))[1])
        return self.text

    async def answer(self, text):
        return await self.send("Answer", text=text)

    async def press(self, key):
        return await self.send("Key", key=key)

    async def give_code(self, code):
        await self.until(lambda: "ask" in self.told)
        del self.told["ask"]
        await self.socket.send_str(code)

    async def farewell(self):
        while await self.read():
            pass
        return self.told.get("farewell")


class Browser:
    """Keeps its cookie, as a real one would."""

    def __init__(self, server, http, **headers):
        self.url, self._http, self._headers, self.cookie = page_url(server), http, headers, None

    @classmethod
    def of(cls, name, server, http):
        return cls(server, http, Cookie=f"whomp={cookie_of(name)}")

    async def get_page(self):
        async with self._http.get(self.url, headers=self._all_headers()) as response:
            self.cookie = response.cookies["whomp"]
            return response

    def _all_headers(self):
        cookie = {"Cookie": f"whomp={self.cookie.value}"} if self.cookie else {}
        return cookie | {name.replace("_", "-"): value for name, value in self._headers.items()}

    async def count_turns(self):
        headers = self._all_headers() | {"Origin": self.url.rstrip("/")}
        async with self._http.post(f"{self.url}turns", headers=headers) as response:
            return await response.json()

    async def offer_map(self, name, content, origin=None):
        headers = self._all_headers() | {"Origin": origin or self.url.rstrip("/")}
        post = self._http.post(
            f"{self.url}maps", params={"file": name}, data=content, headers=headers
        )
        async with post as response:
            return await (response.text() if response.status == 403 else response.json())

    async def visit(self, address="", origin=None):
        await self.get_page()
        origin = self.url.rstrip("/") if origin is None else origin
        url, headers = f"{self.url}socket?{address}", self._all_headers()
        socket = await self._http.ws_connect(url, origin=origin, headers=headers, compress=15)
        return Socket(socket)
