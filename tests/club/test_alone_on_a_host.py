"""The record, puzzles and the daily deal on a host, by the same accounts and ratings."""

import asyncio

from tests.support.clients import Client
from tests.support.openssh import ClubServer, needs_ssh
from whomp.core.practice.puzzle import find_puzzle, puzzles_of
from whomp.tui.protocol import club, solo
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.tables import BotSeat, Person, TableSpec


async def end_game(host, client, won):
    room = host.server.rooms[client.status.id]
    if won:
        room.match.table.end_early([0])
        room.after_move()
    else:
        await client.ask(m.Resign())
    await client.ask(m.Leave())


async def test_a_host_ranks_the_first_tries_at_todays_deal_and_offers_no_other_day(host):
    ada, bea = Client(host.server, "ada"), Client(host.server, "bea")
    for client, won in ((ada, False), (bea, True), (ada, True)):
        await client.ask(solo.StartDaily("capitals"))
        await end_game(host, client, won)
    await host.restart()
    ada = Client(host.server, "ada")
    propaganda, capitals = await ada.ask(solo.GetDailies())
    assert [(each.name, each.score.won) for _, each in capitals.ranking] == [
        ("bea", True),
        ("ada", False),
    ]
    assert propaganda.ranking == [] == await ada.ask(club.GetLeaderboard())
    await ada.refused(solo.StartDaily("capitals", "2031-01-01"), "rolls the dice itself")
    host.forward(86_400)
    await ada.ask(solo.StartDaily("capitals"))
    assert not ada.may(Right.HINT)


async def test_the_choosing_of_a_deal_ends_with_the_visit_that_asked_for_it(host):
    ada, bea = Client(host.server, "ada"), Client(host.server, "bea")
    left, stayed = (
        asyncio.create_task(each.ask(solo.ChooseDaily("capitals"))) for each in (ada, bea)
    )
    await asyncio.sleep(0)
    await ada.leave()
    assert await stayed is None and left.cancelled()
    assert (await bea.ask(solo.GetDailies()))[1].par


async def test_a_game_against_bots_moves_a_rating_of_its_own_and_stays_private(host):
    ada, bea = Client(host.server, "ada"), Client(host.server, "bea")
    await ada.ask(m.Start(TableSpec("propaganda", (Person(), BotSeat("mule")))))
    match_id = ada.status.id
    await end_game(host, ada, won=True)
    own, seen = [(await each.ask(solo.GetProfile("ada"))) for each in (ada, bea)]
    assert own.records[0].against_bots.value > 1500 == own.records[0].against_people.value
    assert (seen.records[0].played, seen.records[0].against_bots.games, seen.rivalries) == (
        0,
        0,
        [],
    )
    assert await bea.ask(club.GetLeaderboard()) == []
    assert await bea.ask(solo.ListResults("ada")) == [] == await bea.ask(solo.ListResults(None))
    await bea.refused(m.OpenReplay(result=match_id), "no such game")
    assert (await ada.ask(m.OpenReplay(result=match_id))).game and host.told("result") == []


async def test_puzzles_go_with_an_account_when_it_is_linked(host):
    ada, phone = Client(host.server, "ada"), Client(host.server, "phone")
    await phone.ask(solo.StartPuzzle("capitals"))
    puzzle = find_puzzle(phone.status.activity.id)
    await phone.ask(m.Submit(phone.last.revision, phone.state.turn, puzzle.solution))
    await phone.ask(club.EnterCode(await ada.ask(club.NewLinkCode())))
    record = (await ada.ask(solo.GetProfile())).practice[1]
    assert record.solved == 1 and record.rating > 1000


async def test_a_puzzle_that_one_of_two_linked_accounts_missed_stays_solved(host):
    ada, phone = Client(host.server, "ada"), Client(host.server, "phone")
    puzzle = puzzles_of("capitals")[0]
    for client, solved in ((ada, False), (phone, True)):
        host.club.puzzles.record(client.visit.player.id, puzzle, solved, host.club.clock.unix())
    await phone.ask(club.EnterCode(await ada.ask(club.NewLinkCode())))
    assert (await ada.ask(solo.GetProfile())).practice[1].solved == 1


@needs_ssh
def test_each_is_one_key_from_the_menu_over_ssh(tmp_path):
    with ClubServer(tmp_path) as server, server.visit("ada") as ada:
        ada.does("z", "Puzzle rated")
        ada.does("a", "counts as a miss")
        ada.does("y", "The answer.")
        ada.does("qd", "not played yet")
        ada.does("\r", "m menu")
        ada.does("#y", "Whomp daily")
        ada.does("qd", "You are 1st of 1")
        ada.sees("1  ada")
        ada.does("qm", "Won 0 of 1")
