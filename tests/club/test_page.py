"""What the page is sent and what its input does, with no browser."""

import html
import re
from random import Random

import pytest

from tests.club.tables import table_for
from tests.support.clients import Client, seated, shared
from tests.support.games import store_match
from tests.support.pages import browsing
from tests.support.reviews import idled_match
from whomp.tui.client.model.practice import LESSONS
from whomp.tui.protocol import club
from whomp.tui.protocol import requests as m

_CARD = r"(infantry|cavalry|cannon) {0}|{0} \((infantry|cavalry|cannon)\)"


@pytest.fixture
def server(host):
    return host.server


def room_of(server):
    (room,) = server.rooms.values()
    return room


async def start(page, game, **fields):
    await page.choose("Play alone", "More")
    for field, value in {"game": game.title(), **fields}.items():
        await page.send("Fill", field=field, value=value)
    await page.choose("Start")
    await page.until(lambda: page.screen["is_my_turn"])


@pytest.mark.parametrize("game", ["propaganda", "capitals"])
async def test_no_tap_on_the_map_makes_a_move_and_the_buttons_finish_a_game(server, game):
    rng = Random(1)
    async with browsing(server, "ada") as page:
        await start(page, game, map="narrows", players="2", **{"round-limit": "2"})
        history = room_of(server).match.table.history
        while "Game over" not in page.text:
            steps = len(history.steps)
            for _ in range(3):
                land = rng.choice([*page.screen["map"]["choices"] * 9, rng.randrange(16)])
                for _ in range(rng.choice([1, 1, 2])):
                    await page.send("Tap", land=land)
            assert len(history.steps) == steps
            wanted = "y", "enter", "a", "e", "escape"
            if key := next((key for key in wanted if key in page.keys), None):
                await page.press(key)
            await page.until(lambda: page.screen["is_my_turn"] or "Game over" in page.text)
        assert "each player's chance" in await page.choose("Review")


async def test_a_mistake_is_shown_on_the_map_and_tried_again(server):
    match = seated(idled_match("propaganda"), "ada")
    store_match(server.store.folder.parent, match)
    async with browsing(server, "ada", f"table={match.id}") as page:
        await page.sees("Game over")
        await page.choose("Review")
        await page.sees("ada: accuracy")
        assert "As you played" in await page.choose("Round")
        for key in ("w", "right", "t"):
            assert key in page.keys
            await page.press(key)
        await page.sees("Second try.")


async def test_a_tap_that_is_sent_twice_counts_once(server):
    async with browsing(server, "ada", "lesson=2&stage=6") as page:
        seen = page.screen["serial"]
        await page.send("Key", key="e", seen=seen)
        assert "move from?" in await page.send("Key", key="e", seen=seen)
        assert not page.notices and "legal" not in page.text
    async with browsing(server, "ada", "lesson=2") as page:
        await page.send("Tap", land=page.screen["map"]["cursor"])
        await page.post("Step", which=0, step=-1)
        page.sent -= 1
        await page.post("Step", which=0, step=-1)
        assert "Costs 7 of" in await page.send("Point", land=0)


@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
async def test_a_lesson_names_no_key_to_a_finger_and_its_address_keeps_the_stage(server, number):
    stages = LESSONS[number - 1].stages
    for stage in range(1, len(stages) + 1):
        async with browsing(server, "ada", address := f"lesson={number}&stage={stage}") as page:
            assert page.screen["address"] == address
            for_touch = re.sub('<span class="by-key">.*?</span>', "", page.parts["ticker"])
            assert f"{stage}/{len(stages)}" in for_touch
            assert not re.search(r"(?i)\bpress|\benter\b(?! if)|\btab\b|[{|}]|with e\b", for_touch)


