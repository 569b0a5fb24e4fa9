"""Headless Chromium on the page of a test's own server."""

import contextlib
import re
import shutil

import pytest

from tests.support.waiting import wait_for

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
PHONE, SMALL_PHONE, SIDEWAYS, DESKTOP = (390, 844), (360, 640), (640, 360), (1440, 900)


@contextlib.contextmanager
def chromium(*arguments):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        options = ["--disable-gpu", *arguments]
        with contextlib.closing(
            playwright.chromium.launch(executable_path=CHROMIUM, args=options)
        ) as browser:
            yield browser


class Tab:
    """A window of its own, with touch unless it is a desktop's."""

    def __init__(self, browser, url, window=PHONE, cookie="", **options):
        self.has_touch = window != DESKTOP
        size = {"width": window[0], "height": window[1]}
        touch = {"has_touch": self.has_touch, "is_mobile": self.has_touch}
        self.context = browser.new_context(viewport=size, **touch, **options)
        if cookie:
            self.context.add_cookies([{"name": "whomp", "value": cookie, "url": url}])
        self.page, self.requested, self.errors = self.context.new_page(), [], []
        self.page.set_default_timeout(40_000)
        self.page.on("request", lambda request: self.requested.append(request.url))
        # Older Playwright cannot take a built-in method, such as `append`, as a handler.
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(url)

    @property
    def text(self):
        return self.page.inner_text("body")

    def sees(self, wanted):
        wait_for(lambda: wanted in self.text, lambda: self.page.wait_for_timeout(30))
        return self.text

    def button(self, name):
        """The first in sight whose name starts so."""
        pattern = re.compile(f"^{re.escape(name)}")
        return (
            self.page.get_by_role("button", name=pattern)
            .and_(self.page.locator(":not([inert] *)"))
            .first
        )

    def press(self, button):
        """Tap it once any animation is over, and wait for the answer."""
        self.page.wait_for_selector("body[data-link=open]:not(.animating, .asking)")
        button.tap() if self.has_touch else button.click()
        self.page.wait_for_selector("body:not(.animating, .asking)")

    def tap(self, *names):
        for name in names:
            self.press(self.button(name))
        return self.text

    def choose(self, label, option):
        self.page.get_by_label(label).select_option(label=option)
        self.page.wait_for_selector("body:not(.asking)")

    def touch(self, *paths):
        """Move a finger along each path, which is a start and an end."""
        tools = self.context.new_cdp_session(self.page)
        for step in range(7):
            share = step / 6
            points = [
                {"x": x + (to_x - x) * share, "y": y + (to_y - y) * share, "id": number}
                for number, ((x, y), (to_x, to_y)) in enumerate(paths)
            ]
            kind = "touchMove" if step else "touchStart"
            tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
