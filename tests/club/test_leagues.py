"""A season from its invitations to its champion, and holidays from slow games."""

import asyncio
import re
from random import Random

import pytest

from tests.club.tables import RATED, long_game
from tests.support.clients import Client, first_turns, shared
from tests.support.clocks import DAY, HOUR
from tests.support.pages import browsing
from tests.support.screens import visiting
from tests.support.talking import listening
from tests.support.waiting import eventually
from whomp.saves.club.leagues import FORFEIT, LeagueTerms
from whomp.tui.protocol import club
from whomp.tui.protocol import host as by_host
from whomp.tui.protocol import requests as m
from whomp.tui.server.host.host_requests import HostRequests
from whomp.tui.server.requests.saved_games import SavedGames

DUELS = LeagueTerms("Winter", "propaganda", map="narrows")


async def asks(host, name, request):
    answer = await (client := Client(host.server, name)).ask(request)
    await client.leave()
    return answer


async def begun(host, names, terms=DUELS):
    key = await asks(host, names[0], club.CreateLeague(terms))
    for name in names[1:]:
        await asks(host, name, club.JoinLeague(host.club.leagues.get(key).code))
    await asks(host, names[0], club.BeginLeague(key, True))
    return key


async def settled(host, key):
    """Wait until the round's games are open, and each waits for someone."""

    def is_settled():
        league = host.club.leagues.get(key)
        games = {f.match_id for f in league.fixtures if f.round == league.round and f.remaining}
        waiting = {save.id for save in host.server.store.unfinished_tables() if save.due}
        return league.announced == league.round and games <= waiting and league

    return await eventually(is_settled)


async def take_turns(host, name, most=1):
    client = Client(host.server, name)
    for turn in await client.turns():
        await client.ask(m.Join(turn.table))
        for _ in range(most):
            if client.status.deciding:
                await client.finish_turn()
    await client.leave()


async def test_five_players_reach_a_champion_through_a_holiday_a_drop_out_and_kills(host):
    names, rng, kills = ["ada", "bea", "cem", "dov", "eli"], Random(1), 0
    key, away_until, told = await begun(host, names), None, {}
    while not (league := host.club.leagues.get(key)).is_finished:
        if league.round == 2 and away_until is None:
            await asks(host, "bea", club.SetHoliday(7))
            away_until = host.ahead + 7 * DAY
        if league.round == 3 and not league.dropped:
            await asks(host, "eli", club.LeaveLeague(key, confirmed=True))
        for name in names:
            if name != "bea" or host.ahead >= (away_until or 0):
                await take_turns(host, name)
        ended = host.club.results.ids() - told.keys()
        told |= {each: host.club.results.get(each) for each in ended}
        if ended or rng.random() < 0.1:
            await asyncio.sleep(rng.random() ** 3 / 20)
            await host.kill_and_restart()
            kills += 1
        await settled(host, key)
        host.forward(8 * HOUR)

    league, results = await settled(host, key), host.club.results
    assert kills > 5 and host.told("missed") == []
    assert all(results.get(each) == result for each, result in told.items())
    played = [each for each in league.fixtures if FORFEIT not in each.places.values()]
    assert results.ids() == {each.match_id for each in played} and len(played) >= 7
    points = dict.fromkeys(names, 0)
    for fixture in league.fixtures:
        result = results.get(fixture.match_id)
        walkover = [p[4:] for p in fixture.players if p != "key-eli"]
        for name in [each.name for each in result.placings if each.won] if result else walkover:
            points[name] += 2
    (row,) = await HostRequests(host.server).answer(by_host.ListAllLeagues())
    assert row.finished and {each.name: each.points for each in row.standings} == points
    assert {each.played for each in row.standings} == {4} and row.standings[-1].name == "eli"
    assert points[row.champions[0]] == max(points[name] for name in names[:4])
    await asks(host, "dov", m.OpenReplay(result=played[0].match_id))
    async with listening(host.server, "dov") as dov:
        assert f"{' and '.join(row.champions)} won Winter" in await dov.says("leaderboard")


async def test_the_order_of_play_is_the_fixtures(host):
    terms = LeagueTerms("Winter", "capitals", seats=3)
    league = await settled(host, await begun(host, ["ada", "bea", "cem"], terms))
    match = (await host.server.room_of(league.fixtures[0].match_id)).match
    assert (
        tuple(match.seats[n].owner for n in match.table.state.order) == league.fixtures[0].players
    )
    assert match.terms.rated and sorted(host.told("league")) == ["ada", "bea", "cem"]


