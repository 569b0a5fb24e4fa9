"""A player offers the club a map, from a browser."""

import io

from tests.support.browser import Browser, page_url
from tests.support.chromium import Tab, needs_chromium
from tests.support.openssh import ClubServer
from tests.support.places import area, box, geojson, squares
from tests.support.terminal import whomp

TOWN = geojson(squares(4, 3)).encode()


async def test_maps_are_taken_within_the_limits_until_the_host_removes_one(home, http):
    with ClubServer(home, "--web", 0, "--limit", "maps=1", "--limit", "all-maps=2") as server:
        ada, bea, cem = (Browser(server, http) for _ in range(3))
        await ada.get_page()
        assert "only the club's players" in (await ada.offer_map("a.geojson", TOWN))["fault"]
        pages = [await each.visit() for each in (ada, bea, cem)]
        for page in pages:
            await page.sees("You are")
        assert "page is at" in await ada.offer_map("a.geojson", TOWN, "http://elsewhere.example")
        assert "10 MB" in (await ada.offer_map("a.json", io.BytesIO(bytes(10_000_001))))["fault"]
        assert "a.map: the file is empty" in (await ada.offer_map("a.map", b""))["fault"]

        for _ in range(2):  # the second takes the first's place, and neither a built-in map's
            assert (await ada.offer_map("../Europe.json", TOWN))["name"] == "europe-2"
        assert "offered 1 map, which is" in (await ada.offer_map("b.json", TOWN))["fault"]
        assert (await bea.offer_map("europe-2.json", TOWN))["name"] == "europe-2-2"
        assert "all the maps" in (await cem.offer_map("c.json", TOWN))["fault"]
        assert whomp("maps", "remove", "europe-2").returncode == 0
        assert (await cem.offer_map("c.json", TOWN))["name"] == "c"
        assert sorted(path.name for path in (home / "maps").iterdir()) == [
            "c.map",
            "europe-2-2.map",
        ]

        hosts_own = geojson(squares(5, 5)).encode()
        (home / "maps" / "c.map").write_bytes(hosts_own)
        (home / "maps" / "unreadable.map").mkdir()
        assert (await cem.offer_map("c.json", TOWN))["name"] == "c-2"
        assert (home / "maps" / "c.map").read_bytes() == hosts_own


@needs_chromium
def test_a_phone_sends_a_town_chooses_its_names_and_plays_on_it(home, browser):
    wards = [area("", box(n % 4, n // 4), ward=f"<b>W{n}", parish=f"St {n}") for n in range(16)]
    file = {"name": "town.geojson", "mimeType": "text/plain", "buffer": geojson(wards).encode()}
    with ClubServer(home, "--web", 0) as server:
        tab = Tab(browser, page_url(server))
        tab.tap("Play alone", "Offer a map")
        tab.page.get_by_label("File").set_input_files(file)
        tab.tap("Send")
        tab.sees("choose a field for names: ward (<b>W0), parish (St 0)")
        tab.page.get_by_label("Field for names").fill("ward")
        tab.tap("Send")
        assert "Continents are by position" in tab.sees("town · 16 territories")
        tab.tap("Start")
        tab.sees("<b>W15")
        assert not tab.errors
