"""Getting people to a table and keeping it going: invitations, rematches, pauses and names."""

import asyncio

from tests.club.tables import RATED, long_game, table_for
from tests.support.clients import Client, at_adas_turn, shared
from whomp.saves.match import Terms
from whomp.tui.protocol import club
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.tables import OpenSeat, Person, TableSpec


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
    await ada.ask(m.Resign("leave-seat"))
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
