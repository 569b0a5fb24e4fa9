"""Playing on the page, in a real browser."""

import pytest

from tests.support.browser import cookie_of, page_url, seat_browsers, web_port
from tests.support.chromium import DESKTOP, Tab, needs_chromium
from tests.support.games import some_match
from tests.support.openssh import MENU, ClubServer, host, identity_of, needs_ssh
from tests.support.waiting import wait_for
from whomp.saves.settings import Settings
from whomp.saves.settings_file import write_settings
from whomp.tui.protocol.tables import OpenSeat, Person, TableSpec
from whomp.tui.server.policy.players import Player
from whomp.tui.server.requests.last_tables import remember_table

pytestmark = needs_chromium
_ANSWERS = {"sure": "y", "place your": "\r", "place": "a", "declare": "n", "defend": "\r", "": "e"}
_BUTTONS = "End anyway", "Place", "Not yet", "Defend", "End", "Done"


def play_until(ada, tab, is_done):
    """Each takes the simplest way on: Ada by keys over SSH, and Bea by touch."""

    def prompt():
        ada.read()
        return ada.text.rstrip().split("\n")[-1]

    def is_beas_turn():
        return tab.page.title().startswith("Your turn")

    while wait_for(lambda: "Ada: " in prompt() or is_done() or is_beas_turn()) and not is_done():
        if "Ada: " in (asked := prompt()):
            before = ada.text
            ada.send(next(key for words, key in _ANSWERS.items() if words in asked))
            wait_for(lambda: ada.text != before, ada.read)  # noqa: B023
        else:
            offered = tab.page.inner_text("#buttons")
            if name := next((name for name in _BUTTONS if name in offered), None):
                tab.tap(name)
            else:
                tab.tap("The whole map")
                tab.press(tab.page.locator(".label.choice").first)


@needs_ssh
@pytest.mark.parametrize("game", ["propaganda", "capitals"])
def test_a_phone_and_openssh_finish_a_game_across_a_reload_and_a_restart(home, browser, game):
    file = home / "hosted" / "players" / f"{identity_of('Ada')}.json"
    write_settings(file, Settings(), settings := Settings(name="Ada", pace="instant"))
    rules, seats = {"round-limit": "2"}, (Person(), OpenSeat())
    table = TableSpec(game, seats, "narrows", "campaign", rules, private=True)
    remember_table(Player("", file, settings), table, "shared")
    with ClubServer(home, "--web", 0) as server:
        server.keep_options("--web", web_port(server))
        with server.visit("Ada") as ada:
            ada.does("o", "Joining")
            ada.does("\r", "waiting for players")
            tab = Tab(browser, ada.finds(r"(http://\S+table=\w+)"))
            assert "Rules: Campaign, with round-limit=2" in tab.sees("waiting for players")
            tab.tap("Take a seat")
            tab.page.get_by_role("textbox").fill("Bea")
            tab.tap("OK")
            ada.sees("Bea")
            ada.send("\r")
            play_until(
                ada,
                tab,
                lambda: "Round 1" in tab.text and "Bea: " in tab.page.inner_text("#prompt"),
            )
            asked = tab.page.inner_text("#prompt")
            tab.page.reload()
            tab.sees(asked)
            server.process.terminate()
            tab.sees("Reconnecting")
        server.restart()
        tab.page.wait_for_selector("body[data-link=open]")
        assert asked in tab.text and "Reconnecting" not in tab.text
        with server.visit("Ada") as ada:
            ada.send("c")
            play_until(ada, tab, lambda: "Game over" in tab.text)
            ada.sees("The last round is over")
        assert [url for url in tab.requested if not url.startswith(page_url(server))] == []
        assert tab.errors == []


def test_a_finger_drags_and_pinches_the_map_and_a_double_tap_does_one_thing(tmp_path, browser):
    with ClubServer(tmp_path, "--web", 0) as server:
        tab = Tab(browser, f"{page_url(server)}?lesson=2&stage=6", reduced_motion="reduce")
        asked, canvas = tab.sees("attack from?"), tab.page.locator("#canvas")
        before = canvas.bounding_box()
        tab.touch([(300, 400), (200, 400)])
        assert canvas.bounding_box()["x"] == pytest.approx(before["x"] - 100, abs=20)
        tab.touch([(170, 400), (120, 400)], [(220, 400), (270, 400)])
        assert canvas.bounding_box()["width"] > 2 * before["width"]
        assert tab.page.inner_text("#prompt") in asked
        tab.tap("The whole map")
        assert canvas.bounding_box()["width"] == pytest.approx(390)
        assert tab.page.get_by_role("button", name="Madagascar").count() == 1  # to a screen reader

        tab.button("End attacks").tap(trial=True)
        box = tab.button("End attacks").bounding_box()
        for _ in range(2):
            tab.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        tab.sees("move from?")
        assert "Red has 2 capitals" in tab.tap("Armies") and "6/10" in tab.text
        assert "legal" not in tab.text and "move from?" in tab.text


