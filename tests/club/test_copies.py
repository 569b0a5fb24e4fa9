"""Copies, looks at finished games, and saves that must not be replaced or pile up."""

import shutil

import pytest

from tests.club.tables import RATED, long_game
from tests.support.clients import Client, first_turns, seated, shared
from tests.support.games import advance, some_match, store_match
from tests.support.screens import server_at
from tests.support.waiting import eventually
from whomp.saves.entry import file_name
from whomp.saves.files import can_be_opened, read_save
from whomp.saves.match import Terms
from whomp.tui.protocol import requests as m
from whomp.tui.protocol import solo
from whomp.tui.protocol.errors import Refused, Unconfirmed
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.tables import BotSeat, Person, TableSpec
from whomp.tui.server.club.online import Visit
from whomp.tui.server.policy.players import local_player
from whomp.tui.server.requests.dispatcher import Dispatcher

ALONE = TableSpec("propaganda", (Person(), BotSeat("hare")))


@pytest.fixture
async def program(home):
    """Each call starts Whomp in one more terminal, and returns its way to ask and its updates."""
    servers = []

    def start():
        servers.append(server_at(home))
        updates, player = [], local_player(home / "settings.json")[0]
        return Dispatcher(servers[-1], Visit(player, updates.append), "instant").answer, updates

    yield start
    for server in servers:
        server.close()


async def with_an_older_quick_save(host):
    ada = Client(host.server, "ada")
    await ada.ask(m.Start(ALONE))
    await ada.ask(m.Save())
    await first_turns(ada)
    return ada, ada.status.id, file_name(ada.status.id, "quick")


@pytest.mark.parametrize("by_replay", [False, True])
async def test_opening_a_copy_unrates_its_game_but_asks_first(host, by_replay):
    ada, game, quick = await with_an_older_quick_save(host)
    await ada.ask(m.OpenReplay())
    await ada.ask(m.Leave())
    request = m.PlayOn if by_replay else m.Resume
    with pytest.raises(Unconfirmed, match="becomes unrated"):
        await ada.ask(request(3 if by_replay else quick))
    assert host.server.store.entry(file_name(game, "auto")).summary.rated
    await ada.ask(request(3 if by_replay else quick, confirmed=True))
    await first_turns(ada)
    await ada.ask(m.Resign())
    await host.restart()
    assert not host.server.store.entry(file_name(game, "auto")).summary.rated
    assert (await Client(host.server, "ada").ask(solo.GetProfile())).records[0].played == 0


async def test_a_second_terminal_unrates_the_game_that_the_first_is_playing(home, program):
    match = some_match()
    match.terms = Terms(rated=True)
    file, (first, seen), (second, _) = store_match(home, match).name, program(), program()
    await first(m.Resume(file))
    await second(m.Resume(file, confirmed=True))
    await first(m.Resign())
    assert not seen[-1].status.rated and "a copy of it" in seen[-1].status.result_notes[0]


async def test_a_scored_daily_cannot_be_opened_twice(home, program):
    (first, seen), (second, _) = program(), program()
    await first(solo.StartDaily("capitals"))
    path = home / "saves" / file_name(seen[-1].status.id, "auto")
    for file in (path, shutil.copy(path, home / "mine.whomp")):
        with pytest.raises(Refused, match="cannot be opened twice"):
            await second(m.Resume(str(file), confirmed=True))


async def test_looking_at_a_finished_game_from_elsewhere_counts_and_writes_nothing(
    tmp_path, program
):
    match = some_match(until=lambda _: False)
    match.terms = Terms(rated=True)
    friends, (ask, seen) = store_match(tmp_path / "friend", match), program()
    for _ in range(3):
        await ask(m.Resume(str(friends)))
        assert seen[-1].status.seats[0].place
        await ask(m.Leave())
    assert (await ask(solo.GetProfile())).records[0].played == 0 and await ask(m.ListSaves()) == []


async def test_loading_a_quick_save_into_its_finished_game_opens_a_copy(host):
    ada, game, quick = await with_an_older_quick_save(host)
    await ada.ask(m.Resign())
    finished = host.server.store.autosave_of(game).read_bytes()
    assert ada.may(Right.LOAD)
    await ada.ask(m.Resume(quick))
    await first_turns(ada)
    assert ada.status.id != game and host.server.store.autosave_of(game).read_bytes() == finished


async def test_saving_under_a_name_in_use_asks_first_in_any_letter_case(host):
    ada = Client(host.server, "ada")
    for _ in range(2):  # in the same game, and then in another
        await ada.ask(m.Start(ALONE))
        await ada.ask(m.Save("Plan", confirmed=True))
        with pytest.raises(Unconfirmed, match="replaces the save named Plan"):
            await ada.ask(m.Save("PLAN"))
    named = [s.entry.summary for s in await ada.ask(m.ListSaves()) if s.entry.name == "Plan"]
    assert [save.id for save in named] == [ada.status.id]


async def test_retrying_a_save_piles_up_no_copies(host):
    ada, _, quick = await with_an_older_quick_save(host)
    for attempt in range(10):
        if attempt % 3 == 0:
            await ada.ask(m.Leave())
        await ada.ask(m.Resume(quick, confirmed=True))
        if attempt % 2:
            await first_turns(ada)
    assert len(await ada.ask(m.ListSaves())) == 3


async def test_daily_deals_and_finished_games_never_use_up_a_players_room(host):
    await host.restart(tables=1, saves=1)
    ada = Client(host.server, "ada")
    for _ in range(3):
        await ada.ask(solo.StartDaily("capitals"))  # which is left unfinished
        await ada.ask(solo.StartDaily("propaganda"))
        await ada.ask(m.Resign())
        host.forward(86_400)
    await ada.ask(m.Start(ALONE))
    assert len(await ada.ask(m.ListSaves())) == 7


async def test_the_host_is_warned_long_before_its_own_limit(host, caplog):
    for _ in range(8):
        store_match(host.home, seated(long_game(), "ada"))
    await host.restart(all_saves=10)
    await eventually(lambda: "8 of 10 are used: raise --limit all-saves" in caplog.text)


@pytest.mark.parametrize("where", [30, -100])
async def test_a_damaged_slow_game_goes_on_for_all_from_its_previous_copy(host, where):
    match = seated(long_game(), "ada", "bea", days=1, **RATED)
    store_match(host.home, match)
    advance(match.table, until=lambda state: state.turn == 1)
    data = bytearray((path := store_match(host.home, match)).read_bytes())
    data[where] ^= 0x10
    path.write_bytes(data)
    await host.restart()
    ada, bea = Client(host.server, "ada"), Client(host.server, "bea")
    await eventually(lambda: can_be_opened(path))
    assert [each.read_bytes() for each in path.parent.glob("*.damaged-*")] == [data]
    for client in (ada, bea):
        await client.ask(m.Resume(path.name))
    assert ada.status.id == bea.status.id == match.id and ada.status.rated and ada.status.deciding
    assert read_save(path)[0].is_contest


async def test_a_shared_game_that_is_beyond_repair_can_be_deleted(host):
    room, ada, bea = await shared(host.server)
    for client in (ada, bea):
        await client.ask(m.Leave())
    for path in host.server.store.folder.glob(f"{room.match.id}-*"):
        path.write_bytes(path.read_bytes()[:-9])
    await ada.ask(m.Delete(file_name(room.match.id, "auto")))
    assert await bea.ask(m.ListSaves()) == []