@pytest.mark.parametrize("form", ["table", "at"])
async def test_a_link_shows_the_terms_and_seats_nobody_until_they_say_so(server, form):
    await (ada := Client(server, "ada")).ask(m.Start(table_for(days=3), "shared"))
    match = room_of(server).match
    async with browsing(server, "Guest", f"{form}={match.join_key}") as page:
        assert "Turns: 3 days, rated" in page.text and "Take a seat" in page.text
        assert "Your name" in await page.press("j")
        await page.send("Back", depth=2)
        assert match.open_seats and not match.terms.begun
        await page.press("j")
        assert "is taken" in await page.answer("Ada")
        await page.answer("Bea")
        assert [seat.name for seat in match.seats][:2] == ["ada", "Bea"] and match.terms.begun
        assert page.screen["address"] == f"table={match.join_key}"
    await ada.leave()


async def test_no_address_starts_a_game_or_deletes_anything(server):
    for address in (
        "page=play",
        "page=continue",
        "page=unregister",
        "lesson=9",
        "lesson=²",
        "step=1",
    ):
        async with browsing(server, "ada", address) as page:
            assert page.screen["depth"] == 1 and not server.rooms


async def test_back_leaves_the_table_and_a_replays_address_keeps_its_step(server):
    room, ada, _ = await shared(server, days=3)
    await ada.leave()
    async with browsing(server, "ada", f"table={room.match.id}") as page:
        assert page.screen["is_my_turn"]
        await page.press("R")
        await page.send("Run", word="last")
        address, board = page.screen["address"], page.html("canvas")
    async with browsing(server, "ada", address) as page:
        assert page.screen["depth"] == 3 and page.screen["address"] == address
        assert page.html("canvas") == board
        assert "Your turn in 1 game" in await page.send("Back", depth=1)
        assert page.screen["is_my_turn"] and not room.attendance.is_here(ada.visit.player)


async def test_names_and_chat_stay_text(server):
    room, ada, bea = await shared(server)
    name, said = '<i a="b">&', "<script>alert(1)</script>"
    await bea.ask(club.SetName(name))
    await bea.ask(m.Chat(said))
    await bea.ask(club.SayInLobby(said))
    for address, word in (f"table={room.match.id}&wide=1", "chat"), ("page=tables", ""):
        async with browsing(server, "ada", address) as page:
            await page.send("Run", word=word)
            assert name in page.text and said in page.text
            assert "<script" not in page.raw and "<i " not in page.raw
    await ada.leave()


async def test_a_page_is_never_sent_a_card_that_its_player_may_not_see(server):
    room, *_ = await shared(server)
    state, board = room.match.table.state, room.match.table.game.board
    for name, seat in ("ada", 0), ("bea", 1), ("cem", None):
        async with browsing(server, name, f"table={room.match.id}&wide=1") as page:
            assert "Capitals" in page.screen["title"]
            for word in ("armies", "log"):
                await page.send("Run", word=word)
                await page.send("Back", depth=2)
            sent = html.unescape(re.sub(r"<[^>]*>", "", page.raw))
        for holder in (0, 1):
            cards = [card for card in state.hands[holder] if card < board.size]
            named = [re.search(_CARD.format(board.names[card]), sent) for card in cards]
            assert cards and (all(named) if holder == seat else not any(named)), (name, named)


async def test_back_closes_the_choice_of_a_force_before_it_leaves_the_table(server):
    async with browsing(server, "ada", "lesson=2") as page:
        assert "Buy in Brazil" in await page.send("Tap", land=page.screen["map"]["cursor"])
        text = await page.send("Back", depth=page.screen["depth"] - 1)
        assert "Buy in Brazil" not in text and "1/10" in text
        assert "Play alone" in await page.send("Back", depth=page.screen["depth"] - 1)


async def test_an_entry_closes_its_dialog_whatever_it_is_called(server):
    _, _, bea = await shared(server)
    await bea.ask(club.SetName("Bea…"))
    async with browsing(server, "ada", "page=tables") as page:
        assert "Invite to a game" in await page.choose("players", "Bea…")
        assert page.screen["depth"] == 3
