"""Teams on a host: their chat and pointer, their results, and a partner who quits."""

import pytest

from tests.support.clients import Client, first_turns
from tests.support.waiting import eventually
from whomp.core import Table
from whomp.saves.match import Terms
from whomp.tui.protocol import club, solo
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.tables import BotSeat, OpenSeat, Person, TableSpec


async def team_game(host, names, teams="RB,GY", game="propaganda", days=None):
    """Return the people, at a game that has begun. Hare has the other seats."""
    count, terms = len(teams.replace(",", "")), Terms(hints=False, loading=False, days=days)
    seats = Person(), *[OpenSeat()] * (len(names) - 1), *[BotSeat("hare")] * (count - len(names))
    opener, *others = people = [Client(host.server, name) for name in names]
    await opener.ask(
        m.Start(TableSpec(game, seats, "isles", "campaign", {"teams": teams}, 1, terms))
    )
    for person in others:
        await person.ask(m.Join(opener.status.id))
    if not opener.status.begun:
        await opener.ask(m.Begin())
    return people


async def result_once_won_by(host, person, seat):
    room = host.server.rooms[person.status.id]
    room.match.table.end_early([seat])
    room.after_move()
    await eventually(lambda: host.club.results.has(room.match.id))
    return {each.name: each for each in host.club.results.get(room.match.id).placings}


def gain(placing):
    return round(placing.rating_after - placing.rating_before)


async def test_nobody_else_is_ever_sent_a_teams_chat_or_pointer(host):
    ada, bea, cem = await team_game(host, ["ada", "bea", "cem"], days=3)
    await (watcher := Client(host.server, "dee")).ask(m.Join(table := ada.status.id, watch=True))
    await ada.ask(m.Chat("go north", for_team=True))
    await ada.ask(m.Point(0, 3))
    await cem.refused(m.Chat("hello", for_team=True), "no partner at another screen")
    await cem.refused(m.Point(0, 4), "not your seat")
    await watcher.refused(m.Chat("hello", for_team=True), "no partner")
    await bea.until(lambda update: update.status.seats[1].pointer)
    assert bea.notes[-2:] == ["go north", f"I point at {bea.game.board.names[3]}."]
    await first_turns(ada, bea, cem)
    await result_once_won_by(host, ada, 0)
    await host.restart()
    again = [Client(host.server, name) for name in ("bea", "cem", "dee")]
    for person in again:
        await person.ask(m.Join(table, watch=True))
    assert "go north" in again[0].notes
    for other in cem, watcher, *again[1:]:
        assert not [text for text in other.notes if "north" in text or "point" in text]
        assert not any(seat.pointer for update in other.updates for seat in update.status.seats)


async def test_a_bot_is_told_its_partners_pointer_until_that_is_old_or_done(host):
    (ada,) = await team_game(host, ["ada"], game="capitals")
    room = host.server.rooms[ada.status.id]
    await ada.until(lambda update: update.status.deciding)
    state = room.match.table.state
    await ada.refused(m.Point(0, 99), "no such territory")
    await ada.ask(m.Point(0, land := state.capitals[2]))
    assert [room.turns.pointer_for(seat) for seat in range(4)] == [None, land, None, None]
    state.round += 5
    assert room.turns.pointer_for(1) is None
    state.round -= 5
    state.owners[land] = 1
    assert room.turns.pointer_for(1) is None


async def test_teams_are_rated_as_teams(host):
    people = await team_game(host, ["ada", "bea", "cem", "dee"])
    await first_turns(*people)
    placed = await result_once_won_by(host, people[0], 1)
    assert [placed[name].place for name in ("ada", "bea", "cem", "dee")] == [1, 1, 3, 3]
    assert gain(placed["ada"]) == gain(placed["bea"]) == -gain(placed["cem"]) > 0
    rivals = (await people[0].ask(solo.GetProfile())).rivalries
    assert sorted(each.name for each in rivals) == ["cem", "dee"]


