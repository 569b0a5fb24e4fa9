"""Who is placed where, which games are rated, and which are called off."""

import pytest

from tests.club.tables import RATED, long_game, placings, table_for
from tests.support.clients import Client, first_turns, seated, shared
from tests.support.games import (
    capitals_position,
    position_match,
    some_match,
    store_match,
)
from tests.support.waiting import eventually
from whomp.ai.runtime.jobs import Outcome
from whomp.core import Table, new_game
from whomp.core.practice.puzzle import find_puzzle
from whomp.saves.club.dailies import DailyScore
from whomp.saves.club.ratings import Skill, after_game
from whomp.saves.club.results import Results
from whomp.saves.codec import summary_of
from whomp.saves.match import Terms
from whomp.saves.placing import places
from whomp.tui.client.games.listing import deletion_question, game_of, stage_of
from whomp.tui.protocol import club, solo
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.tables import BotSeat, OpenSeat, Person, TableSpec
from whomp.tui.server.club.daily import daily_table, day_at
from whomp.tui.server.club.outcome import result_of


def changes(skills, placed):
    return [
        round(b.rating - a.rating) for a, b in zip(skills, after_game(skills, placed), strict=True)
    ]


def ended_at(scores, bot="heuristic"):
    """Rated Propaganda with a person in the first seat, won by whoever leads."""
    match = long_game(len(scores))
    match.table.state.scores, match.terms = tuple(scores), Terms(rated=True)
    match.table.end_early(range(len(scores)))
    for seat in match.seats[1:]:
        seat.bot = bot
    return match


def test_losers_are_placed_by_their_scores_and_equals_share_a_place():
    assert [each.place for each in places(ended_at([0, 30, 16, 16]))] == [4, 1, 2, 2]


def test_a_tie_moves_both_ratings_alike():
    assert changes([Skill()] * 3, [1, 2, 2]) == [86, -43, -43]


def test_the_last_never_gains_and_a_sole_winner_never_loses():
    strong, weak = Skill.fixed(2400), Skill.fixed(600)
    assert changes([Skill(), strong, strong], [2, 1, 2])[0] <= 0
    assert changes([Skill(), weak, weak], [1, 2, 3])[0] >= 0


async def test_forty_losses_with_no_points_sink_a_rating(host):
    results, course = Results(host.club.database), [1500]
    Client(host.server, "ada")
    for number in range(40):
        match = ended_at([0, 30, 12, 9])
        match.id = f"{number:08}"
        result = results.record(result_of(match, number, lambda _: "key-ada"))
        course.append(result.placing_of("key-ada").rating_after)
    assert course == sorted(course, reverse=True) and course[-1] < 1100


async def test_a_seat_handed_to_a_bot_unrates_for_good(host):
    ada = Client(host.server, "ada")
    await ada.ask(m.Start(TableSpec("propaganda", (Person("a"), Person("b")))))
    await ada.ask(m.Reseat(1, BotSeat("owl")))
    assert not ada.status.rated
    await ada.ask(m.Start(TableSpec("propaganda", (Person("a"), BotSeat("hare")))))
    assert ada.status.rated
    for bot in ("mule", "hare"):
        await ada.ask(m.Reseat(1, BotSeat(bot)))
        assert not ada.status.rated


@pytest.mark.parametrize("other", [BotSeat("hare"), OpenSeat()])
@pytest.mark.parametrize(
    ("choices", "is_rated"),
    [({}, True), ({"preset": "campaign"}, True), ({"rules": {"round-limit": "1"}}, False)],
)
async def test_only_a_modes_own_rules_are_rated(host, other, choices, is_rated):
    ada, terms = Client(host.server, "ada"), Terms(hints=False, loading=False)
    await ada.ask(m.Start(TableSpec("propaganda", (Person(), other), terms=terms, **choices)))
    assert ada.status.rated == is_rated


async def test_an_owl_with_no_time_to_think_is_not_rated_as_one(host):
    ada = Client(host.server, "ada")
    await ada.ask(m.Start(TableSpec("propaganda", (Person(), BotSeat("owl")), think=0.01)))
    assert not ada.status.rated


