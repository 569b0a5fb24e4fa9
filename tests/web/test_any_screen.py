"""Every page, at several sizes and in both lights: legible, within reach, and fit for axe."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.chromium import DESKTOP, SIDEWAYS, SMALL_PHONE, needs_chromium
from tests.support.openssh import ClubServer
from tests.web.tour import lay_tables, tour

pytestmark = needs_chromium
_FAULTS = """() => {
  const faults = [];
  const name = (element) => element.outerHTML.slice(0, 80);
  for (const element of document.querySelectorAll("body *:not(svg *, option, .unseen)")) {
    if (!element.checkVisibility()) continue;
    const box = element.getBoundingClientRect();
    const hasText = [...element.childNodes].some((node) => node.data?.trim());
    const isSmall = hasText && parseFloat(getComputedStyle(element).fontSize) < 14;
    const isControl = element.matches("button, a, input, select");
    const isOut = box.left < -1 || box.right > screen.width + 1;
    if (isSmall) faults.push(`small text ${name(element)}`);
    if (isControl && Math.min(box.width, box.height) < 43.5) faults.push(`small ${name(element)}`);
    if (isOut && !element.closest("#viewport")) faults.push(`cut off ${name(element)}`);
  }
  return document.documentElement.scrollWidth > screen.width ? ["it scrolls sideways"] : faults;
}"""


@pytest.mark.parametrize(
    ("window", "scheme", "asks_axe"),
    [(SMALL_PHONE, "dark", True), (SIDEWAYS, "light", False), (DESKTOP, "light", True)],
)
def test_every_page_fits_and_axe_finds_nothing_serious(home, browser, window, scheme, asks_axe):
    addresses, faults = lay_tables(home), {}
    with ClubServer(home, "--web", 0) as server:
        for name, tab in tour(browser, server, addresses, window, color_scheme=scheme):
            found = tab.page.evaluate(_FAULTS)
            options = {"resultTypes": ["violations"]}
            for each in (
                Axe().run(tab.page, options=options).response["violations"] if asks_axe else ()
            ):
                if each["impact"] in ("serious", "critical"):
                    found.append(f"{each['id']}: {[node['html'][:90] for node in each['nodes']]}")
            faults |= {name: found[:3]} if found else {}
        assert tab.errors == []
    assert faults == {}
