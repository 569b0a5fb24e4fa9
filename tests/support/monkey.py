"""Random keys, clicks, pastes and resizes, on every screen."""

from collections import Counter
from random import Random

from textual import events
from textual.geometry import Size

from tests.support.games import some_match, store_match
from tests.support.screens import running
from whomp.core.registry import GAMES
from whomp.tui.client.screens.menu import MenuScreen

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


async def run_monkey(home, seed, inputs):
    """Returns how many inputs each kind of page and dialog received."""
    rng, visits = Random(seed), Counter()
    for name in GAMES:
        store_match(home, some_match(name, 3, seed))
        store_match(home, some_match(name, 2, seed, lambda s: False, rules={"round-limit": "3"}))
    async with running(home) as player:
        app = player.app
        app.exit = lambda *_: visits.update(["quit"])  # carry on instead
        for count in range(inputs):
            page, (width, height), chance = player.page, app.size, rng.random()
            game = page.scene.game.name if hasattr(page, "scene") else ""
            visits[f"{type(page).__name__} {game}"] += 1
            if chance < 0.01 or (chance < 0.3 and (width < 80 or height < 24)):
                size = Size(*rng.choice(_SIZES))
                app.post_message(events.Resize(size, size))
                await player.pilot.pause(0)
            elif chance < 0.03:
                await player.send(events.Paste(rng.choice(_PASTES)))
            elif chance < 0.15:
                x, y, button = rng.randrange(width), rng.randrange(height), rng.choice((1, 1, 1, 3))
                await player.click_at(x, y, button)
            elif count % 150 == 149:  # go home now and then, to start somewhere else
                await player.press(*["escape", "escape", "q"] * 3)
            elif isinstance(page, MenuScreen):
                await player.press(
                    *rng.choice(
                        [
                            ["n", "enter"],
                            ["n", "down", "right", "up", "enter"],
                            ["l", *["down"] * rng.randrange(6), rng.choice(["enter", "v"])],
                            *"nltsc",
                        ]
                    )
                )
            else:
                await player.press(rng.choice(_KEYS))
            assert app.is_running, app.failure
            for room in player.server.rooms.values():
                room.match.table.game.validate(room.match.table.state)
    return visits