async def test_a_game_in_which_another_bot_stood_in_is_unrated(host):
    async def fail(*_):
        return Outcome(error="it broke")

    host.server.pool.run, ada = fail, Client(host.server, "ada")
    await ada.ask(m.Start(TableSpec("propaganda", (Person(), BotSeat("owl")))))
    await first_turns(ada)
    assert not ada.status.rated and any("a bot stood in" in note for note in ada.notes)


async def test_a_rated_slow_game_that_someone_never_moves_in_is_called_off(host):
    ada, bea = Client(host.server, "ada"), Client(host.server, "bea")
    await ada.ask(m.Start(table_for(days=1)))
    await bea.ask(m.Join(ada.status.id))
    await bea.leave()
    while ada.status.deciding:
        await ada.move()
    host.forward(86_401)
    await ada.until(lambda update: update.status.called_off)
    assert "counts for nobody" in ada.status.result_notes[0] and ada.may(Right.REMATCH)
    await host.restart()
    assert host.club.results.ids() == set()
    assert stage_of(host.server.store.entries()[0].summary) == "called off"


async def test_an_absent_opener_is_shown_as_away_and_gains_nothing(host):
    ada, bea = Client(host.server, "ada"), Client(host.server, "bea")
    await ada.ask(m.Start(table_for()))
    assert [table.opener_away for table in await bea.tables()] == [False]
    await ada.leave()
    (table,) = await bea.tables()
    assert table.opener_away
    for request in (m.Join(table.id), m.Begin()):
        await bea.ask(request)
    while bea.status.deciding:
        await bea.move()
    assert bea.status.seconds_left == pytest.approx(60, abs=10) and bea.status.way_out == "call-off"
    host.forward(61)
    await bea.until(lambda update: update.status.called_off)
    assert host.club.results.ids() == set()


async def test_calling_off_just_too_late_is_no_resignation(host):
    _, ada, _ = await shared(host.server, **RATED)
    await ada.refused(m.Resign("call-off"), "still have your seat")


async def test_when_one_of_two_people_resigns_every_place_tells_one_story(host):
    match = long_game(3)
    room, ada, bea = await shared(host.server, match, **RATED)
    room.match.table.state.scores = 1, 2, 100  # the bot leads
    await bea.ask(m.Resign())
    assert [(name, place) for name, place, _ in await placings(host, match)] == [
        ("ada", 1),
        ("Normal", 2),
        ("bea", 3),
    ]
    assert [seat.place.place for seat in bea.status.seats] == [1, 3, 2]
    assert ada.state.winners == (0,) and stage_of(summary_of(room.match)) == "ada won"
    assert host.last_told("ada").startswith("You won") and not ada.may(Right.RESIGN)
    await ada.ask(m.OpenReplay())
    await ada.ask(m.PlayOn(len(room.match.table.history.steps) - 1))
    assert [seat.mine for seat in ada.status.seats] == [True, False, False]
    await bea.ask(m.Rematch())
    assert host.told("invitation") == ["ada"]


async def test_a_daily_ends_when_its_player_is_knocked_out_and_has_one_result(host):
    ada = Client(host.server, "ada")
    await ada.ask(solo.StartDaily("capitals"))
    room = host.server.rooms[ada.status.id]
    lands = {"Arg": "B9", "Jpn": "B9", "Mad": "G3"}
    game, state = capitals_position(lands | {"Per": "R1"}, players=3)
    state.owners[game.board.find("Per")], state.turn, state.actor = 1, 1, 1
    knocked_out = position_match(game, state)
    room.match.table, room.match.seats = knocked_out.table, seated(knocked_out, "ada").seats
    room.load(room.match)
    assert ada.state.over and ada.status.seats[0].place.place == 3
    await placings(host, room.match)
    ((_, ranked),) = (await ada.ask(solo.GetDailies()))[1].ranking
    assert ranked.score == ada.status.activity.score


