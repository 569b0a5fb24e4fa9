"""Random keys, clicks, pastes and resizes, on every screen."""

import asyncio
import contextlib
from collections import Counter
from random import Random

from textual import events
from textual.geometry import Size

from tests.support.clients import seated
from tests.support.games import some_match, store_match
from tests.support.screens import running, server_at, visiting
from whomp.core.registry import GAMES
from whomp.tui.client.terminal.views.front import FrontView
from whomp.tui.server.host.upkeep import Upkeep
from whomp.tui.server.policy.access import HostedAccess
from whomp.tui.server.policy.limits import Limits

_NAMED = ["enter"] * 14 + ["tab", "up", "down", "left", "right"] * 3 + ["escape"] * 4
_NAMED += ["shift+tab", "backspace", "delete", "space", "home", "end", "pageup", "pagedown", "f5"]
_KEYS = _NAMED + list("eeeeuhslS:?mopv/kRrtdxwafnycggzbyy[]+-0123456789é漢")
_PASTES = [
    "[@click=app.quit]x[/]",
    "[/",
    "\x1b[2J\x07",
    "../../x",
    "漢字" * 60,
    "5/3/1",
    "end",
    "\n",
    "",
]
_SIZES = [(80, 24), (80, 24), (120, 40), (200, 50), (97, 31), (161, 33), (79, 24), (20, 5), (1, 1)]
_FROM_THE_MENU = [["n", "enter"], ["n", "down", "right", "up", "enter"], *"nltscpzzdmef"]
_FROM_THE_MENU += [["l", *["down"] * row, key] for row in range(3) for key in ("enter", "v")]
_FROM_THE_MENU += [["d", "enter"], ["m", "enter"], ["f", "enter"]]
_FROM_THE_MENU += [["e", *["down"] * row, "enter", "enter"] for row in (0, 4, 10, 15)]
_FROM_A_HOSTS_MENU = [*_FROM_THE_MENU, *"ojjjbayyyiccc", ["o", "enter"], ["j", "enter"]] * 2
_FROM_A_HOSTS_MENU += ["g", ["g", "enter"], ["g", "n", "enter"]] * 2


async def _random_input(player, rng, count, from_the_menu):
    (width, height), chance = player.app.size, rng.random()
    if chance < 0.01 or (chance < 0.3 and (width < 80 or height < 24)):
        size = Size(*rng.choice(_SIZES))
        player.app.post_message(events.Resize(size, size))
        await player.pilot.pause(0)
    elif chance < 0.03:
        await player.send(events.Paste(rng.choice(_PASTES)))
    elif chance < 0.15:
        await player.click_at(rng.randrange(width), rng.randrange(height), rng.choice((1, 1, 1, 3)))
    elif count % 80 == 79:  # go home now and then, to start somewhere else
        await player.press(*["escape", "escape", "q"] * 3)
    elif isinstance(player.page, FrontView):
        await player.press(*rng.choice(from_the_menu))
    else:
        await player.press(rng.choice(_KEYS))


async def _run(opening, rng, inputs, from_the_menu):
    visits = Counter()
    async with opening as player:
        app = player.app

        def carry_on(*_):
            visits["quit"] += 1
            app.client.has_ended = False  # or the screens would follow the model no further

        app.exit = carry_on
        for count in range(inputs):
            game = player.scene.game.name if player.board else ""
            visits[f"{type(player.page).__name__} {game}"] += 1
            await _random_input(player, rng, count, from_the_menu)
            assert app.is_running, app.failure
            for room in player.server.rooms.values():
                room.match.table.game.validate(room.match.table.state)
    return visits


def _matches(seed):
    for name in GAMES:
        yield some_match(name, 4, seed, preset="campaign", rules={"teams": "RG,BY"})
        yield some_match(name, 3, seed)
        yield some_match(name, 2, seed, lambda s: False, rules={"round-limit": "3"})


async def run_monkey(home, seed, inputs):
    """Returns how many inputs each kind of page and dialog received."""
    for match in _matches(seed):
        store_match(home, match)
    return await _run(running(home), Random(seed), inputs, _FROM_THE_MENU)


@contextlib.contextmanager
def busy_host(home, seed):
    """Ada and Bea share live and slow games on it."""
    for terms in ({}, {"days": 1, "rated": True, "hints": False, "loading": False}):
        for match in _matches(seed):
            store_match(home, seated(match, "ada", "bea", **terms))
    server = server_at(home, HostedAccess(Limits()))
    with contextlib.closing(server):
        Upkeep(server).prepare()
        yield server


async def run_hosted_monkeys(home, seed, inputs):
    """As `run_monkey`, but two at once on one host."""
    with busy_host(home, seed) as server:
        monkeys = (
            _run(visiting(server, name), Random(f"{name}{seed}"), inputs // 2, _FROM_A_HOSTS_MENU)
            for name in ("ada", "bea")
        )
        return sum(await asyncio.gather(*monkeys), Counter())
