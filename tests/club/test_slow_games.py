"""Turns over days, on a clock that is put forward."""

import asyncio

import pytest

from tests.support.clients import Client, at_beas_defence, seated, shared
from tests.support.clocks import DAY, HOUR
from tests.support.games import some_match, store_match
from tests.support.waiting import eventually
from whomp.saves.files import read_save
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.permissions import Right

RATED = {"hints": False, "loading": False, "rated": True}


def on_disk(host, match):
    return read_save(host.server.store.autosave_of(match.id))[0]


async def at_rest(host, match, condition=lambda saved: True):
    """The save, once the server has nothing more to do with it."""

    def rests():
        saved = on_disk(host, match)
        is_due = saved.due is not None and saved.due <= host.clock.now()
        return not host.server.rooms and not is_due and condition(saved) and saved

    return await eventually(rests)


async def resting(host, days=1, match=None):
    """Ada, Bea and a bot, at Ada's turn, with nobody there."""
    match = match or some_match(players=3, rules={"target": "200"})
    store_match(host.home, seated(match, "ada", "bea", days=days, **RATED))
    await host.restart()
    return await at_rest(host, match)


async def sitting(host, name, match):
    client = Client(host.server, name)
    await client.ask(m.Join(match.id))
    return client


async def test_looking_in_plays_nobodys_seat(host):
    match = await resting(host)
    bea = await sitting(host, "bea", match)
    host.forward(12 * HOUR)
    await bea.ask(m.Chat("any time now"))
    await bea.leave()
    assert (await at_rest(host, match)).table.history.steps == match.table.history.steps


async def test_bots_move_and_the_next_person_is_told_with_nobody_there(host):
    match = await resting(host)
    for name in ("ada", "bea", "ada"):
        client = await sitting(host, name, match)
        assert [turn.table for turn in await client.turns()] == [match.id]
        await client.finish_turn()
        await client.leave()
        saved = await at_rest(host, match)
    assert saved.awaited == "key-bea" and host.told("turn") == ["ada", "bea", "ada", "bea"]
    assert not any(seat.stand_in_rounds for seat in saved.seats)


async def test_a_move_is_on_disk_before_anyone_sees_it(host):
    match = await resting(host)
    ada, ahead = await sitting(host, "ada", match), []
    receive = ada.visit.push

    def check(update):
        ahead.append(
            on_disk(host, match).table.state != host.server.rooms[match.id].match.table.state
        )
        receive(update)

    ada.visit.push = check
    await ada.finish_turn()
    assert ahead and not any(ahead)


@pytest.mark.parametrize("days", [1, 3])
async def test_a_reminder_and_then_a_missed_deadline_hand_one_turn_to_a_bot(host, days):
    match = await resting(host, days)
    host.forward(0.8 * days * DAY)
    await eventually(lambda: host.told("deadline") == ["ada"])
    assert (await at_rest(host, match)).awaited == "key-ada"
    host.forward(0.2 * days * DAY + 1)
    saved = await at_rest(host, match, lambda saved: saved.awaited == "key-bea")
    ada = saved.seats[0]
    assert (ada.owner, ada.missed, ada.stand_in_rounds) == (
        "key-ada",
        1,
        (match.table.state.round,),
    )
    assert saved.time.deadline - host.clock.now() == pytest.approx(days * DAY, abs=60)


async def test_time_that_the_server_was_down_is_given_back(host):
    match = await resting(host)
    host.forward(10 * HOUR)
    await host.restart(down_for=5 * DAY)
    (turn,) = await Client(host.server, "ada").turns()
    assert turn.deadline - host.clock.unix() == pytest.approx(14 * HOUR, abs=60)
    host.forward(14 * HOUR + 60)
    await at_rest(host, match, lambda saved: saved.awaited == "key-bea")


