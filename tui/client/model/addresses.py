"""The address of what is open, such as "table=AB3DEF", and opening that again.

Anyone can send a player an address, so none may seat them, start a game or change their account.
"""

from urllib.parse import parse_qsl, urlencode

from whomp.tui.client.model.account import ask_for_link
from whomp.tui.client.model.client import BoardPage, Client
from whomp.tui.client.model.leagues import open_leagues
from whomp.tui.client.model.pages import Listing
from whomp.tui.client.model.practice import LESSONS
from whomp.tui.client.model.replay import Replay, open_replay
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.requests import Join, OpenReplay, StartLesson
from whomp.tui.protocol.solo import StartPuzzle

# The words of the main menu's commands that do nothing but show a page.
_PAGES = (
    "new", "scenarios", "daily", "record", "open", "tables", "leagues", "games", "leaderboard",
    "settings", "account",
)  # fmt: skip


def address_of(client: Client) -> str:
    parts: dict[str, str] = {}
    for opened in client.pages:
        if isinstance(opened.page, BoardPage):
            parts |= opened.page.address
        elif isinstance(opened.page, Listing) and opened.page.address:
            parts = dict(opened.page.address)
        elif opened.opened_by in _PAGES and not parts:
            parts["page"] = opened.opened_by
    return urlencode({key: value for key, value in parts.items() if value})


def _number(text: str, most: int) -> int:
    if not (text.isdecimal() and len(text) < 10 and int(text) <= most):
        raise Refused("that address leads nowhere")
    return int(text)


async def open_address(client: Client, address: str) -> None:
    """Raises `WhompError` if what it names is gone."""
    parts = dict(parse_qsl(address))
    if table := parts.get("table") or parts.get("at"):  # players' bookmarks have both
        await client.call(Join(table, watch=True))  # whoever has a seat there gets it back
    elif lesson := parts.get("lesson"):
        chosen = LESSONS[_number(lesson, len(LESSONS)) - 1]
        await client.call(StartLesson(chosen, _number(parts.get("stage", "1"), len(chosen.stages))))
    elif puzzle := parts.get("puzzle"):
        await client.call(StartPuzzle(id=puzzle))
    elif league := parts.get("league"):
        await open_leagues(client, league)
    elif (word := parts.get("page")) in _PAGES:
        await client.run(next(each for each in client.commands("menu") if each.word == word))
    elif code := parts.get("link"):
        await ask_for_link(client, code)
    if step := parts.get("step"):
        await open_replay(client, OpenReplay(parts.get("save", ""), parts.get("result", "")))
        if isinstance(replay := client.board, Replay):
            await replay.go_to(_number(step, len(replay.scene.steps)))
