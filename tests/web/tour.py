"""A walk through every kind of page, for the checks of them all and for pictures."""

from tests.support.browser import cookie_of, page_url, seat_browsers
from tests.support.chromium import Tab
from tests.support.games import some_match


def lay_tables(home):
    """Return the addresses of two games that wait for Ada, and store one that she has played."""
    addresses = []
    for game, players, seed in ("capitals", 4, 6), ("propaganda", 4, 2):
        match = some_match(game, players, seed, preset="campaign", rules={"deal": "random"})
        for seat, bot in zip(match.seats[2:], ("fox", "mule"), strict=True):
            seat.name, seat.bot = bot.title(), bot
        addresses.append(seat_browsers(home, match, "Ada", "Bea", days=3))
    played = some_match("propaganda", 2, 1, lambda state: state.over, rules={"round-limit": "3"})
    return [*addresses, seat_browsers(home, played, "Ada", "Bea")]


def tour(browser, server, addresses, window, **options):
    """Yield the tab at each page, with the page's name."""
    url, (capitals, propaganda, played) = page_url(server), addresses
    tab = Tab(browser, url, window, cookie_of("Ada"), reduced_motion="reduce", **options)

    def go(address, wanted):
        tab.page.goto(f"{url}?{address}")
        tab.sees(wanted)
        return tab

    tab.sees("Your turn in 2 games")
    yield "menu", tab
    for name in (
        "Play alone",
        "Daily deal",
        "My record",
        "Join or watch",
        "My games",
        "Leaderboard",
        "Settings",
        "Account",
    ):
        tab.tap(name)
        yield name.lower(), tab
        tab.tap("Back")
    tab.tap("Account", "Link another device")
    yield "link", tab
    yield "capitals", go(capitals, "Ada: ")
    tab.press(tab.page.locator(".label.choice").first)
    yield "force", tab
    tab.tap("Back")
    for name in ("Log", "Threats", "Chat", "Menu"):
        tab.tap(name)
        yield name.lower() + " dialog", tab
        tab.tap("Close")
    tab.tap("Menu", "Help")
    yield "help", tab
    tab.tap("Close", "Menu", "Luck")
    yield "luck", tab
    yield "propaganda", go(propaganda, "Ada: ")
    yield "ending", go(played, "Game over")
    tab.tap("Review")
    tab.page.wait_for_selector("#dialog .entry")
    yield "review", tab
    tab.tap("Close")
    yield "replay", tab
    yield "lesson", go("lesson=1&stage=5", "5/10")
    go("page=open", "Joining").tap("Start")
    yield "waiting", tab
    tab.tap("Leave", "Puzzles")
    yield "puzzle", tab
