"""The door for browsers, through bare HTTP and WebSockets."""

import asyncio
import re
import subprocess
import sys

import aiohttp
import psutil
import pytest

from tests.support.browser import Browser, page_url, seat_browsers, web_port
from tests.support.games import some_match
from tests.support.hosting import key_of
from tests.support.openssh import MENU, ClubServer, host
from tests.support.terminal import whomp
from whomp.tui.client.model.pages import QrCode
from whomp.tui.server.host.web.site import Site, read_proxies, read_url


async def link_code(visitor):
    await visitor.sees(MENU)
    await visitor.does("a", "Link another device")
    return re.search(r"code: (\w{4}-\w{4})", await visitor.does("l", "Your link code"))[1]


def rejoin_code(text):
    return re.search(r"rejoin code: (\S+)", text)[1]


async def test_a_visitor_is_a_guest_with_a_cookie_until_a_link_code_or_a_ban(tmp_path, http):
    with ClubServer(tmp_path, "--web", 0) as server:
        assert "browsers on 127.0.0.1" in server.log
        one, other = Browser(server, http), Browser(server, http)
        policy = (await one.get_page()).headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy and "script" not in policy
        assert one.cookie["httponly"] and one.cookie["samesite"] == "Lax"
        assert not one.cookie["secure"] and not one.cookie["path"]
        await (first := await one.visit()).sees("You are Guest.")
        await (second := await other.visit()).sees("You are Guest 2.")
        await second.choose("Account", "Change my name")
        assert "Account Bea" in await second.answer("Bea")
        await second.socket.close()
        await (await other.visit()).sees("You are Bea.")

        code = await link_code(await server.visit_by_library(key_of("Ada"), username="Ada"))
        await second.socket.close()
        asked = await (linking := await other.visit(f"link={code}")).sees("a device of your own")
        assert "You are Bea." in asked and len(host("players", "--json")) == 3
        await linking.socket.close()
        await first.choose("Account", "Enter a link code")
        assert "Browser" in await first.answer(code)
        assert "rejoin code" not in await (await one.visit()).sees("You are Ada.")
        host("ban", "Ada")
        assert "banned" in await first.farewell()
        assert "banned" in await (await one.visit()).farewell()
        assert one.cookie.value not in server.log


async def test_a_guest_comes_back_by_the_rejoin_code_until_that_browser_is_removed(tmp_path, http):
    async def rejoin(code):
        page = await Browser(server, http).visit()
        await page.choose("Rejoin")
        await page.answer(code)
        return page

    with ClubServer(tmp_path, "--web", 0) as server:
        lost = await Browser(server, http).visit()
        code = rejoin_code(await lost.sees("rejoin code"))
        await lost.choose("Account", "Change my name")
        await lost.answer("Bea")
        await lost.socket.close()
        server.keep_options("--web", web_port(server))
        server.restart()
        new = await rejoin(code.lower().replace("-", " "))
        assert rejoin_code(await new.sees("You are Bea.")) != code
        await new.choose("Account", "Remove a device", "Browser", "Remove it")
        assert "wrong, used or too old" in (await rejoin(code)).text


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
        for path in ("index.html", "static/main.js", "%2e%2e/session.py"):
            assert (await http.get(url + path)).status == 404
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"\x16\x03\x01 not HTTP\r\n\r\n")
        assert b"400" in await reader.read()

        visitor = await Browser(server, http).visit("at=nowhere&step=x")
        await visitor.sees("There is no such table")
        for odd in ('{"type": "Tap", "number": 1, "land": -1}', "[", '"\\ud800"', "{}", "[" * 900):
            await visitor.socket.send_str(odd)
        assert await asyncio.wait_for(silent.read(), 20) == b""
        assert "Palette" in await visitor.choose("Settings")  # a socket that plays outlives that
        for _ in range(3):
            await visitor.post("Answer", text="x" * 8000)
        assert "more input" in await visitor.farewell()


