"""The page itself, in a real browser."""

import io

import pytest
from PIL import Image

from tests.support.browser import Tab, chromium, needs_chromium, page_url, web_port
from tests.support.openssh import MENU, ClubServer, host, identity_of, needs_ssh
from whomp.saves.settings import Settings
from whomp.saves.settings_file import write_settings
from whomp.tui.protocol.tables import OpenSeat, Person, TableSpec
from whomp.tui.server.policy.players import Player
from whomp.tui.server.requests.last_tables import remember_table

pytestmark = needs_chromium
_ANSWERS = {"are you sure": "y", "place your": "\r", "will you declare": "n", "": "e"}


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


def prompt_of(screen):
    return screen.text.rstrip().split("\n")[-1]


def play_until(screens, wanted):
    """Each takes the first thing that they are offered."""
    tab = screens["Bea"]

    def asked():
        for screen in screens.values():
            screen.read()
        return [each for name, each in screens.items() if f"{name}: " in prompt_of(each)]

    while tab.until(lambda: wanted() or asked()) or not wanted():
        for screen in asked():
            before = screen.text
            screen.send(next(key for words, key in _ANSWERS.items() if words in prompt_of(screen)))
            tab.until(lambda: (asked(), screen.text != before)[1])  # noqa: B023


def has_stripes(tab, rows):
    """Whether the map's colours change along most of any one line of pixels."""
    picture = Image.open(io.BytesIO(tab.page.locator(".xterm-screen").screenshot())).convert("L")
    xs, height = range(0, picture.width // 2, 3), picture.height * rows // tab.size[1]
    changes = (
        sum(picture.getpixel((x, y)) != picture.getpixel((x, y + 1)) for x in xs)
        for y in range(2, height)
    )
    return max(changes) > 0.8 * len(xs)


@needs_ssh
def test_a_browser_and_openssh_finish_a_game_across_a_reload_and_a_restart(home, browser):
    file = home / "hosted" / "players" / f"{identity_of('Ada')}.json"
    write_settings(file, Settings(), settings := Settings(name="Ada", pace="instant"))
    table = TableSpec(
        "propaganda", (Person(), OpenSeat()), rules={"round-limit": "2"}, private=True
    )
    remember_table(Player("", file, settings), table, "shared")
    with ClubServer(home, "--web", 0) as server:
        server.keep_options("--web", web_port(server))
        with server.visit("Ada") as ada:
            ada.does("o", "Joining")
            ada.does("\r", "waiting for players")
            tab = Tab(browser, ada.finds(r"(http://\S+table=\w+)"))
            tab.sees("Your name")
            tab.does("Bea\r", "waiting for players")
            ada.sees("Bea")
            ada.send("\r")
            screens = {"Ada": ada, "Bea": tab}
            play_until(screens, lambda: "Bea: place your 4" in prompt_of(tab))
            tab.reload()
            tab.sees("Bea: place your 4")
            assert not has_stripes(tab, rows=14)
            server.process.terminate()
            tab.until(lambda: "Reconnecting" in tab.notice)
        sockets = tab.sockets
        server.restart()
        tab.until(lambda: tab.sockets > sockets)
        tab.sees("Bea: place your 4")
        with server.visit("Ada") as ada:
            ada.send("c")
            play_until({"Ada": ada, "Bea": tab}, lambda: "The last round is over" in tab.text)
            ada.sees("The last round is over")
        assert [url for url in tab.requested if not url.startswith(page_url(server))] == []
        assert tab.errors == []


def test_the_screen_fills_the_window_follows_it_and_takes_the_mouse(tmp_path, browser):
    with ClubServer(tmp_path, "--web", 0) as server:
        tab = Tab(browser, f"{page_url(server)}?ping=elsewhere&delay=1", window=(700, 420))
        tab.sees(MENU)
        assert tab.size[0] >= 80 and tab.size[1] >= 24
        small = tab.size
        tab.page.set_viewport_size({"width": 1100, "height": 700})
        tab.until(lambda: tab.size != small and "enter choose" in tab.text.split("\n")[-1])
        box = tab.page.locator(".xterm-screen").bounding_box()
        assert box["width"] > 1070 and box["height"] > 670
        tab.click("Settings")
        tab.sees("Palette")
        tab.page.mouse.click(500, 500, button="right")
        tab.sees(MENU)
        host("kick", "Guest")
        tab.until(lambda: "Play again" in tab.notice)
        tab.page.click("button")
        tab.until(lambda: tab.sockets == 2)
        tab.sees(MENU)
        assert not any("elsewhere" in url for url in tab.requested[1:])