def test_a_lesson_goes_by_the_terminals_keys_and_back_and_reload_are_the_browsers(
    tmp_path, browser
):
    with ClubServer(tmp_path, "--web", 0) as server:
        tab = Tab(browser, page_url(server), DESKTOP)
        page, keys = tab.page, tab.page.keyboard
        tab.sees(MENU)
        keys.press("s")
        tab.sees("Palette")
        page.reload()
        tab.sees("Palette")
        page.go_back()
        tab.sees(MENU)
        page.go_forward()
        tab.sees("Palette")
        for key, wanted in [
            ("Escape", MENU),
            ("t", "five-minute lesson"),
            ("Enter", "press enter, or click"),
            ("Enter", "2/10"),
            ("2", "where to with the 2?"),
            ("ArrowRight", "costs 2 of 9"),
            ("Enter", "3/10"),
            ("?", "House rules here"),
        ]:
            keys.press(key)
            tab.sees(wanted)
        page.go_back()
        page.wait_for_selector("#dialog .sheet", state="detached")
        page.reload()
        tab.sees("3/10")
        page.locator(".label.choice", has_text="North Africa").focus()
        keys.press("Shift+Tab")
        keys.press("Tab")
        tab.sees("6 points · Red's 4")
        keys.press("Enter")
        tab.sees("where to with the 4?")
        page.go_back()
        tab.sees(MENU)
        host("kick", "Guest")
        tab.button("Play again").click()
        tab.sees(MENU)
        assert tab.errors == []


def test_a_hidden_tab_says_that_it_is_my_turn(home, browser):
    address = seat_browsers(home, some_match(), "Ada", "Bea", days=3)
    with ClubServer(home, "--web", 0) as server:
        bea = Tab(browser, page_url(server), cookie=cookie_of("Bea"), permissions=["notifications"])
        bea.sees(MENU)
        bea.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
        assert bea.page.title() == "Whomp"
        ada = Tab(browser, f"{page_url(server)}?{address}", cookie=cookie_of("Ada"))
        ada.sees("Ada: ")
        while ada.page.title().startswith("Your turn"):
            ada.tap(next(name for name in _BUTTONS if name in ada.page.inner_text("#buttons")))
        bea.sees("Your turn in 1 game")
        assert bea.page.title() == "Your turn · Whomp"
        assert bea.page.get_attribute("link[rel=icon]", "href") == "icon-turn.svg"
        shown = (
            "async () => (await (await navigator.serviceWorker.ready).getNotifications())[0]?.body"
        )
        assert "turn" in wait_for(lambda: bea.page.evaluate(shown))


def test_over_plain_http_copying_works_or_says_so_and_an_https_host_names_itself(home, browser):
    address = seat_browsers(home, some_match(), "Ada", "Bea")
    options = "--web", 0, "--open", "--web-proxy", "127.0.0.1"
    with ClubServer(home, *options) as server:
        url = f"http://whomp.example:{web_port(server)}/"
        tab = Tab(browser, f"{url}?{address}", DESKTOP, cookie_of("Ada"))
        tab.sees("Ada: ")
        tab.page.keyboard.press("@")
        tab.page.wait_for_selector("#copying input")
        assert "Copied" not in tab.text
        tab.page.click("#copying .main")
        tab.sees("Copied.")
        tab.tap("Close", "Chat")
        tab.page.keyboard.press("Control+v")
        assert tab.page.input_value("#dialog input").endswith(address)
    with ClubServer(home, *options, "--web-url", "https://games.example/") as server:
        tab = Tab(browser, f"http://whomp.example:{web_port(server)}/?{address}")
        tab.sees("This host's page is at https://games.example/")
        assert tab.page.get_attribute("#door a", "href") == f"https://games.example/?{address}"
