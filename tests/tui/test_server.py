"""What the host of shared tables allows, asked directly, as any screen might."""

import asyncio
import contextlib

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.clients import Client, at_adas_turn, shared
from tests.support.games import advance, some_match, store_match
from tests.support.screens import server_at
from whomp.ai.runtime.jobs import Outcome
from whomp.core.packing import unpack_events, unpack_state
from whomp.saves.entry import file_name
from whomp.saves.settings import Settings
from whomp.tui.client.games.propaganda.lesson import LESSON
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.tables import BotSeat, OpenSeat, Person, TableSpec
from whomp.tui.server.club.online import Visit
from whomp.tui.server.host.doors.occupancy import Occupancy
from whomp.tui.server.policy.access import HostedAccess
from whomp.tui.server.policy.limits import Limits
from whomp.tui.server.policy.players import local_player
from whomp.tui.server.requests.dispatcher import Dispatcher

ME, OPEN = Person(), OpenSeat()


@pytest.fixture
async def server(home):
    server = server_at(home, HostedAccess(Limits(tables=2, saves=3, think=1)))
    yield server
    server.close()


async def test_a_move_needs_the_right_seat_and_revision(server):
    room, ada, bea = await shared(server)
    before, revision = room.match.table.state.copy(), ada.last.revision
    await bea.refused(m.Submit(revision, 0, ("end",)), "not your seat")
    await bea.refused(m.Submit(revision, 1, ("end",)), "not your")
    await ada.refused(m.Submit(revision - 1, 0, ("end",)), "moved on")
    await bea.refused(m.Undo(revision, 0), "not your seat")
    await bea.refused(m.Reseat(0, BotSeat("random")), "seats are fixed")
    assert room.match.table.state == before


async def test_nobody_is_sent_another_hand_or_the_seed(server):
    room, ada, bea = await shared(server)
    watcher, table = Client(server, "eve"), room.match.table
    await watcher.ask(m.Join(room.match.id, watch=True))
    for person, seat in ((ada, 0), (bea, 1), (watcher, None)):
        shown = [min(hand) >= 0 for hand in person.state.hands]
        assert shown == [seat == 0, seat == 1]
        assert table.seed not in msgspec.msgpack.encode(person.updates)
    await watcher.ask(m.OpenReplay())
    state = unpack_state(table.game, (await watcher.ask(m.Seek(len(table.history.steps)))).state)
    assert all(max(hand) < 0 for hand in state.hands)
    await watcher.refused(m.Hint(watcher.last.revision), "not your seat")


async def test_saves_paths_and_bot_files_are_out_of_a_strangers_reach(server):
    await shared(server)
    eve, (entry,) = Client(server, "eve"), server.store.entries()
    assert await eve.ask(m.ListSaves()) == []
    for file in (entry.file, "../host_key", str(server.store.folder / entry.file)):
        for request in (m.Resume, m.GetPreview, m.Delete, m.OpenReplay):
            await eve.refused(request(file), "no such save")
    await eve.refused(
        m.Start(TableSpec("capitals", (ME, BotSeat(f"{__file__}:Client")))), "only its own"
    )
    await eve.refused(m.Start(TableSpec("capitals", (ME, BotSeat("mcts")), map=__file__)), "map")


async def test_hints_and_loading_are_off_unless_allowed(server):
    _, ada, _ = await shared(server, hints=False, loading=False)
    await ada.refused(m.Hint(ada.last.revision), "hints are off")
    await ada.refused(m.Save(), "loading is off")
    await ada.ask(m.OpenReplay())
    await ada.refused(m.PlayOn(5), "still playing")


async def test_loading_at_a_shared_table_brings_fresh_dice(server):
    room, ada, bea = await shared(server)
    seed, state = room.match.table.seed, room.match.table.state.copy()
    await ada.ask(m.Save())
    await ada.ask(m.Submit(ada.last.revision, 0, ("end",)))
    quick = file_name(room.match.id, "quick")
    await bea.ask(m.Resume(quick))
    assert room.match.table.seed != seed and room.match.table.state.phase == state.phase


async def test_a_bot_holds_an_absent_seat_and_an_empty_table_leaves_memory(server):
    room, ada, bea = await shared(server, grace=0.05)
    await ada.connection.disconnect()
    await bea.until(lambda update: update.status.deciding or bea.state.over)
    assert bea.last.status.seats[0].presence == "held"
    await bea.connection.disconnect()
    assert not server.rooms
    await ada.ask(m.Resume(server.store.entries()[0].file))
    assert ada.last.status.seats[0].mine
    assert len(unpack_events(ada.game, ada.last.events)) == len(room.match.table.history.steps)


async def test_the_turn_clock_lets_a_bot_finish_the_turn(server):
    _, _, bea = await shared(server, clock=0.05)
    await bea.until(lambda update: bea.state.turn == 1 or bea.state.over)
    assert any("out of time" in note.text for update in bea.updates for note in update.notes)


