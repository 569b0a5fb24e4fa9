"""Resigning, stalling, invitations and rematches, and the results that follow."""

import asyncio

import pytest

from tests.support.clients import Client, at_adas_turn, at_beas_defence, seated, shared
from tests.support.clocks import DAY
from tests.support.games import advance, some_match, store_match
from tests.support.screens import presenter_of, running
from tests.support.waiting import eventually
from whomp.core import Table, new_game
from whomp.core.registry import GAMES
from whomp.saves.codec import Encoder, decode
from whomp.saves.entry import file_name
from whomp.saves.files import read_save
from whomp.saves.match import Terms, TurnTime
from whomp.tui.client.games.ending import Ending
from whomp.tui.client.games.log import Log
from whomp.tui.client.games.news import News
from whomp.tui.client.lines import text_of
from whomp.tui.protocol import club, solo
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.tables import OpenSeat, Person, TableSpec

RATED = {"hints": False, "loading": False, "rated": True}


def long_game(players=2):
    return some_match(players=players, rules={"target": "200"})


def table_for(others=1, **terms):
    terms = Terms(**{"hints": False, "loading": False} | terms)
    return TableSpec("propaganda", (Person("Bea"), *[OpenSeat()] * others), terms=terms)


async def placings(host, match):
    result = await eventually(lambda: host.club.results.get(match.id))
    return [(each.name, each.place, each.rating_change) for each in result.placings]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_can_be_resigned_at_every_kind_of_decision(name):
    table, seen = Table(new_game(name, 2, preset="balanced"), 3), set()
    while not table.state.over and table.state.round < 12:
        if (phase := table.state.phase) not in seen:
            seen.add(phase)
            match = decode(Encoder(some_match(name, until=lambda _: True)).encode("auto"))[0]
            match.table = table.branch(len(table.history.steps))
            match.table.end_by_resignation([1])
            saved = decode(Encoder(match).encode("auto"))[0]
            assert saved.table.position(10**6)[1].winners == (1,)
            ending = Ending(presenter_of(saved))
            assert "by resignation" in text_of(ending.banner().text)
            assert ending.chart(76, 1) and ending.facts(76, 2)
        steps = len(table.history.steps)
        advance(table, until=lambda _, steps=steps: len(table.history.steps) > steps)
    assert {"place", "move"} < seen and (name != "capitals" or {"defend", "fight"} < seen)


async def test_resigning_a_duel_ends_it_and_moves_both_ratings(host):
    room, ada, bea = await shared(host.server, **RATED)
    await bea.ask(m.Resign())
    assert ada.state.winners == (0,) and bea.may(Right.REMATCH) and not bea.may(Right.RESIGN)
    assert await placings(host, room.match) == [("ada", 1, "1579 (+79)"), ("bea", 2, "1421 (-79)")]
    await bea.until(lambda _: "Ratings: ada 1579 (+79), bea 1421 (-79)." in bea.notes)
    assert sorted(host.told("result")) == ["ada", "bea"]


@pytest.mark.parametrize("allowed", [{"hints": True}, {"loading": True}, {}])
async def test_hints_or_loading_make_a_game_unrated_whatever_a_client_claims(host, allowed):
    ada, bea = Client(host.server, "ada"), Client(host.server, "bea")
    await ada.ask(m.Start(table_for(days=1, rated=bool(allowed), **allowed)))
    await bea.ask(m.Join(ada.status.id))
    await bea.ask(m.Resign())
    (result,) = await ada.ask(solo.ListResults("ada"))
    assert result.rated == (not allowed) == bool(await ada.ask(club.GetLeaderboard()))


async def test_those_who_quit_come_last_even_if_their_bots_win(host):
    match = seated(long_game(4), "ada", "bea", "cy", "di")
    room, ada, bea = await shared(host.server, match, **RATED)
    for client in (ada, bea):
        await client.ask(m.Resign())
    assert host.club.results.ids() == set() and not ada.state.over
    room.match.table.end_by_resignation([0])
    room.after_move()
    ranked = [(name, place) for name, place, _ in await placings(host, match)]
    assert ranked == [("cy", 1), ("di", 1), ("bea", 3), ("ada", 4)]
    assert not any(each.won for each in host.club.results.get(match.id).placings)


