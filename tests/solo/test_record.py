"""The record of games played alone: what counts, what is rated, and what it opens."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.games import advance, some_match, store_match
from tests.support.screens import running
from tests.support.terminal import whomp
from whomp.saves.club.records import Rating
from whomp.saves.files import read_save
from whomp.saves.store import Store
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.solo import GetProfile
from whomp.tui.protocol.tables import BotSeat, Person, TableSpec

RELEASED_SAVES = Path(__file__).parents[1] / "saves" / "fixtures" / "format-1"


def stats():
    return json.loads(whomp("stats", "--json").stdout)


async def begin(player, bot="duckling", **options):
    spec = TableSpec("propaganda", (Person("Ada"), BotSeat(bot)), **options)
    await player.ask(ask.Start(spec))
    await player.until(lambda: player.server.rooms.keys() == {shown_id(player)})
    await player.decision()


def shown_id(player):
    return player.board and player.scene.status.id


def room_of(player):
    return player.server.rooms[player.scene.status.id]


async def finish(player, won):
    """By resignation, which is quicker than playing."""
    if won:
        room_of(player).match.table.end_early([0])
        room_of(player).after_move()
    else:
        await player.play(until=lambda state: state.round > 1)
        await player.press("#", "y")
    await player.sees("Game over")


async def test_results_move_the_rating_and_the_record_charts_them_and_opens_each_game(home):
    async with running(home) as player:
        for won in (True, True, False, True):
            await begin(player, "fox")
            await finish(player, won)
            assert ("(+" if won else "(-") in await player.sees("Propaganda rating against bots")
        await player.press("q", "m")
        text = await player.sees("Won 3 of 4 · streak 1, best 2")
        assert text.count("v Fox") == 4 and "█" in text
        await player.press("h")
        await player.sees("ahead 3, level 0, behind 1")
        await player.press("escape", "enter")
        await player.sees("Replay")
    own = stats()["propaganda"]
    assert (own["played"], own["won"]) == (4, 3) and own["rating"] > 1700
    assert stats()["capitals"]["played"] == 0
    assert f"{own['rating']}?" in whomp("stats").stdout


async def take_a_hint(player):
    await begin(player)
    await player.press("h")
    await player.sees("play it", 120)


async def load_a_save(player):
    await begin(player)
    await player.press("s")
    await player.play(until=lambda state: state.round > 0)
    await player.press("l", "enter")
    await player.sees("makes this game unrated")
    await player.press("y")
    await player.sees("loaded")


async def choose_the_seed(player):
    await begin(player, seed=4)


async def change_a_seat(player):
    await begin(player)
    await player.ask(ask.Reseat(1, BotSeat("random")))


async def go_back_a_turn(player):
    await begin(player)
    first = player.scene.status.id
    await player.press("R", "p", "y")
    await player.sees("becomes unrated")
    await player.press("y")
    await player.until(lambda: player.scene.status.id != first)
    await finish(player, won=True)
    await player.sees("This was a copy")
    await player.ask(ask.Resume(f"{first}-auto.whomp"))
    await player.until(lambda: player.scene.status.id == first)
    await player.decision()


async def choose_a_house_rule(player):
    await begin(player, rules={"round-limit": "9"})


AIDS = take_a_hint, load_a_save, choose_the_seed, change_a_seat, go_back_a_turn, choose_a_house_rule


@pytest.mark.parametrize("aid", AIDS)
async def test_a_game_with_an_aid_is_kept_but_unrated_and_says_why(home, aid):
    async with running(home) as player:
        await aid(player)
        await finish(player, won=True)
        await player.sees("This game is unrated, since")
        record = (await player.ask(GetProfile())).records[0]
    assert (record.played, record.won, record.against_bots) == (1, 1, Rating())


async def test_leaving_and_going_on_keeps_a_game_rated_and_deleting_it_late_is_a_loss(home):
    async with running(home) as player:
        await begin(player)
        advance(room_of(player).match.table, until=lambda state: state.round > 2)
        room_of(player).after_move()
        await player.decision()
        await player.press("q")
        await player.sees("v Duckling")
        await player.press("c")
        await player.decision()
        assert player.scene.status.rated
        await player.press("q", "l", "d")
        await player.sees("counts as a loss")
        await player.press("y", "escape", "m")
        await player.sees("quit")
        await player.press("enter")
        await player.sees("has been deleted")
    assert stats()["propaganda"]["rating"] < 1500


def test_the_releases_finished_saves_appear_once_each_and_unrated(home):
    (home / "saves").mkdir(parents=True)
    expected = {"propaganda": [0, 0], "capitals": [0, 0]}
    for path in RELEASED_SAVES.glob("*.whomp"):
        match = read_save(path)[0]
        shutil.copy(path, home / "saves" / f"{match.id}-auto.whomp")
        if match.table.state.over:
            expected[match.table.game.name][0] += 1
            expected[match.table.game.name][1] += 0 in match.table.state.winners
    bots_alone = some_match(until=lambda state: False)
    bots_alone.seats[0].bot = "greedy"
    store_match(home, bots_alone)
    assert min(played for played, _ in expected.values()) > 0
    for _ in range(2):
        assert {game: [own["played"], own["won"]] for game, own in stats().items()} == expected
    assert {own["rating"] for own in stats().values()} == {1500}


async def test_a_database_that_cannot_be_used_stops_no_game(home):
    home.mkdir()
    (home / "club.sqlite3").write_text("not a database" * 100)
    async with running(home) as player:
        await player.press("p")
        await player.play(until=lambda state: state.round > 1)
        await player.press("#", "y")
        await player.sees("Game over")
        await player.press("q", "m")
        await player.sees("club.sqlite3 cannot be used".capitalize())
    assert Store(home / "saves").entries()[0].summary.finished
    (home / "club.sqlite3").unlink()
    assert stats()["propaganda"]["played"] == 1


async def test_the_list_of_saves_says_what_each_game_is(home):
    async with running(home) as player:
        seats = Person("Ada"), BotSeat("hare"), BotSeat("hare")
        await player.ask(ask.Start(TableSpec("capitals", seats, "japan")))
        await player.decision()
        assert [seat.name for seat in player.scene.status.seats] == [
            "Ada",
            "Blue Hare",
            "Green Hare",
        ]
        name = room_of(player).match.name
        await player.press("q", "l")
        row = next(r for r in (await player.sees(name)).split("\n") if "Capitals, Japan" in r)
        assert all(part in row for part in ("v Blue Hare", "set-up", "8-"))
    assert whomp("show", name).returncode == 0