async def test_a_private_table_is_found_only_by_its_code(server):
    ada, bea = Client(server, "ada"), Client(server, "bea")
    await ada.ask(m.Start(TableSpec("propaganda", (ME, OPEN, OPEN), private=True)))
    assert await bea.tables() == []
    await bea.refused(m.Join(ada.last.status.id), "no such table")
    await bea.ask(m.Join(ada.last.status.code.lower()))
    await bea.refused(m.Begin(), "opened the table")
    await ada.ask(m.Begin())
    assert [seat.bot for seat in bea.last.status.seats] == ["", "", "heuristic"]


async def test_limits_on_tables_saves_thinking_and_chat(server):
    ada, spec = Client(server, "ada"), TableSpec("propaganda", (ME, BotSeat("greedy")))
    await ada.refused(m.Start(TableSpec("capitals", (ME, BotSeat("mcts")), think=5)), "at most 1")
    await ada.ask(m.Start(spec))
    await ada.ask(m.Start(spec))
    await ada.refused(m.Start(spec), "2 unfinished games")
    await ada.ask(m.Save("one"))
    await ada.refused(m.Save("two"), "3 named or unfinished")
    for _ in range(5):
        await ada.ask(m.Chat("\x1b[2J" + "a" * 500))
    await ada.refused(m.Chat("more"), "too fast")
    await ada.until(lambda update: update.notes)
    assert all(n.text.isprintable() and len(n.text) <= m.MAX_CHAT for n in ada.last.notes)


async def test_a_table_that_waits_is_shared_and_outlives_its_opener(server):
    ada, bea = Client(server, "ada"), Client(server, "bea")
    await ada.ask(m.Start(TableSpec("propaganda", (OPEN, OPEN))))
    await ada.refused(m.Save(), "not begun")  # or a copy would foretell the dice
    await bea.ask(m.Join(ada.last.status.id))
    await ada.connection.disconnect()
    await bea.ask(m.Begin())
    await ada.ask(m.Resume(server.store.entries()[0].file, paused=True))
    await ada.refused(m.Reseat(0, BotSeat("random")), "seats are fixed")
    assert bea.last.status.begun and bea.last.status.seats[0].mine


async def test_a_shared_table_never_opens_paused_or_from_a_needless_previous_copy(server):
    room, ada, bea = await shared(server)
    await ada.ask(m.Submit(ada.last.revision, 0, ("end",)))
    for person in (ada, bea):
        await person.connection.disconnect()
    file = file_name(room.match.id, "auto")
    await ada.refused(m.Resume(file, previous=True), "only for a damaged save")
    await ada.ask(m.Resume(file, paused=True))
    assert not ada.last.status.paused


async def test_deleting_a_shared_table_gives_up_only_ones_own_seat(server):
    room, ada, bea = await shared(server, at_adas_turn(players=3))
    file, quick = (file_name(room.match.id, kind) for kind in ("auto", "quick"))
    await ada.ask(m.Save())
    await ada.refused(m.Delete(file), "leave it first")
    await ada.ask(m.Leave())
    await ada.ask(m.Delete(file))
    assert [save.entry.file for save in await ada.ask(m.ListSaves())] == [quick]
    await ada.ask(m.Resume(quick))
    assert ada.status.id != room.match.id
    assert [seat.bot for seat in ada.status.seats] == ["", "heuristic", "heuristic"]
    assert "ada resigns." in bea.notes and bea.status.seats[1].place.won
    assert room.match.terms.opener == "key-bea"


async def test_a_shared_save_opens_without_its_autosave_as_a_copy_on_fresh_dice(server):
    room, ada, bea = await shared(server)
    await ada.ask(m.Save())
    for person in (ada, bea):
        await person.connection.disconnect()
    server.store.delete(file_name(room.match.id, "auto"))
    await bea.ask(m.Resume(file_name(room.match.id, "quick")))
    assert server.rooms[bea.status.id].match.table.seed != room.match.table.seed


async def test_anothers_standing_orders_do_not_spoil_a_move(server):
    _, ada, bea = await shared(server)
    revision = ada.last.revision
    await bea.ask(m.SetOrders(1, {"defend": "all"}))
    await ada.ask(m.Submit(revision, 0, ("end",)))
    assert bea.last.status.seats[1].orders["defend"] == "all"


async def test_asking_twice_for_a_hint_gets_one_answer_twice(server):
    _, ada, _ = await shared(server)
    first, second = await asyncio.gather(*(ada.ask(m.Hint(ada.last.revision)) for _ in range(2)))
    assert first and first == second


async def test_a_hint_that_failed_is_tried_again(server, monkeypatch):
    async def fail(*job, **options):
        return Outcome(error="its process died")

    _, ada, _ = await shared(server)
    monkeypatch.setattr(server.pool, "run", fail)
    await ada.refused(m.Hint(ada.last.revision), "no hint: its process died")
    monkeypatch.undo()
    assert await ada.ask(m.Hint(ada.last.revision))


def test_one_household_is_one_address_in_ipv6_too():
    occupancy = Occupancy(Limits(per_address=1))
    occupancy.add("2001:db8::1", is_terminal=True)
    assert "too many" in occupancy.objection("2001:db8::2", is_terminal=False)
    assert not occupancy.objection("2001:db8:0:1::1", is_terminal=True)


