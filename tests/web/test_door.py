"""The door for browsers, through bare HTTP and WebSockets."""

import asyncio
import re
import subprocess
import sys

import aiohttp
import pytest

from tests.support.browser import Browser, page_url, web_port
from tests.support.hosting import key_of
from tests.support.openssh import MENU, ClubServer, host
from tests.support.terminal import whomp
from whomp.tui.server.host.web.site import Site, read_proxies, read_url


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield session


async def link_code(visitor):
    await visitor.sees(MENU)
    await visitor.does("a", "Link another device")
    return re.search(r"code: (\w{4}-\w{4})", await visitor.does("l", "Your link code"))[1]


async def test_a_visitor_is_a_guest_with_a_cookie_until_a_link_code_or_a_ban(tmp_path, http):
    with ClubServer(tmp_path, "--web", 0) as server:
        assert "browsers on 127.0.0.1" in server.log
        one, other = Browser(server, http), Browser(server, http)
        assert "default-src 'self'" in (await one.get_page()).headers["Content-Security-Policy"]
        assert one.cookie["httponly"] and one.cookie["samesite"] == "Lax"
        assert not one.cookie["secure"] and not one.cookie["path"]
        await (first := await one.visit()).sees("You are Guest.")
        await (second := await other.visit()).sees("You are Guest 2.")
        await second.does("a", "Change my name")
        await second.does("n", "Your name")
        await second.does("\x15Bea\r", "Account  Bea")
        await second.socket.close()
        await (await other.visit()).sees("You are Bea.")

        code = await link_code(await server.visit_by_library(key_of("Ada"), username="Ada"))
        await first.does("a", "Enter a link code")
        await first.does("e", "Your link code")
        assert "Browser" in await first.does(f"{code}\r", "Account  Ada")
        await (await one.visit()).sees("You are Ada.")
        host("ban", "Ada")
        assert "banned" in await first.farewell()
        assert "banned" in await (await one.visit()).farewell()
        assert one.cookie.value not in server.log


async def test_only_the_sites_own_page_gets_a_socket_and_no_other_file_is_served(tmp_path, http):
    with ClubServer(tmp_path, "--web", 0, "--limit", "login-seconds=2") as server:
        port, url = web_port(server), page_url(server)
        silent, _ = await asyncio.open_connection("127.0.0.1", port)
        rebound = Browser(server, http, Host=f"example.org:{port}")
        for browser, origin in [
            *((Browser(server, http), o) for o in ("", "null", "http://127.0.0.1:1", "http://[")),
            (rebound, f"http://example.org:{port}"),
        ]:
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await browser.visit(origin=origin)
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await http.ws_connect(f"{url}socket", origin=url)  # with no cookie
        for path in ("index.html", "static/js/textual.js", "%2e%2e/gateway.py", "download/x"):
            assert (await http.get(url + path)).status == 404
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"\x16\x03\x01 not HTTP\r\n\r\n")
        assert b"400" in await reader.read()

        visitor = await Browser(server, http).visit("socket/at/nowhere?width=x&height=-1")
        for odd in ('["resize", {"width": -1}]', "[", '["stdin", 5]', '["stdin", "\\ud800"]', "{}"):
            await visitor.socket.send_str(odd)
        await visitor.sees("There is no such table")
        assert await asyncio.wait_for(silent.read(), 20) == b""
        await visitor.does("s", "Palette")  # a socket that plays outlives that limit
        await visitor.socket.send_json(["stdin", "x" * 20_000])
        assert "more input" in await visitor.farewell()


