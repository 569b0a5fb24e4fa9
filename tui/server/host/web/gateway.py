"""The web server: the page's few files, its cookie, and its WebSocket."""

import asyncio
import contextlib
import logging
import re
import secrets
import socket
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from whomp.core.board.files import Reading
from whomp.core.errors import WhompError
from whomp.core.text import DAY, duration
from whomp.saves.club.names import UNNAMED_GUEST
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.pages import MAX_FROM_BROWSER, MAX_OFFERED_MAP
from whomp.tui.server.club.arrival import Arrival
from whomp.tui.server.host.doors.client_program import ClientProgram
from whomp.tui.server.host.doors.doors import Doors, cannot_listen
from whomp.tui.server.host.doors.identify import known_player
from whomp.tui.server.host.web.device_names import device_name
from whomp.tui.server.host.web.map_reader import Offer
from whomp.tui.server.host.web.offered_maps import OfferedMaps
from whomp.tui.server.host.web.session import BrowserSession
from whomp.tui.server.host.web.site import Site
from whomp.tui.server.requests.listings import waiting_turns

_INDEX = "index.html"
_HEADERS = {
    # The map's labels are placed by their style attributes.
    "Content-Security-Policy": "default-src 'self'; style-src-attr 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # an address can hold a table's code
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_COOKIE, _COOKIE_SECONDS = "whomp", 400 * DAY  # the longest that browsers keep one
_SECRET_BYTES = 32
_HEARTBEAT_SECONDS, _MAX_ADDRESS = 20, 500
_UPLOAD_SECONDS = 120
_SOCKETS_EACH = 4  # for each connection that is allowed: a browser fetches files side by side
_DESCRIPTORS_EACH = _SOCKETS_EACH + 3  # with its link, its channel and its table
_VISITORS_FAULTS = HttpProcessingError, ConnectionError
_log = logging.getLogger("whomp")


class _HangUp(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


def _secret_of(request: web.Request) -> str:
    secret = request.cookies.get(_COOKIE, "")
    return secret if re.fullmatch("[0-9a-f]{2}" * _SECRET_BYTES, secret) else ""


async def _send_file(path: Path, request: web.Request) -> web.FileResponse:
    return web.FileResponse(path, headers=_HEADERS)


class WebGateway:
    def __init__(self, doors: Doors, site: Site, pages: Sequence[str], files: Path) -> None:
        """`pages` is the command of the program that makes them. `files` are served as they are."""
        self._doors, self._site, self._files = doors, site, files
        self.program = ClientProgram(pages)
        self.descriptors = _DESCRIPTORS_EACH * doors.limits.connections
        self._in_use: set[web.RequestHandler] = set()  # for a game, or for sending a map
        self._maps = OfferedMaps(doors.server)

    async def listen(self) -> None:
        app, site = web.Application(client_max_size=MAX_OFFERED_MAP), self._site
        app.router.add_get("/", self._send_page)
        app.router.add_get("/socket", self._play)
        app.router.add_post("/turns", self._count_turns)
        app.router.add_post("/maps", self._take_map)
        for path in self._files.iterdir():
            if path.name != _INDEX:
                app.router.add_get(f"/{path.name}", partial(_send_file, path))
        # Its own log would have a traceback for every scanner's bad request.
        await (runner := web.AppRunner(app, access_log=None, logger=_quiet_log())).setup()
        assert runner.server
        try:
            self._listener = await asyncio.get_running_loop().create_server(
                partial(self._new_connection, runner.server), site.host, site.port
            )
        except OSError as error:
            raise cannot_listen(site.host, site.port, error, "--web") from None
        self._port = self._listener.sockets[0].getsockname()[1]
        name = socket.gethostname() if site.host in ("0.0.0.0", "::") else site.host
        name = f"[{name}]" if ":" in name else name
        self._doors.server.access.web_url = site.url or f"http://{name}:{self._port}/"

    def announce(self) -> None:
        _log.info("listening for browsers on %s port %d", self._site.host, self._port)
        _log.info("players open: %s", self._doors.server.access.web_url)

    def close(self) -> None:
        self._listener.close()

    def _new_connection(self, server: web.Server) -> asyncio.Protocol:
        """Accept a connection. As over SSH, those with no game are limited in number and time."""
        limits = self._doors.limits
        if len(server.connections) >= _SOCKETS_EACH * limits.connections + 10:
            return _HangUp()
        handler = server()
        asyncio.get_running_loop().call_later(limits.login_seconds, self._expect_game, handler)
        return handler

    def _expect_game(self, handler: web.RequestHandler) -> None:
        if handler not in self._in_use and handler.transport:
            handler.transport.abort()

    async def _send_page(self, request: web.Request) -> web.Response:
        page, headers = (self._files / _INDEX).read_bytes(), {"Cache-Control": "no-store"}
        response = web.Response(body=page, content_type="text/html", headers=_HEADERS | headers)
        response.set_cookie(
            _COOKIE,
            _secret_of(request) or secrets.token_hex(_SECRET_BYTES),
            max_age=_COOKIE_SECONDS,
            path="",  # the page's own folder, so other sites under the same name never see it
            httponly=True,
            samesite="Lax",  # under Strict, a link from another site would replace the cookie
            secure=self._site.is_secure(request.remote or "", request.headers),
        )
        return response

    def _arrival(self, request: web.Request) -> Arrival:
        """Raises `HTTPForbidden`, with words for the player, unless the page is this host's."""
        doors, site, peer, secret = (
            self._doors,
            self._site,
            request.remote or "",
            _secret_of(request),
        )
        address = site.client_address(peer, request.headers.getall("X-Forwarded-For", []))
        arrival = Arrival(
            UNNAMED_GUEST, address, device=device_name(request.headers.get("User-Agent", ""))
        )
        origin, own = request.headers.get("Origin", "")[:100], doors.server.access.web_url
        if not site.is_own_origin(peer, request.headers):
            _log.info(
                "refused a browser from %s: its page is at %r; see --web-url", address, origin
            )
            raise web.HTTPForbidden(text=f"This host's page is at {own}")
        if not secret:
            _log.info("refused a browser from %s: it sent no cookie", address)
            if own.startswith("https:") and not origin.startswith("https:"):
                raise web.HTTPForbidden(text=f"This host's page is at {own}")
            raise web.HTTPForbidden(text="Whomp knows you by a cookie. Please allow it.")
        doors.server.membership.recognise_browser(arrival, secret)
        arrival.level = doors.admission.at_login(arrival.credential_id, address).level
        return arrival

    async def _count_turns(self, request: web.Request) -> web.Response:
        """Tell a page that has no socket how many games wait for it, or why it is refused."""
        arrival, server, count = self._arrival(request), self._doors.server, 0
        with contextlib.suppress(WhompError):  # the socket will say why
            if player := known_player(server, arrival):
                count = len(await waiting_turns(server, player))
        return web.json_response(count, headers=_HEADERS)

    async def _take_map(self, request: web.Request) -> web.Response:
        """The body is the file. The answer has the map's `name` and `remarks`, or a `fault`."""
        arrival, handler, query = self._arrival(request), request.protocol, request.query
        file_name = query.get("file", "map")[-100:]

        async def receive() -> Offer:
            try:
                content = await asyncio.wait_for(request.read(), _UPLOAD_SECONDS)
            except (web.HTTPRequestEntityTooLarge, TimeoutError):
                limit = f"{MAX_OFFERED_MAP // 10**6} MB, within {duration(_UPLOAD_SECONDS)}"
                raise Refused(f"a map's file may have {limit}") from None
            return Offer(file_name, content, Reading(None, query.get("name"), query.get("group")))

        self._in_use.add(handler)
        try:
            if (player := known_player(self._doors.server, arrival)) is None:
                raise Refused("only the club's players may offer maps")
            name, remarks = await self._maps.take(player, file_name, receive)
            return web.json_response({"name": name, "remarks": remarks}, headers=_HEADERS)
        except WhompError as error:
            return web.json_response({"fault": str(error)}, status=422, headers=_HEADERS)
        finally:
            self._in_use.discard(handler)
            seconds = self._doors.limits.login_seconds
            asyncio.get_running_loop().call_later(seconds, self._expect_game, handler)

    async def _play(self, request: web.Request) -> web.StreamResponse:
        arrival, handler = self._arrival(request), request.protocol
        link = web.WebSocketResponse(heartbeat=_HEARTBEAT_SECONDS, max_msg_size=MAX_FROM_BROWSER)
        await link.prepare(request)
        address = request.rel_url.raw_query_string[:_MAX_ADDRESS]
        session = BrowserSession(self._doors, self.program, arrival, link, address)
        self._in_use.add(handler)
        try:
            await self._doors.start_visit(session.serve(), session.end)
        finally:
            self._in_use.discard(handler)
            self._expect_game(handler)
        return link


def _quiet_log() -> logging.Logger:
    def is_our_fault(record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], _VISITORS_FAULTS))

    log = logging.getLogger("whomp.web")
    log.addFilter(is_our_fault)
    return log