async def test_three_missed_in_a_row_cost_the_seat_and_the_game(host):
    match = await resting(host)
    for plays in (False, False, True, False, False, False):
        assert host.club.results.ids() == set()
        if plays:
            await (ada := await sitting(host, "ada", match)).finish_turn()
            await ada.leave()
        else:
            host.forward(DAY + 1)
        saved = await at_rest(host, match, lambda s: s.awaited == "key-bea" or s.has_result)
        if saved.has_result:
            break
        await (bea := await sitting(host, "bea", match)).finish_turn()
        await bea.leave()
        await at_rest(host, match)
    assert saved.seats[0].quitter == "key-ada" and not plays
    placings = host.club.results.get(match.id).placings
    assert [(each.name, each.won, each.quit) for each in placings] == [
        ("bea", True, False),
        ("Normal", False, False),
        ("ada", False, True),
    ]


async def test_a_game_that_everyone_forgets_comes_to_an_end(host):
    match = await resting(host)
    for _ in range(6):
        host.forward(DAY + 1)
        saved = await at_rest(host, match)
    assert saved.table.state.over and saved.due is None and host.club.results.ids() == {match.id}


async def test_an_absent_defender_holds_up_no_turn(host):
    match = at_beas_defence()
    for seat in match.seats:
        seat.orders = {"defend": "ask", "casualties": "ask", "roll": "end"}
    await resting(host, match=match)
    ada = await sitting(host, "ada", match)
    await ada.finish_turn()
    steps = on_disk(host, match).table.history.steps[len(match.table.history.steps) :]
    assert any(step.actor == 1 and step.move.startswith("defend") for step in steps)
    assert on_disk(host, match).seats[1].orders["defend"] == "ask"


async def test_with_no_limit_only_a_long_silence_lets_a_rival_start_a_clock(host):
    match = await resting(host, days=0)
    assert match.due is None
    bea = await sitting(host, "bea", match)
    await bea.refused(m.StartClock(), "after 3 days without a move")
    host.forward(3 * DAY + 1)
    await bea.until(lambda _: bea.may(Right.START_CLOCK))
    await bea.ask(m.StartClock())
    await bea.leave()
    await eventually(lambda: host.told("deadline") == ["ada"])
    host.forward(DAY + 1)
    await at_rest(host, match, lambda saved: saved.awaited == "key-bea")


async def test_a_pause_takes_everyone_stops_the_deadline_and_ends_with_a_whole_turn(host):
    match = await resting(host)
    host.forward(15 * HOUR)
    for name, paused in (("bea", False), ("ada", True)):
        client = await sitting(host, name, match)
        await client.ask(m.Pause(True))
        assert client.status.paused is paused
        await client.leave()
    await host.restart()
    host.forward(30 * DAY)
    ada = await sitting(host, "ada", match)
    assert await ada.turns() == []
    await ada.refused(m.Submit(ada.last.revision, 0, ("end",)), "paused")
    await (await sitting(host, "bea", match)).ask(m.Pause(False))
    await ada.until(lambda update: update.status.deciding)
    assert ada.status.seconds_left == pytest.approx(DAY, abs=60)


async def test_chat_and_a_live_turn_clock_outlast_a_restart(host):
    room, ada, bea = await shared(host.server, clock=300)
    await bea.ask(m.Chat("back soon"))
    host.forward(100)
    await host.restart(down_for=DAY)
    ada = await sitting(host, "ada", room.match)
    (said,) = [note for note in ada.updates[0].notes if note.speaker]
    assert (said.speaker, said.seat, said.text) == ("bea", 1, "back soon")
    assert ada.status.seconds_left == pytest.approx(200, abs=30)


async def test_a_damaged_game_that_falls_due_holds_up_no_other(host, caplog):
    damaged, whole = await resting(host), await resting(host)
    for path in host.server.store.folder.glob(f"{damaged.id}-*"):
        path.write_bytes(b"")
    host.forward(DAY + 1)
    await at_rest(host, whole, lambda saved: saved.awaited == "key-bea")
    await asyncio.sleep(0.1)
    assert caplog.text.count(f"the game {damaged.id} cannot go on") == 1