async def test_a_result_that_only_the_save_holds_is_counted_at_the_next_start_and_once(host):
    match = seated(some_match(until=lambda _: False), "ada", "bea", **RATED)
    store_match(host.home, match)
    for _ in range(3):
        await host.restart()
        await placings(host, match)
        await (ada := Client(host.server, "ada")).ask(m.Join(match.id))
        await ada.ask(m.Chat("well played"))
        await ada.leave()
    rows = await Client(host.server, "eve").ask(club.GetLeaderboard())
    assert [(round(row.rating), row.played) for row in rows] == [(1579, 1), (1421, 1)]


async def test_the_archive_keeps_public_games_that_their_players_delete_and_hides_private_ones(
    host,
):
    ids = {}
    for code in ("", "SECRET"):
        room, ada, bea = await shared(host.server, code=code, **RATED)
        await ada.ask(m.Resign())
        for client in (ada, bea):
            await client.ask(m.Leave())
            await client.ask(m.Delete(file_name(room.match.id, "auto")))
            assert await client.ask(m.ListSaves()) == []
        ids[code] = room.match.id
    eve = Client(host.server, "eve")
    for request in (solo.ListResults(None), solo.ListResults("ADA")):
        assert [result.id for result in await eve.ask(request)] == [ids[""]]
    await eve.ask(m.OpenReplay(result=ids[""]))
    await eve.refused(m.OpenReplay(result=ids["SECRET"]), "no such game")
    await ada.ask(m.OpenReplay(result=ids["SECRET"]))
    (rivalry,) = (await eve.ask(solo.GetProfile("bea"))).rivalries
    assert (rivalry.name, rivalry.ahead, rivalry.behind) == ("ada", 2, 0)


async def test_finished_games_do_not_use_up_a_players_saves(host):
    await host.restart(saves=1)
    _, ada, _ = await shared(host.server)
    await ada.refused(m.Start(table_for()), "1 saves")
    await ada.ask(m.Resign())
    await ada.ask(m.Start(table_for()))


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


async def test_a_rematch_is_an_offer_that_starts_when_all_accept(host):
    room, ada, bea = await shared(host.server, **RATED)
    await ada.ask(m.Resign())
    await ada.ask(m.Rematch())
    assert not ada.status.begun and ada.status.seats[1].invited == "bea"
    await ada.refused(m.Begin(), "everyone has answered")
    await (eve := Client(host.server, "eve")).ask(m.Join(ada.status.id))
    assert not any(seat.mine for seat in eve.status.seats)
    await bea.until(lambda update: update.status.rematch_offered)
    assert host.told("invitation") == ["bea"]
    await bea.ask(m.Rematch())
    assert bea.status.id == ada.status.id != room.match.id and bea.status.begun and bea.status.rated


async def test_an_invitation_keeps_a_seat_at_a_private_table_until_it_is_answered(host):
    ada, bea, cy = (Client(host.server, name) for name in ("ada", "bea", "cy"))
    spec = TableSpec(
        "capitals", (Person(), OpenSeat(), OpenSeat()), private=True, terms=Terms(days=3)
    )
    await ada.ask(m.Start(spec, invite="BEA"))
    await ada.refused(m.Invite("nobody"), "nobody here is called")
    await ada.refused(m.Invite("ada"), "at this table already")
    await ada.ask(m.Invite("cy"))
    await ada.leave()
    await host.restart()
    bea, cy = Client(host.server, "bea"), Client(host.server, "cy")
    (table,) = (await bea.ask(club.GetAgenda())).invitations
    await cy.ask(club.Decline(table.id))
    await cy.refused(m.Join(table.id), "no such table")
    await bea.ask(m.Join(table.id))
    await bea.refused(m.Begin(), "opened the table")
    await bea.ask(m.Invite("cy"))
    await bea.ask(m.Leave())
    await cy.ask(m.Join(table.id))
    assert cy.status.begun and [seat.name for seat in cy.status.seats] == ["ada", "bea", "cy"]


async def test_a_table_waits_for_players_with_nobody_at_it_until_its_opener_closes_it(host):
    ada, bea = Client(host.server, "ada"), Client(host.server, "bea")
    await ada.ask(m.Start(table_for(others=2)))
    await ada.ask(m.Leave())
    (table,) = await bea.tables()
    assert (table.players, table.open_seats, table.rated) == (("ada",), 2, True)  # not as "Bea"
    await bea.ask(m.Join(table.id, watch=True))
    assert (await ada.tables())[0].watchers == 1
    await bea.ask(m.Leave())
    await ada.ask(m.Join(table.id))
    await ada.ask(m.Resign(begun=False))
    assert await bea.tables() == [] and host.server.store.entries() == []