async def test_friends_against_the_bots_move_their_own_ratings_and_not_the_leaderboard(host):
    ada, bea = await team_game(host, ["ada", "bea"])
    await first_turns(ada, bea)
    placed = await result_once_won_by(host, ada, 0)
    record = (await bea.ask(solo.GetProfile())).records[0]
    assert gain(placed["bea"]) > 0 and (record.won, record.against_bots.games) == (1, 1)
    assert await ada.ask(club.GetLeaderboard()) == []
    assert host.last_told("bea").startswith("You won Propaganda as a team.")


async def test_a_deserted_partner_is_told_and_can_neither_unrate_the_game_nor_hide_the_loss(host):
    ada, bea = await team_game(host, ["ada", "bea"])
    await first_turns(ada, bea)
    await bea.ask(m.Resign("resign"))
    told = [note.text for update in ada.updates for note in update.notes if note.important]
    assert told == ["A bot plays on for bea. For ada, a win still counts and a loss costs nothing."]
    assert not any(map(ada.may, (Right.HINT, Right.SAVE, Right.LOAD)))
    await bea.ask(club.SetName("someone else"))
    await bea.refused(club.EnterCode(await ada.ask(club.NewLinkCode())), "in a game with ada")
    await ada.refused(club.EnterCode(await bea.ask(club.NewLinkCode())), "in a game with someone")


async def test_a_game_that_is_called_off_in_set_up_says_who_placed_the_rest(host):
    ada, bea = await team_game(host, ["ada", "bea"])
    await bea.ask(m.Resign("call-off"))
    await eventually(lambda: ada.status.called_off)
    said = [note.text for update in ada.updates for note in update.notes]
    assert said[-2:] == ["bea calls it off.", "The rest of the set-up is filled in at random."]


@pytest.mark.parametrize("winner", [0, 2])
async def test_a_partner_who_resigns_loses_and_the_other_is_not_punished(host, winner):
    ada, bea, *_ = people = await team_game(host, ["ada", "bea", "cem", "dee"])
    await first_turns(*people)
    await bea.ask(m.Resign("resign"))
    assert not ada.state.over and ada.status.seats[1].bot and not ada.may(Right.TEAM_CHAT)
    placed = await result_once_won_by(host, ada, winner)
    record = (await ada.ask(solo.GetProfile())).records[0]
    assert gain(placed["bea"]) < 0 and not placed["bea"].won
    if winner == 0:
        assert gain(placed["ada"]) > 0 > gain(placed["cem"]) and record.won == 1
    else:
        assert gain(placed["ada"]) == 0 < gain(placed["dee"]) and record.played == 0


async def test_once_a_whole_team_has_resigned_the_other_wins(host):
    ada, bea, cem, dee = people = await team_game(host, ["ada", "bea", "cem", "dee"])
    await first_turns(*people)
    for person in (cem, dee):
        assert not ada.state.over
        await person.ask(m.Resign("resign"))
    assert bea.state.winners == (0, 1)


async def test_resigning_beside_a_bot_gives_the_game_to_the_other_team(host):
    (ada,) = await team_game(host, ["ada"])
    await first_turns(ada)
    host.server.rooms[ada.status.id].match.table.state.scores = 0, 50, 0, 0
    await ada.ask(m.Resign("resign"))
    assert ada.state.winners == (2, 3)


async def test_a_fallen_player_stays_in_while_their_partner_plays(host):
    (ada,) = await team_game(host, ["ada"], game="capitals")
    await first_turns(ada)
    await ada.until(lambda update: update.status.deciding)
    room = host.server.rooms[ada.status.id]
    state = room.match.table.state
    state.owners = [1 if side == 0 else side for side in state.owners]
    state.turn, state.actor, state.phase, state.battle = 1, 1, "move", None
    room.match.table = Table(room.match.table.game, 1, state)
    room.after_reseating()
    assert not ada.state.over and ada.may(Right.RESIGN)
    assert (await result_once_won_by(host, ada, 1))["ada"].won


async def test_uneven_teams_are_not_rated(host):
    (ada,) = await team_game(host, ["ada"], teams="RB,GYP")
    assert not ada.status.rated
