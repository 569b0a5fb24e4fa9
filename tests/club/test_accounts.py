"""Names, keys, codes and guests."""

import contextlib
import shutil
from random import Random

import pytest

from tests.support.clients import Client, seated, shared
from tests.support.clocks import DAY
from tests.support.damaged_club import FIXTURES, try_damaged_club
from tests.support.games import some_match, store_match
from tests.support.waiting import eventually
from whomp.saves.club.codes import guest_id
from whomp.saves.club.database import CLUB_FILE, MIGRATIONS, ClubDatabase
from whomp.saves.club.leagues import Leagues
from whomp.saves.club.names import name_keys
from whomp.saves.club.results import Results
from whomp.saves.club.stars import Stars
from whomp.saves.envelope import SaveError
from whomp.saves.settings import Settings
from whomp.tui.protocol import club
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.tables import BotSeat, Person, TableSpec

ALONE = TableSpec("propaganda", (Person(), BotSeat("greedy")))
CODE = "AAAA-BBBB-CCCC-DDDD"


def guest(host, name, code=CODE):
    return Client(host.server, name, guest_id(code), rejoin_code=code)


@pytest.mark.parametrize(
    "alike",
    [
        [
            "Ada",
            "Аda",
            "ADA",
            "аdа",
            "Ａda",
            "𝐀da",
            "Adá",
            "A da",
            "Ada.",
            "Ad\u200da",
            "Ada\u3164",
        ],
        ["Bill", "BiII", "BILL", "Bi11"],
        ["Ian", "lan", "ian", "IAN"],
        ["Bob", "B0b", "Воb"],
        ["Mia", "rnia"],
        ["Иван", "ИВАН"],
    ],
)
def test_names_that_look_alike(alike):
    assert [name for name in alike if not name_keys(name) & name_keys(alike[0])] == []


def test_names_that_do_not():
    names = [
        "Ada",
        "Ida",
        "Adam",
        "Ada 2",
        "Ada 3",
        "Lea",
        "Leo",
        "李明",
        "王明",
        "😀",
        "😁",
        "محمد",
        "Иван",
    ]
    keys = [key for name in names for key in name_keys(name)]
    assert len(keys) == len(set(keys))


async def test_a_taken_name_is_neither_given_nor_typed(host):
    ada, other = Client(host.server, "Ada"), Client(host.server, "Аda", key="key-other")
    player = other.connection.player
    assert (player.name, player.taken_name) == (
        "Аda 2",
        "Ada",
    ) and player.id != ada.connection.player.id
    for name in ("ADA", "host", "H0ST"):
        await other.refused(club.SetName(name), "is taken")
    await other.refused(club.SetName(" \x1b\u3164"), "need a name")
    await other.ask(m.PutSettings(Settings(name="Ada")))
    assert player.name == "Аda 2"
    assert await ada.ask(club.SetName("Lovelace\x1b[2J" + "x" * 50)) == "Lovelace[2Jxxxxx"
    assert await other.ask(club.SetName("Ada")) == "Ada"


async def test_linking_brings_a_devices_games_and_results_along(host):
    _, old, bea = await shared(host.server, hints=False, loading=False, rated=True)
    await bea.ask(m.Resign())
    await old.ask(m.Start(ALONE))
    new = Client(host.server, "lovelace")
    code = await new.ask(club.NewLinkCode())
    await new.refused(club.EnterCode(code), "your other device")
    greeting = await old.ask(club.EnterCode(f" {code.lower().replace('-', ' ')} "))
    assert greeting.settings.name == "ada"
    await host.restart()
    for key in ("key-ada", "key-lovelace"):
        client = Client(host.server, "anything", key)
        assert (
            len(await client.ask(m.ListSaves())) == len(await client.ask(club.ListDevices())) == 2
        )
        await client.ask(m.Resume((await client.ask(m.GetOverview())).latest.file))
        assert client.status.seats[0].mine
    assert [row.name for row in await client.ask(club.GetLeaderboard())] == ["ada", "bea"]
    assert Client(host.server, "lovelace", "key-third").connection.player.name == "lovelace"


