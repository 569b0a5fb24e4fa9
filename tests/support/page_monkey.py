"""Random messages from a page: what it shows, what it does not, and what is no message at all."""

import asyncio
import html
import json
import re
from collections import Counter
from random import Random

from tests.support.mangled import mangle
from tests.support.monkey import busy_host
from tests.support.pages import browsing
from whomp.tui.client.model.commands import COMMANDS

_TEXTS = ["", "ada", "bea", "7", "-1", "Peru", "end", "<b>x", "../x", "\x1b[2J", "漢" * 300, "\n"]
_ADDRESSES = (
    "table=1",
    "lesson=2&stage=3",
    "puzzle=x",
    "league=1",
    "replay=1&step=4",
    "scenario=pass",
)


def _random_message(page, rng):
    shown = page.html("dialog") or page.html("page")

    def offered(attribute, otherwise):
        found = re.findall(rf'data-{attribute}="([^"]*)"', shown)
        return html.unescape(rng.choice(found)) if found and rng.random() < 0.95 else otherwise

    command, text = rng.choice(COMMANDS), rng.choice(_TEXTS)
    lands = page.screen.get("map", {}).get("choices") or [0]
    land = rng.choice([*lands * 4, rng.randrange(50), 10**9])
    at_board = [
        *[("Key", {"key": offered("key", command.key or text)})] * 6,
        *[("Tap", {"land": land})] * 4,
        ("Point", {"land": land}),
        ("Run", {"word": command.word}),
        ("Step", {"which": rng.randrange(4), "step": rng.choice((-1, 1))}),
    ]
    on_a_page = [
        *[("Choose", {"action": offered("action", text)})] * 9,
        *[("Fill", {"field": offered("field", text), "value": rng.choice([text, *"0123"])})] * 2,
        ("Answer", {"text": text}),
    ]
    anywhere = [
        ("Back", {"depth": rng.randrange(page.screen["depth"] + 1)}),
        ("Go", {"address": mangle(rng.choice(_ADDRESSES), rng, page.screen["address"])[:2000]}),
        ("Resize", {"is_wide": rng.random() < 0.5}),
    ]
    fitting = on_a_page if "data-action" in shown else at_board
    return rng.choice(rng.choices((fitting, at_board + on_a_page, anywhere), (17, 1, 2))[0])


async def _run(server, name, rng, inputs):
    visits = Counter()
    while visits.total() < inputs:
        async with browsing(server, name) as page:
            while visits.total() < inputs:
                kind, fields = _random_message(page, rng)
                if rng.random() < 0.1:
                    text = json.dumps({"type": kind, "number": 0, **fields})
                    page.post_bytes(mangle(text, rng, "")[:3000].encode())
                visits[f"page {page.screen['address'].partition('=')[0]}"] += 1
                await page.post(kind, **fields)
                if not await page.has_answered():
                    break  # the account was deleted, or the player left
                assert "<b>x" not in page.html("page") + page.html("dialog")
    return visits


async def run_page_monkeys(home, seed, inputs):
    """Two at once on one host. Returns how many inputs each kind of address received."""
    with busy_host(home, seed) as server:
        monkeys = (_run(server, n, Random(f"{n}{seed}"), inputs // 2) for n in ("ada", "bea"))
        return sum(await asyncio.gather(*monkeys), Counter())
