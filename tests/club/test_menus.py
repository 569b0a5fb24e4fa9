"""The screens away from a table say what is so, and follow it."""

import re

from tests.club.tables import RATED, long_game, placings, table_for
from tests.support.clients import Client, seated, shared
from tests.support.games import store_match
from tests.support.screens import visiting
from tests.support.waiting import eventually
from whomp.tui.protocol import requests as m
from whomp.tui.protocol import solo
from whomp.tui.server.club.arrival import Arrival
from whomp.tui.server.requests.room_opener import RoomOpener

DAY = 86_400


async def test_a_table_is_opened_for_people_who_are_not_connected(host):
    server = host.server
    ada, bea = (server.membership.log_in(Arrival(n, "", f"key-{n}")) for n in ("ada", "bea"))
    room = await RoomOpener(server, ada).start(table_for(days=3), invite="bea")
    await RoomOpener(server, bea).join(room.match.id, watch=False)
    assert room.match.terms.begun and not host.club.online.people()
    await eventually(lambda: len(host.told("turn")) == 1)
    await host.restart()
    assert len(await Client(host.server, host.told("turn")[0]).turns()) == 1


async def test_the_menu_follows_a_move_on_another_device(host):
    _, phone, _ = await shared(host.server, long_game(), days=3)
    async with visiting(host.server, "ada") as player:
        await player.sees("Your turn in 1 game")
        await phone.finish_turn()
        await player.until(lambda: "Your turn" not in player.page.page.entries[0].label)


async def test_a_name_replaces_the_old_one_and_is_kept_with_no_further_key(host):
    async with visiting(host.server, "Guest") as player:
        await player.press("s", *"Ada")
        await eventually(lambda: host.club.accounts.named("Ada"))


async def test_an_older_save_is_a_table_to_come_back_to_before_any_move(host):
    file = store_match(host.home, seated(long_game(), "ada"), "named", "Plan").name
    await (ada := Client(host.server, "ada")).ask(m.Resume(file))
    await ada.leave()
    await (again := Client(host.server, "ada")).ask(m.Join(ada.status.id))
    assert again.status.deciding and again.last.state == ada.last.state


async def test_a_replay_tells_of_the_rating_only_at_its_end(host):
    room, _, bea = await shared(host.server, **RATED)
    await bea.ask(m.Resign())
    await placings(host, room.match)
    async with visiting(host.server, "ada", (120, 40)) as player:
        await player.press("m", "enter", "down")
        assert not re.search("Ratings|resigns", await player.sees("Replay"))
        await player.press("end")
        await player.sees("bea resigns")


async def test_a_rematch_is_listed_as_waiting_for_its_player(host):
    _, ada, _ = await shared(host.server)
    await ada.ask(m.Resign())
    await ada.ask(m.Rematch())
    async with visiting(host.server, "cem") as player:
        await player.press("j")
        assert "0 open" not in await player.sees("Tables")
    async with visiting(host.server, "ada") as player:
        await player.press("l")
        assert not re.search(r"0 open|v Blue", await player.sees("waiting"))


async def test_the_daily_deal_leads_with_my_result_and_never_starts_another_days(host):
    for number in range(22):
        client = Client(host.server, "ada" if number == 21 else f"rival {number}")
        await client.ask(solo.StartDaily("propaganda"))
        await client.ask(m.Resign())
        await placings(host, host.server.rooms[client.status.id].match)
        await client.leave()
    async with visiting(host.server, "ada") as player:
        await player.press("d")
        text = await player.sees("You are 1st of 22")
        assert "the next in " in text and "rival 20" not in text
        await player.click("Whomp daily")
        await player.press("pagedown", "pagedown")
        await player.sees("rival 20")
        host.forward(DAY)
        await player.press("2")
        await player.sees("That day is over")
        assert player.board is None and "You are 1st" not in await player.sees("not played yet")


async def test_a_name_that_is_refused_keeps_the_settings_open(host):
    Client(host.server, "bea")
    async with visiting(host.server, "ada") as player:
        await player.press("s", *"bea", "escape")
        assert "Palette" in await player.sees("taken")
        await player.press("escape")
        await player.sees("You are ada")