async def test_a_link_code_works_once_and_not_for_long(host):
    ada, one, two = (Client(host.server, name) for name in ("ada", "one", "two"))
    replaced, late = [await ada.ask(club.NewLinkCode()) for _ in range(2)]
    await one.refused(club.EnterCode(replaced), "wrong, used or too old")
    host.forward(601)
    await one.refused(club.EnterCode(late), "wrong, used or too old")
    await one.ask(club.EnterCode(code := await ada.ask(club.NewLinkCode())))
    await two.refused(club.EnterCode(code), "wrong, used or too old")
    assert code.replace("-", "").encode() not in b"".join(
        p.read_bytes() for p in host.home.glob("club*")
    )


async def test_rivals_in_a_game_cannot_become_one_account(host):
    _, ada, bea = await shared(host.server)
    await bea.refused(club.EnterCode(await ada.ask(club.NewLinkCode())), "in a game with ada")


async def test_guessing_is_limited_by_network_however_one_connects(host):
    code = await Client(host.server, "ada").ask(club.NewLinkCode())
    for n in range(10):
        guesser = Client(host.server, f"eve{n}", address=f"2001:db8::{n}")
        await guesser.refused(
            m.Join("ABCDEF") if n % 2 else club.EnterCode("ABCD"), "wrong|no such"
        )
    await guesser.refused(club.EnterCode(code), "too many wrong codes")
    await Client(host.server, "bea", address="2001:db8:1::1").ask(club.EnterCode(code))


async def test_a_removed_key_is_hung_up_on_and_comes_back_a_stranger(host):
    first, second = Client(host.server, "ada"), Client(host.server, "laptop")
    await first.ask(m.Start(ALONE))
    await second.ask(club.EnterCode(await first.ask(club.NewLinkCode())))
    await second.refused(club.RemoveDevice("key-laptop"), "came in with that one")
    await Client(host.server, "eve").refused(club.RemoveDevice("key-ada"), "no such device")
    await second.ask(club.RemoveDevice("key-ada"))
    assert "removed" in first.farewells[0] and not second.farewells
    await host.restart()
    stranger = Client(host.server, "ada")
    assert stranger.connection.player.name == "ada 2" and await stranger.ask(m.ListSaves()) == []


@pytest.mark.parametrize("guest_makes_the_code", [True, False])
async def test_a_guest_becomes_an_account_with_their_games(host, guest_makes_the_code):
    cy, keyed = guest(host, "cy"), Client(host.server, "laptop")
    await cy.ask(m.Start(ALONE))
    maker, taker = (cy, keyed) if guest_makes_the_code else (keyed, cy)
    await taker.ask(club.EnterCode(await maker.ask(club.NewLinkCode())))
    await cy.leave()
    (account,) = host.club.accounts.all()
    assert not account.is_guest and len(await keyed.ask(m.ListSaves())) == 1


async def test_a_guest_who_did_nothing_holds_no_name(host):
    await guest(host, "cy").leave()
    assert Client(host.server, "cy").connection.player.name == "cy"


async def test_a_long_visit_is_noted_before_it_ends(host):
    await Client(host.server, "ada").ask(club.GetLeaderboard())
    came = host.club.named("ada").seen
    host.forward(3600)
    await eventually(lambda: host.club.named("ada").seen >= came + 3600)


