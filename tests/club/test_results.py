"""Resigning, and the results, ratings and archive that follow a game."""

import re

import pytest

from tests.club.tables import RATED, long_game, placings, table_for
from tests.support.clients import Client, first_turns, seated, shared
from tests.support.games import advance, some_match, store_match
from tests.support.screens import presenter_of, running, visiting
from whomp.core import Table, new_game
from whomp.core.registry import GAMES
from whomp.saves.codec import Encoder, decode
from whomp.saves.entry import file_name
from whomp.saves.match import TurnTime
from whomp.tui.client.games.ending import Ending
from whomp.tui.client.lines import text_of
from whomp.tui.client.terminal.charts import ending_chart
from whomp.tui.client.terminal.figures import ending_facts
from whomp.tui.protocol import club, solo
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.permissions import Right


@pytest.mark.parametrize("name", GAMES)
def test_a_game_can_be_resigned_at_every_kind_of_decision(name):
    table, seen = Table(new_game(name, 2, preset="balanced"), 3), set()
    while not table.state.over and table.state.round < 12:
        if (phase := table.state.phase) not in seen:
            seen.add(phase)
            match = decode(Encoder(some_match(name, until=lambda _: True)).encode("auto"))[0]
            match.table = table.branch(len(table.history.steps))
            match.table.end_early([1])
            saved = decode(Encoder(match).encode("auto"))[0]
            assert saved.table.position(10**6)[1].winners == (1,)
            ending = Ending(presenter_of(saved))
            assert "by resignation" in text_of(ending.banner().text)
            assert ending_chart(ending, 76, 1) and ending_facts(ending, 76, 2)
        steps = len(table.history.steps)
        advance(table, until=lambda _, steps=steps: len(table.history.steps) > steps)
    assert {"place", "move"} < seen and (name != "capitals" or {"defend", "fight"} < seen)


async def test_resigning_a_duel_ends_it_and_moves_both_ratings(host):
    room, ada, bea = await shared(host.server, **RATED)
    await bea.ask(m.Resign())
    assert ada.state.winners == (0,) and bea.may(Right.REMATCH) and not bea.may(Right.RESIGN)
    assert await placings(host, room.match) == [("ada", 1, "1579 (+79)"), ("bea", 2, "1421 (-79)")]
    await bea.until(lambda _: bea.status.result_notes)
    assert bea.status.result_notes == ("Ratings: ada 1579 (+79), bea 1421 (-79).",)
    assert sorted(host.told("result")) == ["ada", "bea"]
    assert host.last_told("bea") == "You lost Capitals to ada. Your rating: 1421 (-79)."


async def test_equal_ratings_share_a_place_on_the_leaderboard(host):
    for names in (("ada", "bea"), ("cy", "di")):
        winner, loser = (Client(host.server, name) for name in names)
        await winner.ask(m.Start(table_for(days=1)))
        await loser.ask(m.Join(winner.status.id))
        await first_turns(winner, loser)
        await loser.ask(m.Resign())
    async with visiting(host.server, "eve") as eve:
        await eve.sees("Leaderboard")
        await eve.press("b")
        places = re.findall(r"(\d) +(\w+) +\d+\?", await eve.sees("1421?"))
    assert places == [("1", "ada"), ("1", "cy"), ("3", "bea"), ("3", "di")]


@pytest.mark.parametrize("allowed", [{"hints": True}, {"loading": True}, {}])
async def test_hints_or_loading_make_a_game_unrated_whatever_a_client_claims(host, allowed):
    ada, bea = Client(host.server, "ada"), Client(host.server, "bea")
    await ada.ask(m.Start(table_for(days=1, rated=bool(allowed), **allowed)))
    await bea.ask(m.Join(ada.status.id))
    await first_turns(ada, bea)
    await bea.ask(m.Resign())
    (result,) = await ada.ask(solo.ListResults("ada"))
    assert result.rated == (not allowed) == bool(await ada.ask(club.GetLeaderboard()))


async def test_those_who_quit_come_last_even_if_their_bots_win(host):
    match = seated(long_game(4), "ada", "bea", "cy", "di")
    room, ada, bea = await shared(host.server, match, **RATED)
    for client in (ada, bea):
        await client.ask(m.Resign())
    assert host.club.results.ids() == set() and not ada.state.over
    room.match.table.end_early([0])
    room.after_move()
    ranked = [(name, place) for name, place, _ in await placings(host, match)]
    assert {name for name, _ in ranked[:2]} == {"cy", "di"} and ranked[2:] == [
        ("bea", 3),
        ("ada", 4),
    ]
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
    assert (rivalry.name, rivalry.ahead, rivalry.behind) == ("ada", 1, 0)


async def test_finished_games_do_not_use_up_a_players_saves(host):
    await host.restart(saves=1)
    _, ada, _ = await shared(host.server)
    await ada.refused(m.Start(table_for()), "1 named or unfinished")
    await ada.ask(m.Resign())
    await ada.ask(m.Start(table_for()))


async def test_deleting_a_game_whose_other_person_is_out_and_gone_still_counts_it(host):
    match = seated(long_game(3), "ada", "bea", **RATED)
    match.unlisted_by = ("key-bea",)
    file = store_match(host.home, match).name
    await Client(host.server, "ada").ask(m.Delete(file))
    assert [name for name, *_ in await placings(host, match)] == ["bea", "Normal", "ada"]


async def test_giving_up_a_seat_just_too_late_is_no_resignation(host):
    ada, bea = Client(host.server, "ada"), Client(host.server, "bea")
    await ada.ask(m.Start(table_for(days=1)))
    await bea.ask(m.Join(ada.status.id))
    await ada.refused(m.Resign("leave-seat"), "moved on")


async def test_a_hosts_slow_game_opened_locally_has_no_deadline_or_result(home):
    match = seated(long_game(), "ada", "bea", days=1, **RATED)
    match.time = TurnTime(3, 0, len(match.table.history.steps), deadline=1, reminder=1)
    async with running(home, match) as player:
        await player.decision()
        assert player.scene.status.seconds_left is None and match.seats[0].missed == 0
    assert not list(home.glob("club*"))
