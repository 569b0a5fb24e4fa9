"""What the screens can do at a club, plain text can do."""

import re

from tests.club.tables import RATED, long_game, placings, table_for
from tests.support.clients import Client, seated, shared
from tests.support.games import store_match
from tests.support.talking import listening
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.permissions import Right


async def test_a_clock_and_then_a_hand_over(host):
    room, ada, bea = await shared(host.server, long_game(), **RATED)
    async with listening(host.server, "bea") as plain:
        await plain.says("continue")
        assert "2 minutes without a move" in await plain.says("clock")
        for missed in range(3):
            await ada.until(lambda update: update.status.deciding)  # a forced move ends a silence
            host.forward(121)
            await bea.until(lambda _: bea.may(Right.START_CLOCK))
            assert "ada has 2 minutes to move" in await plain.says("clock")
            host.forward(200)
            await bea.until(lambda update: update.status.deciding)
            await bea.finish_turn() if missed < 2 else None
        assert "1. ada's seat" in await plain.says("handover")
        await plain.says("1")
        assert [name for name, *_ in await placings(host, room.match)] == ["bea", "ada"]


async def test_chat_is_read_again_and_a_player_is_muted(host):
    _, _, bea = await shared(host.server)
    async with listening(host.server, "ada") as ada:
        await ada.says("continue")
        await bea.ask(m.Chat("good luck"))
        await ada.hears("bea: good luck")
        assert "bea: good luck" in await ada.says("chat")
        assert "no longer hear bea" in await ada.says("mute BEA")
        await bea.ask(m.Chat("you will need it"))
        assert "bea:" not in await ada.says("chat") and "need it" not in ada.heard
        await ada.says("leave")
        await ada.says("say anyone for a game?")
        assert "ada: anyone for a game?" in await ada.says("chat")


async def test_turns_have_their_deadlines_and_an_invitation_is_declined(host):
    await shared(host.server, days=3)
    await (cem := Client(host.server, "cem")).ask(m.Start(table_for(days=3), "shared", "ada"))
    async with listening(host.server, "ada") as ada:
        said = await ada.says("turns")
        assert re.search(r"1\. Your turn in Capitals, round \d+, \d days.* left", said)
        await ada.says("decline 2")
        await cem.until(lambda update: not any(seat.invited for seat in update.status.seats))
        assert "Invited" not in await ada.says("turns")


async def test_a_finished_game_is_on_the_record_and_leaderboard_and_is_reviewed(host):
    room, _, bea = await shared(host.server, **RATED)
    await bea.ask(m.Resign())
    await placings(host, room.match)
    await bea.leave()
    async with listening(host.server, "ada") as ada:
        assert re.search(r"ada, rating \d+\?, games 1, won 1", await ada.says("leaderboard"))
        assert "Won 1 of 1" in await ada.says("record")
        assert "Won 0 of 1" in await ada.says("record bea")
        await ada.says("review")
        await ada.hears("ada: accuracy")
        assert "bea resigns" not in ada.heard
        await ada.says("leave")


async def test_a_long_list_is_said_in_parts_and_keeps_its_numbers(host):
    for number in range(165):
        store_match(host.home, seated(long_game(), "ada"), "named", f"plan {number}")
    async with listening(host.server, "ada") as ada:
        said = await ada.says("games")
        while "Type more" in said:
            said = await ada.says("more")
        assert re.findall(r"(?m)^(\d+)\. plan", ada.heard) == [str(n) for n in range(1, 166)]


async def test_words_in_odd_places_do_what_they_say_or_nothing(host):
    await shared(host.server)
    store_match(host.home, seated(long_game(), "ada"))
    async with listening(host.server, "ada") as ada:
        for text in ("tables", "say hello", "games", "replay 2", "games", "replay 1", "leave"):
            await ada.says(text)
        assert "is no command" in await ada.says("forward")
        assert [each.text for each in host.club.chat.lines(())] == ["hello"]
        await ada.says("continue")
        assert "Leave this game first" in await ada.says("link WRONG")
        assert "not at a table" not in await ada.says("leave")
