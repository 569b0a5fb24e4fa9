"""Who may be connected, and what linking, locking out and deleting do."""

import logging

import pytest

from tests.club.tables import RATED, placings, table_for
from tests.invariants.world import World
from tests.support.clients import Client, shared
from whomp.core import WhompError
from whomp.saves.club.codes import former_browser_id, guest_id
from whomp.saves.club.names import name_keys
from whomp.saves.settings import Settings
from whomp.tui.protocol import club, solo
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.host import Ban, Remove
from whomp.tui.protocol.tables import BotSeat, Person, TableSpec
from whomp.tui.server.club.arrival import Arrival
from whomp.tui.server.host.host_requests import HostRequests
from whomp.tui.server.host.web.device_names import device_name

CODE = "AAAA-BBBB-CCCC-DDDD"


@pytest.fixture
async def closed(home):
    world = World(home, is_closed=True)
    world.start()
    yield world
    await world.stop()
    assert world.faults == []


def devices(world, *names):
    return [next(each for each in world.devices if each.name == name) for name in names]


async def link_code(device):
    return await device.connection.answer(club.NewLinkCode())


def guest(host, name, code=CODE):
    return Client(host.server, name, guest_id(code), rejoin_code=code)


async def test_taking_out_an_accounts_key_shuts_out_all_its_devices_and_codes(closed):
    ada, kiosk, phone = devices(closed, "ada", "kiosk", "phone")
    assert await closed.arrive(ada) and await closed.arrive(kiosk, await link_code(ada))
    await closed.leave(kiosk)
    assert await closed.arrive(kiosk, kiosk.rejoin_code)
    code = await link_code(kiosk)
    closed.listed.remove("ada")
    closed.write_list()
    assert not await closed.arrive(phone, code)
    closed.check_list_again()
    assert closed.connected == [] and not await closed.arrive(kiosk, kiosk.rejoin_code)


async def test_removing_a_lost_key_that_is_listed_keeps_its_owner_in_and_it_out(closed, caplog):
    key, phone = devices(closed, "ada", "phone")
    assert await closed.arrive(key) and await closed.arrive(phone, await link_code(key))
    await phone.connection.answer(club.RemoveDevice(key.credential_id))
    (told,) = (each for each in caplog.records if each.levelno == logging.WARNING)
    assert key.fingerprint in told.getMessage() and closed.connected == [phone]
    await closed.stop()
    closed.start()
    assert not await closed.arrive(key) and await closed.arrive(phone)
    assert await closed.arrive(key, await link_code(phone)) and key.player.name == "ada"


async def test_devices_have_names_and_true_times_and_a_removed_one_is_a_stranger(host):
    ada = Client(host.server, "ada")
    phone, tablet = (Client(host.server, "Guest", f"browser-{name}") for name in ("1", "2"))
    for browser in (phone, tablet):
        await browser.ask(club.EnterCode(await ada.ask(club.NewLinkCode())))
    host.forward(5000)
    await tablet.leave()
    host.forward(1000)
    listed = await ada.ask(club.ListDevices())
    assert [each.name for each in listed] == ["SSH key", "Browser", "Browser (2)"]
    assert [round(host.clock.unix() - each.used, -2) for each in listed] == [0, 0, 1000]
    await ada.ask(club.RenameDevice("browser-2", "Old \x1b[2Jtablet"))
    assert (await ada.ask(club.ListDevices()))[2].name.isprintable()

    await ada.ask(m.Start(TableSpec("propaganda", (Person(), BotSeat("hare")))))
    await phone.ask(m.Join(address := ada.status.code))
    await ada.ask(club.RemoveDevice("browser-1"))
    await phone.refused(m.Chat("still here"), "hung up")
    await Client(host.server, "Guest", "browser-1").refused(m.Join(address), "no such table")
    await Client(host.server, "bea").ask(m.Join(ada.status.code))


def test_a_browser_is_named_by_what_it_says_it_is():
    android = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36"
    mac = "Mozilla/5.0 (Macintosh; Intel Mac OS X 14.2; rv:121.0) Gecko/20100101 Firefox/121.0"
    names = [device_name(agent) for agent in (android, mac, "\x1b[2J")]
    assert names == ["Chrome on Android", "Firefox on Mac", "Browser"]


@pytest.mark.parametrize("typed_at_old", [True, False])
async def test_linking_in_either_direction_keeps_the_older_account(host, typed_at_old):
    old = Client(host.server, "ada")
    await old.ask(m.PutSettings(Settings(pace="slow")))
    host.forward(60)
    new = Client(host.server, "Guest", "browser-1")
    maker, typist = (new, old) if typed_at_old else (old, new)
    await typist.ask(club.EnterCode(await maker.ask(club.NewLinkCode())))
    for client in (old, new):
        player, greeting = client.connection.player, client.bulletins[-1].greeting
        assert (player.id, greeting.settings.name, greeting.settings.pace) == (
            "key-ada",
            "ada",
            "slow",
        )
    assert not old.farewells + new.farewells
    assert Client(host.server, "ada", "key-stranger").connection.player.name == "ada 2"


async def test_an_invited_guest_who_quits_can_come_back_to_their_seat(host):
    ada, gil = Client(host.server, "ada"), guest(host, "gil")
    await ada.ask(m.Start(table_for(), invite="gil"))
    await gil.leave()
    await host.server.save_all()  # first, or the table would wait forty days for its autosave
    host.forward(40 * 86_400)
    await host.restart()
    back = guest(host, "anyone", "EEEE-FFFF-GGGG-HHHH")
    assert (await back.ask(club.EnterCode(CODE))).settings.name == "gil"
    assert len((await back.ask(club.GetAgenda())).invitations) == 1


