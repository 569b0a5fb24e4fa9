"""The web server: one page, textual-serve's terminal for it, and a WebSocket."""

import asyncio
import logging
import re
import secrets
import socket
from functools import partial
from importlib.resources import files
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from whomp.saves.club.codes import browser_id
from whomp.saves.club.names import UNNAMED_GUEST
from whomp.tui.protocol.updates import Destination
from whomp.tui.server.club.arrival import Arrival
from whomp.tui.server.host.doors.doors import Doors, cannot_listen
from whomp.tui.server.host.web.device_names import device_name
from whomp.tui.server.host.web.session import BrowserSession, Size
from whomp.tui.server.host.web.site import Site

_PAGE, _TERMINAL = Path(__file__).with_name("page"), Path(str(files("textual_serve"))) / "static"
_FILES = {
    "/whomp.js": _PAGE / "whomp.js",
    "/whomp.css": _PAGE / "whomp.css",
    "/textual.js": _TERMINAL / "js/textual.js",
    "/xterm.css": _TERMINAL / "css/xterm.css",
    "/font.ttf": _TERMINAL / "fonts/RobotoMono-VariableFont_wght.ttf",
}
_HEADERS = {
    # The terminal writes its own styles.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # an address can hold a table's code
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_COOKIE, _COOKIE_SECONDS = "whomp", 400 * 86_400  # the longest that browsers keep one
_SECRET_BYTES = 32
_HEARTBEAT_SECONDS, _MAX_MESSAGE = 20, 1 << 16
_SOCKETS_EACH = 4  # for each connection that is allowed: a browser fetches files side by side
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
    def __init__(self, doors: Doors, site: Site) -> None:
        self._doors, self._site = doors, site
        self._playing: set[web.RequestHandler] = set()

    async def listen(self) -> None:
        app, site = web.Application(), self._site
        app.router.add_get("/", self._send_page)
        app.router.add_get("/socket", self._play)
        app.router.add_get(r"/socket/{how:table|at}/{table:[\w-]{1,40}}", self._play)
        for route, path in _FILES.items():
            app.router.add_get(route, partial(_send_file, path))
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
        if handler not in self._playing and handler.transport:
            handler.transport.abort()

    async def _send_page(self, request: web.Request) -> web.Response:
        page, headers = (_PAGE / "index.html").read_bytes(), {"Cache-Control": "no-store"}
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

    async def _play(self, request: web.Request) -> web.StreamResponse:
        doors, peer, secret = self._doors, request.remote or "", _secret_of(request)
        address = self._site.client_address(peer, request.headers.getall("X-Forwarded-For", []))
        arrival = Arrival(UNNAMED_GUEST, address, browser_id(secret))
        arrival.device = device_name(request.headers.get("User-Agent", ""))
        if not self._site.is_own_origin(peer, request.headers):
            origin = request.headers.get("Origin", "")[:100]
            _log.info("refused %s: its page is at %r; see --web-url", arrival, origin)
            raise web.HTTPForbidden(text="That page is not this host's own.")
        if not secret:
            _log.info("refused %s: it sent no cookie", arrival)
            raise web.HTTPForbidden(text="This host needs its cookie.")
        try:
            size = msgspec.convert({"width": 0, "height": 0, **request.query}, Size, strict=False)
        except msgspec.ValidationError:
            size = Size(0, 0)
        arrival.level = doors.admission.at_login(arrival.credential_id, address).level
        table, watch = request.match_info.get("table"), request.match_info.get("how") == "at"
        link = web.WebSocketResponse(heartbeat=_HEARTBEAT_SECONDS, max_msg_size=_MAX_MESSAGE)
        await link.prepare(request)
        session, handler = BrowserSession(doors, arrival, link), request.protocol
        self._playing.add(handler)
        try:
            visit = session.run(size, Destination(table, watch) if table else None)
            await doors.start_visit(visit, session.terminal.end)
        finally:
            self._playing.discard(handler)
            self._expect_game(handler)
        return link


def _quiet_log() -> logging.Logger:
    def is_our_fault(record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], _VISITORS_FAULTS))

    log = logging.getLogger("whomp.web")
    log.addFilter(is_our_fault)
    return log