async def test_at_a_big_table_those_who_came_play_without_one_who_never_moves(host):
    key = await begun(host, ["ada", "bea", "cem"], LeagueTerms("Winter", "propaganda", seats=3))
    while not (league := await settled(host, key)).fixtures[0].places:
        for name in ("ada", "bea"):
            await take_turns(host, name)
        if (await asks(host, "cem", club.GetAgenda())).turns:
            host.forward(DAY / 2)
        await asyncio.sleep(0.05)
    assert league.fixtures[0].places == {"key-cem": FORFEIT} and host.told("missed") == ["cem"]
    assert "It was your first, so you forfeit" in host.last_told("cem")
    match = (await host.server.room_of(league.fixtures[0].match_id)).match
    assert {seat.name for seat in match.seats} == {"ada", "bea"}


@pytest.mark.parametrize("how", [lambda name: by_host.Ban(name, True), by_host.Remove])
async def test_those_whom_the_host_puts_out_hold_nobody_up(host, how):
    await settled(host, key := await begun(host, ["ada", "bea", "cem"]))
    for name in ("bea", "cem"):
        await HostRequests(host.server).answer(how(name))
    await eventually(lambda: "You won Winter." in host.last_told("ada"))
    assert "You won your game in Winter by forfeit." in host.all_told("ada")
    assert (await asks(host, "ada", club.GetLeague(key))).standings[0].points == 4


async def test_an_account_is_deleted_though_its_league_resigns_its_game_first(host, monkeypatch):
    names, terms = ["ada", "bea", "cem"], LeagueTerms("Big", "propaganda", map="narrows", seats=3)
    await settled(host, await begun(host, names, terms))
    # In the first round, to leave would call the game off.
    while next(iter(host.server.store.unfinished_tables())).round < 2:
        for name in names:
            await take_turns(host, name)
    delete, store = SavedGames.delete, host.server.store
    identities = host.club.accounts.identities(host.club.named("ada").id)

    async def delete_late(saves, file):
        await eventually(lambda: not store.entry(file, identities))
        await delete(saves, file)

    monkeypatch.setattr(SavedGames, "delete", delete_late)
    await HostRequests(host.server).answer(by_host.Remove("ada"))
    assert "ada" not in [account.name for account in host.club.accounts.all()]


async def test_a_league_that_is_just_beginning_opens_no_game_for_a_deleted_account(host):
    key = await begun(host, ["ada", "bea", "cem", "dan"])
    identities = host.club.accounts.identities(host.club.named("ada").id)
    await HostRequests(host.server).answer(by_host.Remove("ada"))
    await settled(host, key)
    assert not host.server.store.entries(identities)


async def test_who_may_join_start_and_leave(host):
    ada, bea, cem, dov = (Client(host.server, name) for name in ("ada", "bea", "cem", "dov"))
    key = await ada.ask(club.CreateLeague(DUELS))
    await bea.refused(club.CreateLeague(LeagueTerms("WINTER", "capitals")), "called WINTER already")
    await bea.refused(
        club.CreateLeague(LeagueTerms("x", "propaganda", map="narrows", seats=5)), "needs 20"
    )
    assert (await bea.ask(club.GetLeague(key))).code == ""
    await bea.refused(club.JoinLeague(key), "an invitation, or the league's code")
    await bea.refused(club.InviteToLeague(key, "bea"), "join the league first")
    await ada.ask(club.InviteToLeague(key, "bea"))
    assert "ada invites you" in host.last_told("bea")
    for _ in range(2):
        await bea.ask(club.JoinLeague(key))
    await ada.refused(club.BeginLeague(key), "takes 3 players, and has 2")
    code = (await bea.ask(club.GetLeague(key))).code
    for client in (cem, dov):
        await client.ask(club.JoinLeague(code.lower()))
    await bea.refused(club.BeginLeague(key), "ada starts this league")
    await ada.ask(club.LeaveLeague(key))
    await bea.refused(club.BeginLeague(key), "With 3 players")
    await bea.ask(club.BeginLeague(key, True))
    await ada.refused(club.JoinLeague(code), "has begun")
    await cem.refused(club.LeaveLeague(key), "You forfeit")
    await cem.refused(club.EnterCode(await dov.ask(club.NewLinkCode())), "in a (league|game) with")