async def test_someone_muted_is_not_heard_anywhere_and_cannot_invite(host):
    room, ada, bea = await shared(host.server, at_adas_turn())
    await ada.ask(club.Mute("bea", True))
    await bea.ask(m.Chat("boo"))
    await bea.ask(club.SayInLobby("boo"))
    await bea.ask(m.Start(table_for(), invite="ada"))
    await asyncio.sleep(0.5)
    await host.restart()
    await (again := Client(host.server, "ada")).ask(m.Join(room.match.id))
    assert "boo" not in ada.notes + again.notes and host.told("invitation") == []
    assert (await again.ask(club.GetLobby())).chat == []
    assert (await again.ask(club.GetAgenda())).invitations == []
    await again.ask(club.Mute("bea", False))
    assert [line.text for line in (await again.ask(club.GetLobby())).chat] == ["boo"]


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


@pytest.mark.parametrize("rematch", [False, True])
async def test_no_bot_plays_for_someone_who_has_not_seen_the_game_start(host, rematch):
    _, ada, bea = await shared(host.server)
    await ada.ask(m.Resign())
    await ada.ask(m.Rematch() if rematch else m.Start(table_for()))
    await bea.ask(m.Join(ada.status.id, watch=rematch))
    await ada.leave()
    host.forward(100)
    await bea.ask(m.Join(bea.status.id) if rematch else m.Begin())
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


async def test_a_copy_of_a_decided_game_has_no_result(host):
    room, ada, bea = await shared(host.server, long_game(3), **RATED)
    await bea.ask(m.Resign())
    await bea.leave()
    await ada.ask(m.Save())
    await ada.finish_turn()
    await ada.ask(m.Leave())
    await ada.ask(m.Resume(file_name(room.match.id, "quick")))
    await ada.finish_turn()
    await host.restart()
    await asyncio.sleep(0.2)
    assert ada.status.id != room.match.id and host.club.results.ids() == {room.match.id}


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


async def test_deleting_a_game_whose_other_person_is_out_and_gone_still_counts_it(host):
    match = seated(long_game(3), "ada", "bea", **RATED)
    match.unlisted_by = ("key-bea",)
    file = store_match(host.home, match).name
    await Client(host.server, "ada").ask(m.Delete(file))
    assert [name for name, *_ in await placings(host, match)] == ["bea", "ada"]


async def test_giving_up_a_seat_just_too_late_is_no_resignation(host):
    ada, bea = Client(host.server, "ada"), Client(host.server, "bea")
    await ada.ask(m.Start(table_for(days=1)))
    await bea.ask(m.Join(ada.status.id))
    await ada.refused(m.Resign(begun=False), "just begun")


async def test_a_vote_to_pause_lasts_until_the_voters_next_turn(host):
    _, ada, bea = await shared(host.server, long_game())
    await ada.ask(m.Pause(True))
    await ada.finish_turn()
    assert bea.status.seats[0].wants_pause
    await bea.finish_turn()
    await bea.ask(m.Pause(True))
    assert not bea.status.paused


async def test_a_new_name_reaches_the_tables_that_the_old_one_sat_at(host):
    ada = Client(host.server, "ada")
    await ada.ask(club.SetName("cy"))
    await ada.ask(m.Start(table_for(days=1)))
    await ada.ask(m.Leave())
    await ada.ask(club.SetName("ada"))
    await (cy := Client(host.server, "cy")).ask(m.Join(ada.status.id))
    assert [seat.name for seat in cy.status.seats] == ["ada", "cy"]


async def test_a_hosts_slow_game_opened_locally_has_no_deadline_or_result(home):
    match = seated(long_game(), "ada", "bea", days=1, **RATED)
    match.time = TurnTime(3, 0, len(match.table.history.steps), deadline=1, reminder=1)
    async with running(home, match) as player:
        await player.decision()
        assert player.scene.status.seconds_left is None and match.seats[0].missed == 0
    assert not list(home.glob("club*"))