async def test_an_invitation_to_someone_who_is_gone_can_be_withdrawn(host):
    ada, _ = Client(host.server, "ada"), guest(host, "gil")
    await ada.ask(m.Start(table_for(), invite="gil"))
    host.club.accounts.delete(host.club.named("gil"))
    await ada.ask(m.SetPace("slow"))
    await ada.ask(m.Invite(ada.status.seats[1].invited))
    assert ada.status.seats[1].invited == ""


async def test_a_guests_name_is_not_given_out_while_their_words_show(host):
    first = Client(host.server, "Guest", "browser-1")
    await first.ask(club.SayInLobby("hello"))
    await first.leave()
    second = Client(host.server, "Guest", "browser-2")
    (said,) = (await second.ask(club.GetLobby())).chat
    assert (said.name, second.connection.player.name) == ("Guest", "Guest 2")


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [("राम", "रोम", False), ("กิน", "กัน", False), ("H\u05e1st", "Host", True), ("Zoë", "zoe", True)],
)
def test_names_are_alike_by_their_letters_in_any_script(one, other, alike):
    assert bool(name_keys(one) & name_keys(other)) == alike


async def test_watchers_talk_among_themselves_until_a_rated_game_ends(host):
    room, ada, bea = await shared(host.server, **RATED)
    eve, fay = Client(host.server, "eve"), Client(host.server, "fay")
    for watcher in (eve, fay):
        await watcher.ask(m.Join(room.match.id))
    await eve.ask(m.Chat("take Peru"))
    await ada.ask(m.Chat("hello"))
    for request in (m.Leave(), m.Join(room.match.id)):
        await bea.ask(request)
    assert {"take Peru", "hello"} <= set(fay.notes) and "take Peru" not in ada.notes + bea.notes
    await bea.ask(m.Resign())
    assert ada.notes.count("take Peru") == bea.notes.count("take Peru") == 1


@pytest.mark.parametrize("by_host", [False, True])
async def test_a_deleted_account_leaves_only_results_under_no_name(host, by_host):
    await host.restart(accounts=2)
    room, ada, bea = await shared(host.server, **RATED)
    for request in (
        m.Chat("bea was here"),
        club.SayInLobby("hi"),
        m.PutSettings(Settings(pace="slow")),
    ):
        await bea.ask(request)
    await bea.ask(m.Start(TableSpec("propaganda", (Person(), BotSeat("hare")))))
    with pytest.raises(WhompError, match="no room"):
        Client(host.server, "cy")
    await bea.refused(club.DeleteAccount("ada"), "type its name")
    await (
        HostRequests(host.server).answer(Remove("BEA"))
        if by_host
        else bea.ask(club.DeleteAccount("Bea"))
    )
    assert bea.farewells and await placings(host, room.match) == [
        ("ada", 1, "1579 (+79)"),
        ("Former member", 2, "1421 (-79)"),
    ]
    assert (await ada.ask(club.GetLobby())).chat == [] == list(host.home.glob("players/*bea*"))
    (entry,) = host.server.store.entries()
    assert entry.summary.players == ("ada", "Former member")
    assert b"bea was here" not in (host.server.store.folder / entry.file).read_bytes()
    await host.restart()
    again = Client(host.server, "bea")
    assert await again.ask(m.ListSaves()) == [] == await again.ask(solo.ListResults())
    await again.ask(m.Join(room.match.id))
    assert not any(seat.mine for seat in again.status.seats)


async def test_a_full_disk_does_not_keep_a_struck_off_players_devices_connected(closed):
    ada, *others = devices(closed, "ada", "ada-laptop", "phone", "tablet")
    assert await closed.arrive(ada)
    for device in others:
        assert await closed.arrive(device, await link_code(ada))
    await link_code(ada)
    closed.listed.remove("ada")
    closed.write_list()
    closed.is_disk_full = True
    with closed.on_its_disk():
        closed.check_list_again()
    closed.is_disk_full = False
    assert closed.connected == []


async def test_a_browser_from_before_rejoin_codes_keeps_its_account_and_gains_one(host):
    cookie, membership = "ab" * 32, host.server.membership
    before = Client(host.server, "Bea", former_browser_id(cookie)).visit.player
    for _ in range(2):
        membership.recognise_browser(arrival := Arrival("Guest"), cookie)
        assert (player := membership.log_in(arrival)).id == before.id
    assert len(host.club.devices.of(before.id)) == 1
    other = Client(host.server, "Guest", "browser-2")
    assert (await other.ask(club.EnterCode(player.rejoin_code))).settings.name == "Bea"


async def test_a_ban_clears_away_a_waiting_table_that_it_leaves_empty(host):
    ada, bea = Client(host.server, "ada"), Client(host.server, "bea")
    await ada.ask(m.Start(table_for()))
    assert len((await bea.ask(club.GetLobby())).tables) == 1
    await HostRequests(host.server).answer(Ban("ada", True))
    assert not (await bea.ask(club.GetLobby())).tables


async def test_a_guest_who_has_only_offered_a_map_keeps_their_account(host):
    gil = guest(host, "gil")
    host.club.map_offers.note("town", "digest", gil.connection.player.id)
    await gil.leave()
    assert host.club.accounts.named("gil")