async def test_someone_who_is_muted_joins_in_silence(host):
    ada, bea, cem = (Client(host.server, name) for name in ("ada", "bea", "cem"))
    code = host.club.leagues.get(await ada.ask(club.CreateLeague(DUELS))).code
    await ada.ask(club.Mute("bea", True))
    for other in (bea, cem):
        await other.ask(club.JoinLeague(code))
    assert [news.text for news in ada.bulletins if "joined" in news.text] == [
        "cem has joined Winter."
    ]


async def test_each_face_starts_joins_and_follows_a_league(host):
    async with (
        visiting(host.server, "ada") as ada,
        browsing(host.server, "bea") as bea,
        listening(host.server, "cem") as cem,
    ):
        await ada.press("g", "n", "enter")
        await ada.sees(f"code {(code := host.club.leagues.all()[0].code)}")
        await ada.sees("It takes 3 players to start.")
        await ada.press("i", *"bea", "enter")
        await bea.choose("Leagues")
        await bea.open_row("League 1")
        assert re.search(r"row[^>]*><span></span><span>.*?ada", bea.html("page"))  # no place yet
        await bea.choose("join")
        await cem.says(f"leagues {code}")
        await cem.says("join")
        await ada.sees("3 joined")
        await ada.press("s", "y")
        await ada.sees("round 1 of 3")
        await ada.press("g")
        await ada.sees("in play")
        assert "to come" in await bea.choose("games")


# Holidays


async def slow_duel(host):
    """Ada has a day for her turn."""
    room, ada, bea = await shared(host.server, long_game(), days=1, **RATED)
    await first_turns(ada, bea)
    if not ada.status.deciding:
        await bea.finish_turn()
    await ada.leave()
    return room.match.id, bea


async def hours_left(host):
    (turn,) = (await asks(host, "ada", club.GetAgenda())).turns
    return round((turn.deadline - host.clock.unix()) / HOUR)


async def test_a_holiday_stops_the_deadline_until_it_ends_or_is_cut_short(host):
    _, bea = await slow_duel(host)
    host.forward(10 * HOUR)
    await asks(host, "ada", club.SetHoliday(7))
    await bea.until(lambda update: update.status.seats[0].away_until)
    assert await hours_left(host) == 7 * 24 + 14
    await bea.leave()
    await host.restart()
    host.forward(3 * DAY)
    await asks(host, "ada", club.SetHoliday(0))
    assert await hours_left(host) == 14
    assert await asks(host, "ada", club.GetHoliday()) == club.Holiday(None, 27)
    await Client(host.server, "ada").refused(club.SetHoliday(28), "27 days of holiday left")
    assert host.told("missed") == host.told("deadline") == []
    host.forward(366 * DAY)
    assert (await asks(host, "ada", club.GetHoliday())).days_left == 30


async def test_a_turn_that_comes_during_a_holiday_starts_when_that_ends(host):
    _, bea = await slow_duel(host)
    await take_turns(host, "ada")
    await asks(host, "ada", club.SetHoliday(5))
    host.forward(12 * HOUR)
    await bea.until(lambda update: update.status.deciding)
    await bea.finish_turn()
    assert await hours_left(host) == 5 * 24 - 12 + 24
    async with listening(host.server, "bea") as plain:
        assert "ada is away until" in await plain.says("continue")


async def test_each_missed_turn_is_notified_with_the_risk_to_the_seat(host):
    _, bea = await slow_duel(host)
    for count, words in enumerate(
        ["miss 2 more in a row", "miss the next too", "lost your seat"], 1
    ):
        host.forward(DAY + HOUR)
        await eventually(lambda: len(host.told("missed")) == count)  # noqa: B023
        assert any(words in each.text for each in host._notifier.sent if each.event == "missed")
        if count < 3:
            await bea.until(lambda update: update.status.deciding)
            await bea.finish_turn()


async def test_a_damaged_league_is_refused_with_a_message(host):
    ada = Client(host.server, "ada")
    await ada.ask(club.CreateLeague(DUELS))
    host.club.database.change("UPDATE leagues SET league = replace(league, 'terms', 'tarms')")
    await ada.refused(club.ListLeagues(), "is damaged; restore a backup")