@pytest.mark.parametrize(
    ("given", "terminals", "in_all"),
    [({}, 100, 500), ({"connections": "200"}, 200, 200), ({"terminals": "5"}, 5, 500)],
)
def test_browsers_have_room_when_terminals_have_none(given, terminals, in_all):
    occupancy, count = Occupancy(Limits.read(given)), 0
    for is_terminal, most in ((True, terminals), (False, in_all)):
        while not occupancy.objection(address := f"10.0.{count // 250}.{count % 250}", is_terminal):
            occupancy.add(address, is_terminal)
            count += 1
        assert count == most


async def test_two_who_ask_for_a_rematch_at_once_meet_at_one_table(server):
    room, ada, bea = await shared(server)
    advance(room.match.table)
    await asyncio.gather(ada.ask(m.Rematch()), bea.ask(m.Rematch()))
    assert ada.last.status.id == bea.last.status.id != room.match.id


async def test_a_broken_map_is_named_without_its_path(server, home):
    (home / "maps").mkdir(parents=True)
    (home / "maps" / "bad.map").write_text("[Map]")
    await Client(server, "ada").refused(m.GetMap("bad"), r"^bad\.map")


async def test_what_a_client_is_told_it_may_do_is_what_the_server_allows(server):
    room, ada, bea = await shared(server, hints=False)
    eve = Client(server, "eve")
    await eve.ask(m.Join(room.match.id, watch=True))
    requests = {
        Right.SAVE: m.Save(),
        Right.SET_PACE: m.SetPace("instant"),
        Right.PAUSE: m.Pause(False),
        Right.RESEAT: m.Reseat(0, ME),
        Right.BEGIN: m.Begin(),
        Right.CHAT: m.Chat("hello"),
        Right.REMATCH: m.Rematch(),
        Right.REPLAY: m.OpenReplay(),
    }
    allowed = []
    for client in (ada, bea, eve):
        refusals = client.last.status.permissions.refusals
        allowed.append(requests.keys() - refusals.keys())
        for right, request in requests.items():
            await (
                client.refused(request, refusals[right])
                if right in refusals
                else client.ask(request)
            )
    assert allowed[2] == {Right.CHAT, Right.REPLAY}
    assert allowed[0] - {Right.SET_PACE} == allowed[1] == allowed[2] | {Right.SAVE, Right.PAUSE}


async def test_a_host_takes_no_seed_position_map_data_or_new_seats(server):
    room, ada, _ = await shared(server)
    game, seats = room.match.table.game, (ME, BotSeat("greedy"))
    position = game.format_position(room.match.table.state)
    for chosen in ({"seed": 1}, {"position": position}, {"map": game.board.data}):
        await ada.refused(m.Start(TableSpec("capitals", seats, **chosen)), "a host")
    await ada.refused(m.Resume(file_name(room.match.id, "auto"), seats=(ME, ME)), "a host")


async def test_a_lesson_is_a_table_that_is_neither_listed_nor_saved(server):
    ada, lesson = Client(server, "ada"), LESSON
    await ada.refused(m.StartLesson(replace(lesson, stages=lesson.stages[:3])), "stops before")
    await ada.ask(m.StartLesson(lesson))
    await ada.ask(m.Submit(ada.last.revision, 0, ("place Brazil",)))
    assert (ada.last.status.activity.stage, ada.state.dice, ada.last.status.deciding) == (
        2,
        (4, 5),
        True,
    )
    await ada.refused(m.Save(), "keeps to its script")
    assert await ada.tables() == []
    await ada.ask(m.Leave())
    assert server.store.entries() == []


@contextlib.asynccontextmanager
async def resumed_locally(home, path):
    """The id of the game that a program of its own plays on in."""
    server, updates = server_at(home), []
    connection = Dispatcher(server, Visit(local_player(home / "settings.json")[0], updates.append))
    try:
        await connection.answer(m.Resume(str(path), paused=True))
        yield updates[0].status.id
    finally:
        server.close()


async def test_a_second_program_plays_on_in_a_copy(home):
    path = store_match(home, match := some_match())
    async with resumed_locally(home, path) as first, resumed_locally(home, path) as second:
        assert first == match.id != second
    async with resumed_locally(home, path) as third:
        assert third == match.id


async def test_an_earlier_save_never_overwrites_later_play(home):
    quick = store_match(home, match := some_match(), "quick")
    store_match(home, match)
    async with resumed_locally(home, quick) as same:
        assert same == match.id
    advance(match.table, rounds=match.table.state.round)
    later = store_match(home, match).read_bytes()
    async with resumed_locally(home, quick) as copy:
        assert copy != match.id
    assert (home / "saves" / file_name(match.id, "auto")).read_bytes() == later


async def test_a_player_who_clears_their_name_goes_by_their_login(server):
    ada, eve = Client(server, "ada"), Client(server, "eve")
    await ada.ask(m.Start(TableSpec("propaganda", (ME, OPEN))))
    await eve.ask(m.PutSettings(Settings(name="")))
    await eve.ask(m.Join(ada.last.status.id))
    assert ada.last.status.seats[1].name == "eve"
