"""Players who stall or drop out: clocks, stand-ins, and handing a seat to a bot."""

import pytest

from tests.club.tables import RATED, long_game, placings
from tests.support.clients import Client, at_beas_defence, shared
from tests.support.clocks import DAY
from tests.support.games import some_match
from tests.support.screens import presenter_of
from tests.support.waiting import eventually
from whomp.saves.files import read_save
from whomp.tui.client.games.log import Log
from whomp.tui.client.games.news import News
from whomp.tui.client.lines import text_of
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.permissions import Right


async def test_a_clock_needs_a_silence_and_any_move_answers_it(host):
    _, ada, bea = await shared(host.server, **RATED)
    await bea.refused(m.StartClock(), "after 2 minutes without a move")
    host.forward(121)
    await bea.until(lambda _: bea.may(Right.START_CLOCK))
    await ada.refused(m.StartClock(), "another person's turn")
    await bea.ask(m.StartClock())
    assert ada.status.seconds_left == pytest.approx(120, abs=30)
    await ada.move()
    await ada.until(lambda update: update.status.seconds_left is None or not update.status.deciding)
    assert not bea.may(Right.START_CLOCK) and not bea.may(Right.HAND_OVER)


async def test_a_seat_can_be_handed_over_only_after_three_missed_turns(host):
    room, ada, bea = await shared(host.server, long_game(), **RATED)
    for missed in range(3):
        await bea.refused(m.HandOver(0), "three missed turns")
        host.forward(121)
        await bea.until(lambda _: bea.may(Right.START_CLOCK))
        await bea.ask(m.StartClock())
        host.forward(200)
        await bea.until(lambda update: update.status.deciding)
        if missed < 2:
            await bea.finish_turn()
    await ada.refused(m.HandOver(1), "three missed turns")
    await bea.refused(m.HandOver(1), "three missed turns")
    await bea.ask(m.HandOver(0))
    assert [name for name, *_ in await placings(host, room.match)] == ["bea", "ada"]


async def test_in_a_rated_live_game_looking_in_starts_no_bot_and_a_clock_gives_a_day(host):
    room, ada, bea = await shared(host.server, long_game(), clock=30, **RATED)
    for client in (ada, bea):
        await client.leave()
    await (bea := Client(host.server, "bea")).ask(m.Join(room.match.id))
    steps = len(room.match.table.history.steps)
    host.forward(3600)
    await bea.until(lambda _: bea.may(Right.START_CLOCK))
    assert len(host.server.rooms[room.match.id].match.table.history.steps) == steps
    await bea.ask(m.StartClock())
    assert bea.status.seconds_left == pytest.approx(DAY, abs=60)
    host.forward(DAY + 1)
    await bea.until(lambda update: update.status.deciding)


async def test_a_silent_defenders_standing_orders_answer_in_half_a_minute(host):
    room, ada, _ = await shared(host.server, at_beas_defence())
    assert ada.status.seconds_left == pytest.approx(30, abs=10)
    host.forward(31)
    await ada.until(lambda _: "bea does not answer: standing orders do." in ada.notes)
    await ada.finish_turn()
    assert room.match.seats[1].missed == 0


async def test_the_recap_has_all_of_a_stand_ins_turns_marked_as_the_bots(host):
    room, ada, bea = await shared(host.server, long_game(), grace=5)
    left_at = len(room.match.table.history.steps)
    await ada.leave()
    host.forward(6)
    for _ in range(2):
        await bea.until(lambda update: update.status.deciding)
        await bea.finish_turn() if bea.state.round == 3 else None
    await (ada := Client(host.server, "ada")).ask(m.Join(room.match.id))
    await bea.finish_turn()
    presenter = presenter_of(room.match)
    news, log = News(presenter), Log(presenter)
    assert news.steps.start < left_at
    recap = " ".join(map(text_of, news.digest_panel(200, 30).lines))
    assert "ada (bot) " in recap and "ada" not in recap.replace("ada (bot)", "")
    headings = [text_of(log.turn(n)[0]) for n in range(log.turns + 1)]
    own = [heading for heading in headings if "ada" in heading][-4:]
    assert own == ["Round 2 · ada", "Round 3 · ada (bot)", "Round 4 · ada (bot)", "Round 5 · ada"]


async def test_only_a_players_last_connection_to_go_has_left(host):
    room, ada, bea = await shared(host.server)
    await (again := Client(host.server, "ada")).ask(m.Join(room.match.id))
    await again.leave()
    assert not any(note.startswith("ada") for note in bea.notes)
    await ada.leave()
    assert bea.notes[-1] == "ada has left."


async def test_a_dropped_link_loses_no_seat_for_ten_minutes_however_fast_the_rival_plays(host):
    room, ada, bea = await shared(host.server, long_game(), grace=15, **RATED)
    await ada.leave()
    host.forward(16)
    for _ in range(2):
        for paused in (True, False):
            await bea.ask(m.Pause(paused))
    await bea.until(lambda update: update.status.deciding)
    assert room.match.seats[0].missed == 1
    for _ in range(3):
        await bea.finish_turn()
        await bea.until(lambda update: update.status.deciding)
    await bea.refused(m.HandOver(0), "ten minutes")
    host.forward(600)
    await bea.ask(m.HandOver(0))


async def test_no_bot_plays_for_someone_who_has_not_seen_a_rematch_start(host):
    _, ada, bea = await shared(host.server)
    await ada.ask(m.Resign())
    await ada.ask(m.Rematch())
    await bea.ask(m.Join(ada.status.id, watch=True))
    await ada.leave()
    host.forward(100)
    await bea.ask(m.Join(bea.status.id))
    while bea.status.deciding:
        await bea.move()
    host.forward(121)
    await bea.until(lambda _: bea.may(Right.START_CLOCK))
    assert bea.status.seats[0].presence == "away"
    await eventually(lambda: host.told("turn") == ["ada"])


async def test_a_days_clock_at_a_resting_live_table_reminds_once_and_costs_one_turn(host):
    room, ada, bea = await shared(host.server, long_game(), **RATED)
    for client in (bea, ada):
        await client.leave()
    await (bea := Client(host.server, "bea")).ask(m.Join(room.match.id))
    host.forward(121)
    await bea.ask(m.StartClock())
    await bea.leave()
    host.forward(0.8 * DAY)
    await eventually(lambda: host.told("deadline") == ["ada", "ada"])
    host.forward(0.2 * DAY)
    path = host.server.store.autosave_of(room.match.id)
    await eventually(lambda: read_save(path)[0].due is None and not host.server.rooms)
    await (bea := Client(host.server, "bea")).ask(m.Join(room.match.id))
    await bea.until(lambda update: update.status.deciding)
    await bea.finish_turn()
    host.forward(121)
    await bea.until(lambda _: bea.may(Right.START_CLOCK))
    assert bea.status.seats[0].stand_in_rounds == (3,)


async def test_a_move_after_an_undo_counts_once_it_cannot_be_undone(host):
    match = some_match(until=lambda s: (s.round, s.turn, s.phase) == (3, 0, "move"))
    room, ada, bea = await shared(host.server, match)
    await ada.move()
    host.forward(121)
    await bea.ask(m.StartClock())
    await ada.ask(m.Undo(ada.last.revision, 0))
    await ada.move()
    assert room.match.time.deadline is not None
    room, ada, bea = await shared(host.server, at_beas_defence())
    room.match.time.steps += 5  # as after five moves and their undoing
    host.forward(20)
    await bea.move()
    assert room.match.time.moved == pytest.approx(host.clock.now(), abs=10)