async def test_a_closed_server_is_closed_to_browsers_too(tmp_path, http):
    (keys := tmp_path / "keys").write_bytes(key_of("Ada").export_public_key())
    with ClubServer(tmp_path, "--web", 0, "--allow", keys) as server:
        friend, adas = Browser(server, http), Browser(server, http)
        visitor = await friend.visit("socket/table/ABCDEF")
        await visitor.sees("Whomp host is for its members")
        await visitor.sees("Code: ")
        await visitor.does("AAAA\r", "wrong")
        assert host("players", "--json") == []
        invitation = re.search(r"\w{4}-\w{4}-\w{4}", host("invite"))[0]
        await visitor.does(f"{invitation.lower()}\r", "Your name")
        await (await friend.visit()).sees(MENU)

        code = await link_code(await server.visit_by_library(key_of("Ada"), username="Ada"))
        await (linked := await adas.visit()).sees("Code: ")
        await linked.does(f"{code}\r", "You are Ada.")
        keys.write_text("")
        assert "no longer allowed" in await linked.farewell()
        await (await adas.visit()).sees("Code: ")

        keys.unlink()
        keys.mkdir()  # while the file cannot be read, not even an invited friend comes in
        assert "cannot let you in" in await (await friend.visit()).farewell()


async def test_both_doors_share_the_limits_and_only_a_named_proxy_is_believed(tmp_path, http):
    limits = "--limit", "per-address=1", "--limit", "connections=3", "--open"
    says = {"X_Forwarded_For": "192.0.2.1, 192.0.2.7", "X_Forwarded_Proto": "https"}
    with ClubServer(tmp_path, "--web", 0, *limits) as server:
        await (await server.visit_by_library(key_of("Ada"))).sees(MENU)
        liar = Browser(server, http, **says)
        assert "too many connections from your" in await (await liar.visit()).farewell()
        assert not liar.cookie["secure"]
    proxy = "--web-proxy", "127.0.0.1", "--web-url", "HTTP://games.example.org/whomp"
    with ClubServer(tmp_path, "--web", 0, *limits, *proxy) as server:
        assert "players open: http://games.example.org/whomp/" in server.log
        await (await server.visit_by_library(key_of("Ada"))).sees(MENU)
        browsers = [Browser(server, http, **says), Browser(server, http, X_Forwarded_For="::2")]
        visitors = [await each.visit(origin="http://games.example.org") for each in browsers]
        for visitor in visitors:
            await visitor.sees(MENU)
        assert browsers[0].cookie["secure"]
        assert {row["address"] for row in host("who", "--json")} == {
            "127.0.0.1",
            "192.0.2.7",
            "::2",
        }
        late = await Browser(server, http, X_Forwarded_For="192.0.2.9").visit()
        assert "full" in await late.farewell()


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("192.0.2.1", ["192.0.2.2"], "192.0.2.1"),
        ("127.0.0.1", [], "127.0.0.1"),
        ("127.0.0.1", ["192.0.2.2", "192.0.2.3 , 10.1.1.1"], "192.0.2.3"),
        ("::1", ["\x1b[2J"], "::1"),
        ("::1", ["fe80::1%\x1b[2J"], "fe80::1"),
    ],
)
def test_a_clients_address_is_the_last_before_the_named_proxies(peer, forwarded, address):
    site = Site(
        "127.0.0.1", 0, read_url("https://a.example"), read_proxies(["LocalHost, 10.0.0.0/8"])
    )
    assert site.client_address(peer, forwarded) == address


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--web 0 --web-host 192.0.2.1", "needs --allow"),
        ("--web 0 --web-proxy 127.0.0.1", "through a proxy needs --allow"),
        ("--web 0 --open --web-url example.org", "must be like https://"),
        ("--web 0 --open --web-proxy example.org", "takes addresses"),
        ("--web-proxy 127.0.0.1", "need --web PORT"),
    ],
)
def test_mistakes_in_the_options_are_named(options, words):
    done = whomp("serve", "--port", 0, *options.split())
    assert done.returncode == 2 and words in done.stderr


def test_without_the_extra_the_option_says_how_to_install_it():
    program = "import sys, whomp.tui.cli as cli; sys.modules['textual_serve'] = None; cli.main()"
    command = [sys.executable, "-c", program, "serve", "--port", "0", "--web", "0"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "pip install '.[web]'" in done.stderr