async def test_the_daily_ranks_a_longer_resistance_higher_and_equals_together(host):
    tries = {"ada": (0, 4, -5, 0), "bea": (0, 6, -8, 0), "cy": (0, 6, -8, 0), "di": (1, 9, 1, 0)}
    for name, (won, rounds, lead, left) in (tries | {"eve": (0, 9, 0, 1)}).items():
        Client(host.server, name)
        host.club.dailies.begin(f"key-{name}", "capitals", "2030-01-01", name)
        host.club.dailies.finish(name, DailyScore(bool(won), rounds, lead, "", "", bool(left)))
    ranking = [(n, each.name) for n, each in host.club.dailies.ranking("capitals", "2030-01-01")]
    assert ranking == [(1, "di"), (2, "bea"), (2, "cy"), (4, "ada"), (5, "eve")]


async def test_a_hosts_daily_has_the_same_dice_for_its_players_and_for_nobody_else(host):
    seeds = set()
    for name in ("ada", "bea"):
        await (client := Client(host.server, name)).ask(solo.StartDaily("capitals"))
        seeds.add(host.server.rooms[client.status.id].match.table.seed)
        await host.restart()
    table = daily_table("capitals", day_at(host.clock.unix()))
    at_home = await host.server.daily_deals.choose(table, is_open=True)
    assert len(seeds) == 1 and Table(table.game, at_home.seed).seed not in seeds


async def test_a_club_goes_through_a_whole_book_before_a_deal_comes_again(host):
    game, deals = new_game("propaganda", 2, board="narrows", preset="campaign"), set()
    for count in range(len(game.book)):
        deals.add(tuple(host.club.next_table(game).history.steps[0].move.split()[2:]))
        if count == 9:
            await host.restart()
    assert len(deals) == len(game.book)


async def test_deleting_a_scored_daily_resigns_it_and_the_next_try_is_marked(host):
    ada = Client(host.server, "ada")
    await ada.ask(solo.StartDaily("capitals"))
    assert ada.status.activity.is_scored
    await ada.ask(m.Leave())
    (save,) = await ada.ask(m.ListSaves())
    assert "one scored try" in deletion_question(save)
    await ada.ask(m.Delete(save.entry.file))
    assert (await ada.ask(solo.GetDailies()))[1].own_try.score.quit
    await ada.ask(solo.StartDaily("capitals"))
    (save,) = await ada.ask(m.ListSaves())
    assert (ada.status.activity.is_scored, game_of(save.entry.summary)) == (
        False,
        "Practice Capitals",
    )


async def test_repeating_a_puzzles_answer_is_not_solving_it(host):
    ada = Client(host.server, "ada")
    await ada.ask(solo.StartPuzzle("capitals", with_answer=True))
    puzzle = find_puzzle(ada.status.activity.id)
    for days_later, solved in ((0, 0), (8, 1)):
        host.forward(days_later * 86_400)
        await ada.ask(solo.StartPuzzle(id=puzzle.id))
        await ada.ask(m.Submit(ada.last.revision, ada.state.turn, puzzle.solution))
        assert (await ada.ask(solo.GetSoloSummary())).puzzles_solved == solved


async def test_a_list_has_the_games_own_score_and_its_winner(host):
    match = some_match("capitals", until=lambda _: False, preset="campaign")
    store_match(host.home, match)
    save, state = host.server.store.entries()[0].summary, match.table.state
    assert save.scores == tuple(state.crowns) != save.standing
    assert stage_of(save) == f"{match.seats[state.winners[0]].name} won"


async def test_a_game_between_two_accounts_that_are_then_linked_counts_once(host):
    room, ada, bea = await shared(host.server, **RATED)
    await bea.ask(m.Resign())
    await eventually(lambda: host.club.results.has(room.match.id))
    await bea.ask(club.EnterCode(await ada.ask(club.NewLinkCode())))
    record = (await ada.ask(solo.GetProfile())).records[1]
    assert (record.played, record.won) == (1, 1)
    assert [(row.name, row.played) for row in await ada.ask(club.GetLeaderboard())] == [("ada", 1)]