async def test_a_closed_server_is_closed_to_browsers_too(tmp_path, http):
    (keys := tmp_path / "keys").write_bytes(key_of("Ada").export_public_key())
    with ClubServer(tmp_path, "--web", 0, "--allow", keys) as server:
        friend, adas = Browser(server, http), Browser(server, http)
        visitor = await friend.visit("table=ABCDEF")
        await visitor.sees("Whomp host is for its members")
        await visitor.give_code("AAAA")
        await visitor.sees("wrong")
        assert host("players", "--json") == [] and visitor.parts == {}
        await visitor.give_code(re.search(r"\w{4}-\w{4}-\w{4}", host("invite"))[0].lower())
        await visitor.sees("There is no such table")
        code = rejoin_code(await (await friend.visit()).sees(MENU))
        await (again := await Browser(server, http).visit()).give_code(code)
        await again.sees("You are Guest.")

        code = await link_code(await server.visit_by_library(key_of("Ada"), username="Ada"))
        await (linked := await adas.visit()).give_code(code)
        await linked.sees("You are Ada.")
        keys.write_text("")
        assert "no longer allowed" in await linked.farewell()
        await (await adas.visit()).sees("for its members")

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


def test_a_name_that_is_not_ascii_is_the_origin_that_a_browser_sends():
    site = Site("127.0.0.1", 0, read_url("https://Straße.example/jeux"))
    assert site.url == "https://xn--strae-oqa.example/jeux/"
    assert site.is_own_origin("127.0.0.1", {"Origin": "https://xn--strae-oqa.example"})


async def test_an_idle_page_is_hung_up_on_and_can_still_count_its_turns(home, http):
    address = seat_browsers(home, some_match(), "Ada", "Bea", days=3)
    with ClubServer(home, "--web", 0, "--limit", "idle-seconds=1") as server:
        ada, bea = Browser.of("Ada", server, http), Browser.of("Bea", server, http)
        assert "idle" in await (page := await ada.visit(address)).farewell()
        assert page.told["comes_back"] == "when used"
        assert [await ada.count_turns(), await bea.count_turns()] == [1, 0]


async def test_if_the_program_of_the_pages_dies_they_are_told_to_come_back(home, http):
    address = seat_browsers(home, some_match(), "Ada", "Bea")
    with ClubServer(home, "--web", 0) as server:
        await (page := await Browser.of("Ada", server, http).visit(address)).sees("Ada: ")
        children = psutil.Process(server.process.pid).children()
        next(each for each in children if each.cmdline()[-1].endswith("hosted_pages")).kill()
        assert "Your game is saved" in await page.farewell()
        assert page.told["comes_back"] == "soon"
        await (await Browser.of("Ada", server, http).visit(address)).sees("Ada: ")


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
    program = "import sys, whomp.tui.cli as cli; sys.modules['htpy'] = None; cli.main()"
    command = [sys.executable, "-c", program, "serve", "--port", "0", "--web", "0"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "pip install '.[web]'" in done.stderr


async def test_the_terminal_shows_qr_codes_of_a_tables_link_and_of_a_link_code(tmp_path):
    def check_code(text, url):
        rows = QrCode(url, []).modules()
        drawn = [row[2 : 2 + len(rows)] for row in text.split("\n") if row.startswith("│ ")]
        for y, row in enumerate(rows):
            assert [sign in ("▄█" if y % 2 else "▀█") for sign in drawn[y // 2]] == row, text

    site = "https://games.example.org/whomp/"
    with ClubServer(tmp_path, "--web", 0, "--open", "--web-url", site) as server:
        ada = await server.visit_by_library(key_of("Ada"))
        code = await link_code(ada)
        check_code(await ada.sees("esc close"), f"{site}#link={code}")
        await ada.does("qqo", "Joining")
        await ada.does("\r", "waiting for players")
        text = await ada.does("@", "Copied, if")
        check_code(await ada.sees("esc close"), re.search(r"https://\S+table=\w+", text)[0])