async def test_abandoned_guests_expire_only_if_the_host_says_so(host):
    await (cy := guest(host, "cy")).ask(m.Start(ALONE))
    await cy.ask(m.PutSettings(Settings(theme="light")))
    await Client(host.server, "ada").ask(m.Start(ALONE))
    match = seated(some_match(), "ada", "cy")
    match.seats[1].owner = guest_id(CODE)
    store_match(host.home, match)
    await host.restart(down_for=40 * DAY)
    await host.restart(guest_days=50)
    assert len(host.server.store.entries()) == 3
    host.forward(11 * DAY)
    await eventually(lambda: [account.name for account in host.club.accounts.all()] == ["ada"])
    assert len(host.server.store.entries()) == 2 and not list(host.home.glob("players/guest*"))
    assert host.club.results.get(match.id).placings[1].quit


async def test_namesakes_from_before_there_were_accounts_both_keep_their_games(host):
    for owner in (guest_id(CODE), "key-ada"):
        match = seated(some_match(), "Ada")
        match.seats[0].owner = owner
        match.terms = type(match.terms)(owner)
        store_match(host.home, match)
    await host.restart()
    clients = Client(host.server, "ada"), guest(host, "ada")
    assert [client.connection.player.name for client in clients] == ["Ada", "Ada 2"]
    assert [len(await client.ask(m.ListSaves())) for client in clients] == [1, 1]


def test_there_is_a_database_of_every_version():
    assert [path.stem for path in FIXTURES] == [f"club-{n + 1}" for n in range(len(MIGRATIONS))]


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_a_database_of_every_version_opens_whole(tmp_path, fixture):
    shutil.copy(fixture, tmp_path / CLUB_FILE)
    with contextlib.closing(ClubDatabase(tmp_path)) as database:
        standings = [(row.name, round(row.rating)) for row in Results(database).leaderboard()]
        counts = {
            table: database.value(f"SELECT count(*) FROM {table}")
            for table in ("credentials", "chat", "mutes", "placings", "puzzles", "dailies")
        }
        kept = database.rows("SELECT accuracy, kind FROM reviews JOIN mistakes USING (account)")
        stars, leagues = Stars(database).of("key-ada"), Leagues(database).all()
    if int(fixture.stem.removeprefix("club-")) >= 6:
        assert (stars, [each.champions() for each in leagues]) == ({"harvest": 2}, [["key-ada"]])
    assert kept == [(81.5, "prize")] * (int(fixture.stem.removeprefix("club-")) >= 5)
    assert standings == [("ada", 1579), ("bea", 1421)]
    since_2 = dict.fromkeys(("puzzles", "dailies"), int(fixture.stem != "club-1"))
    assert counts == {"credentials": 3, "chat": 1, "mutes": 1, "placings": 2} | since_2


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    (tmp_path / CLUB_FILE).write_text("oops" * 100)
    with pytest.raises(SaveError, match=r"club\.sqlite3 cannot be used: file is not a database"):
        ClubDatabase(tmp_path).fact("anything")
    assert (tmp_path / CLUB_FILE).read_text() == "oops" * 100


async def test_a_database_with_damaged_bytes_is_refused_or_usable(tmp_path):
    """The benchmark `fuzz` goes on much longer."""
    outcomes = {await try_damaged_club(tmp_path / str(seed), Random(seed)) for seed in range(140)}
    assert outcomes == {True, False}


@pytest.mark.parametrize("direction", [1, -1])
async def test_of_two_ratings_linking_keeps_the_surer(host, direction):
    for names in (("ada", "bea"), ("ada", "bea"), ("bea", "alt")):
        match = seated(some_match(), *names, hints=False, loading=False, rated=True)
        loser = Client(host.server, names[0])
        Client(host.server, names[1])
        await loser.ask(m.Resume(store_match(host.home, match).name))
        await loser.ask(m.Resign())
    before = {row.name: row.rating for row in host.club.results.leaderboard()}
    maker, taker = [Client(host.server, name) for name in ("ada", "alt")][::direction]
    await taker.ask(club.EnterCode(await maker.ask(club.NewLinkCode())))
    (after,) = (
        s for s in host.club.results.leaderboard() if s.name == maker.connection.player.name
    )
    assert (after.rating, after.played) == (before["ada"], 3)
