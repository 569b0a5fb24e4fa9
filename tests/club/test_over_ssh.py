"""The club as its members and its host meet it: by the OpenSSH client, and `whomp host`."""

import json
import re
import stat
import time
import zipfile

import pytest

from tests.support.clocks import DAY, HOUR
from tests.support.games import some_match, store_match
from tests.support.hosting import key_of
from tests.support.openssh import MENU, ClubServer, fingerprint_of, host, identity_of, needs_ssh
from tests.support.terminal import whomp
from tests.support.waiting import wait_for
from whomp.saves.match import Terms

pytestmark = needs_ssh
DOWN, RIGHT, ESCAPE, QUIT = "\x1b[B", "\x1b[C", "\x1b", "\x03"


@pytest.fixture
def server(tmp_path):
    with ClubServer(tmp_path) as running:
        yield running


def store_game(home, *names, seed=1, **terms):
    """Rated Propaganda with a bot in the last seat, at the first player's turn."""
    match = some_match(players=len(names) + 1, seed=seed, rules={"target": "200"})
    for seat, name in zip(match.seats, names, strict=False):
        seat.name, seat.bot, seat.owner = name, None, identity_of(name)
    match.terms = Terms(identity_of(names[0]), hints=False, loading=False, rated=True, **terms)
    store_match(home / "hosted", match)
    return match


def end_turn(screen, name):
    if "push rivals" in screen.sees(f"{name}: "):
        screen.does(":end\r", "e end turn")
    screen.send(":end\r")
    wait_for(lambda: re.search("is (to decide|playing|thinking)", screen.text), screen.read)


def notifier(folder, body="cat >> notified"):
    (program := folder / "tell me; now").write_text(f"#!/bin/sh\ncd '{folder}'\n{body}\n")
    program.chmod(0o755)
    (folder / "notified").touch()
    return program


def notified(folder):
    lines = (folder / "notified").read_text().splitlines()
    return [(each["event"], each["player"]) for each in map(json.loads, lines)]


def allowing(folder, *names):
    (keys := folder / "allowed").write_bytes(b"".join(key_of(n).export_public_key() for n in names))
    return keys


def test_a_second_device_is_told_how_to_link_and_can_be_removed_again(server):
    with server.visit("ada", wanted="You are ada.") as first:
        first.does("p", "Set-up")
        first.does("q", "Continue")
        with server.visit("ada", ["laptop"], "link this device") as second:
            assert "Continue" not in second.sees("You are ada 2.")
            first.does("al", "Your link code")
            second.does(f"ae{first.finds(r'link code: ([A-Z0-9-]+)').lower()}\r", "Account  ada ")
            second.sees(fingerprint_of("ada")[:23])
            second.does("q", "Continue")
            first.does("\rd", "Remove a device")
            first.sees(fingerprint_of("laptop")[:23])
            first.send("\ry")
            assert "removed from the account" in second.farewell()
    assert [(row["name"], row["keys"]) for row in host("players", "--json")] == [
        ("ada", [fingerprint_of("ada")])
    ]


def test_settings_change_a_name_once_it_is_typed_and_only_to_a_free_one(server):
    with server.visit("ada"), server.visit("bea") as bea:
        bea.does("s\x15Ada\r", "is taken")
        bea.sees("Name         bea")
        bea.does(f"\x1b[A\x15Adam{ESCAPE}", "You are Adam.")
    assert server.log.count("is now called") == 1


def test_a_guest_becomes_an_account(server):
    with server.visit("cy", []) as guest:
        guest.does("p", "Set-up")
        guest.does("qa", "You are a guest")
        guest.send("l")
        code = guest.finds(r"link code: (\S+)")
    with server.visit("cy", wanted="You are cy 2") as keyed:
        keyed.does(f"ae{code}\rq", "Continue")
    assert [(row["name"], row["guest"]) for row in host("players", "--json")] == [("cy", False)]


def test_a_closed_server_admits_a_friend_by_an_invitation_and_shows_nothing_before(tmp_path):
    with ClubServer(tmp_path, "--allow", allowing(tmp_path, "ada")) as server:
        refusal = server.run("bea").stderr
        assert fingerprint_of("bea") in refusal and "Ask the host for an invitation" in refusal
        assert f"refused 'bea' ({fingerprint_of('bea')}) from 127.0.0.1" in server.log
        assert server.turns("ada") == []
        with server.visit("ada", ["spare", "ada"]):
            host("motd", "Members only")
        code = host("invite")
        assert server.run("bea", "turns").returncode == 1
        with server.visit("bea", wanted="Code:") as bea:
            bea.does("ABCD-EFGH\r", "wrong, used or too old")
            assert b"Members only" not in bea.raw and b"ada" not in bea.raw
            with server.visit("ada", ["spare", "ada"]):  # is not stopped at her first key
                pass
            bea.does(f"x\x7f{code.lower()}\r", "Members only")
        server.restart()
        with server.visit("bea"):
            assert "Permission denied" in server.run("cy").stderr
        host("invite")
        with server.visit("cy", wanted="Code:") as cy:
            cy.send(f"{code}\r" * 3)
            assert "no good code" in cy.farewell()
        server.forward(7 * DAY)
        assert "Permission denied" in server.run("cy").stderr
        assert code not in server.log


def test_on_a_closed_server_a_linked_key_stands_and_falls_with_the_listed_one(tmp_path):
    with ClubServer(tmp_path, "--allow", allowing(tmp_path, "ada", "bea")) as server:
        with server.visit("ada") as ada:
            ada.send("al")
            code = ada.finds(r"link code: (\S+)")
        with server.visit("ada", ["laptop"], "Code:") as laptop:
            laptop.does(f"{code}\r", "You are ada.")
            allowing(tmp_path, "bea")
            assert "no longer allowed" in laptop.farewell()


def test_a_friend_with_no_key_comes_back_to_a_closed_server_by_the_rejoin_code(tmp_path):
    with ClubServer(tmp_path, "--allow", allowing(tmp_path, "ada")) as server:
        assert "without a key" in server.run("cy", keys=[]).stderr
        code = host("invite")
        for _ in range(2):
            with server.visit("cy", [], "Code:") as cy:
                cy.does(f"{code}\r", "You are cy.")
                code = cy.finds(r"rejoin code: (\S+)")


def test_guessing_at_the_door_is_limited_across_connections(tmp_path):
    with ClubServer(tmp_path, "--allow", allowing(tmp_path, "ada")) as server:
        code = host("invite")
        for tries in ("1\r2\r3\r",) * 3 + (f"4\r{code}\r",):
            with server.visit("eve", wanted="Code:") as eve:
                eve.send(tries)
                farewell = eve.farewell()
        assert "too many wrong codes" in farewell


def test_a_slow_game_goes_on_by_deadlines_across_a_kill_with_nobody_online(tmp_path, home):
    games = [store_game(home, "ada", "bea", days=days, seed=days) for days in (3, 1)]
    with ClubServer(tmp_path, "--notify", notifier(tmp_path)) as server:
        wait_for(lambda: notified(tmp_path) == [("turn", "ada")] * 2)
        assert [turn["table"] for turn in server.turns("ada")] == [games[1].id, games[0].id]
        assert server.run("ada", "turns").stdout.count("Propaganda, round 3") == 2
        assert server.run("bea", "turns").stdout == ""
        with server.visit("ada", wanted="Your turn in 2 games") as ada:
            ada.send("y")
            end_turn(ada, "ada")
            ada.sees("n next game")
            ada.does("n", "3 days left")
        (turn,) = server.turns("bea")
        assert turn["deadline"] - time.time() == pytest.approx(DAY, abs=120)
        server.process.kill()
        server.forward(10 * DAY)
        server.restart()
        (later,) = server.turns("bea")
        assert later["deadline"] - turn["deadline"] == pytest.approx(10 * DAY, abs=120)
        server.forward(20 * HOUR)
        wait_for(lambda: ("deadline", "bea") in notified(tmp_path))
        server.forward(5 * HOUR)
        wait_for(lambda: [turn["round"] for turn in server.turns("ada")] == [4, 3])
        with server.visit("bea", wanted="Continue") as bea:
            bea.does("cv", "bea is out of time")
            bea.does("q#y", "Ratings")
        with server.visit("ada", wanted="You won Propaganda against bea. Your rating: 1579"):
            pass


def test_turns_is_the_only_command(server, tmp_path):
    for command in ("id", "turns; id", "turns --json --json", f"touch {tmp_path}/ran", "turns\nid"):
        done = server.run("ada", command)
        assert done.returncode and not done.stdout
    assert server.turns("ada") == [] == host("players", "--json")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("body", ["cat >> notified; exit 3", "cat >> notified; sleep 600"])
def test_a_notifier_that_fails_or_hangs_harms_no_game(tmp_path, home, body):
    store_game(home, "ada", "bea", days=1)
    with ClubServer(tmp_path, "--notify", notifier(tmp_path, body)) as server:
        with server.visit("ada", wanted="Your turn") as ada:
            ada.send("y")
            end_turn(ada, "ada")
        wait_for(lambda: ("turn", "bea") in notified(tmp_path))
        wait_for(lambda: "sleep" in body or "its exit status was 3" in server.log)
    assert server.process.returncode == 0


def test_a_notifier_may_be_named_from_the_current_folder(tmp_path, home):
    store_game(home, "ada", "bea", days=1)
    program = f"./{notifier(tmp_path).name}"
    with ClubServer(tmp_path, "--notify", program, cwd=tmp_path) as server:
        with server.visit("ada", wanted="Your turn") as ada:
            ada.send("y")
            end_turn(ada, "ada")
        wait_for(lambda: ("turn", "bea") in notified(tmp_path))


def test_the_lobby_has_people_chat_invitations_and_watchers(tmp_path):
    with (
        ClubServer(tmp_path, "--notify", notifier(tmp_path)) as server,
        server.visit("ada") as ada,
        server.visit("bea") as bea,
        server.visit("eve") as eve,
    ):
        for screen in (ada, bea, eve):
            screen.does("j", "3 online")
        eve.send("s[b]$(boo)\r")
        ada.sees("eve: [b]$(boo)")
        ada.does(f"p{DOWN * 2}\rm", "eve muted")
        assert "boo" not in ada.does("shello\r", "ada: hello")
        ada.does(f"p{DOWN}\ri", "Invite bea")
        ada.does("\r", "for bea")
        bea.sees("You are invited to Propaganda with ada.")
        bea.sees("invites you")
        bea.does("\r", "The opener starts")
        ada.sees("B  bea")
        ada.send("\r")
        eve.sees("set-up")
        eve.does("w", "1 watching")
        eve.send("cgood luck\r")
        eve.sees("eve (watching): good luck")
        bea.does("#y", "called off")
        bea.does("\x7fc", "eve (watching): good luck")
        ada.sees("called off")
        assert "good luck" not in ada.does("\x7fc", "Nothing said yet")
        assert notified(tmp_path) == [("invitation", "bea")]


def test_a_table_is_paused_resigned_rated_and_played_again(tmp_path, home):
    match = store_game(home, "ada", "bea")
    with (
        ClubServer(tmp_path, "--notify", notifier(tmp_path)) as server,
        server.visit("ada", wanted="Continue") as ada,
        server.visit("bea", wanted="Continue") as bea,
    ):
        ada.does("c", "ada: ")
        bea.does("c", "ada is to decide")
        ada.send("p")
        bea.sees("pause, as ada asks")
        bea.send("p")
        ada.sees("Paused by agreement")
        ada.does("p", "ada: ")
        bea.does("!", "after 2 minutes without a move")
        server.forward(121)
        bea.sees("! start a clock")
        bea.send("!")
        ada.sees("bea starts a clock")
        server.forward(121)
        bea.sees("bea: ")
        ada.send("#y")
        bea.sees("Ratings: bea 1579 (+79), ada 1421 (-79).")
        bea.does("#y", "Game over")
        ada.sees("Rematch: offer one")
        ada.does("n", "for bea")
        bea.sees("Rematch: accept the offer")
        bea.does("n", "Set-up")
        assert [row["table"] != match.id and row["begun"] for row in host("tables", "--json")] == [
            True
        ]
        assert {("result", "ada"), ("result", "bea")} < set(notified(tmp_path))
        with server.visit("eve") as eve:
            assert re.search(r"1 +bea +1579\? +1 +1", eve.does("b", "1421?"))
            eve.does("\rh", "ahead 1, level 0, behind 0")
            eve.does("qqa", "bea won in round 3")
            eve.does("\r", "Replay")


def test_a_troublemaker_is_known_by_their_new_name_and_a_ban_can_free_their_games(tmp_path, home):
    store_game(home, "eve", "ada", days=1)
    with ClubServer(tmp_path) as server, server.visit("ada") as ada:
        with server.visit("eve") as eve:
            eve.does("jsboo\r", "eve: boo")
            eve.does("cAAAAAA\r", "no such table")
        assert "'eve' gave a wrong code" in server.log
        with server.visit("eve") as eve:
            eve.does("an\x15Angel\r", "Account  Angel")
        ada.does("j", "Angel: boo")
        host("ban", "Angel")
        wait_for(lambda: "boo" not in ada.text, ada.read)
        assert [table["waiting_for"] for table in host("tables", "--json")] == ["Angel"]
        host("ban", "Angel", "--resign")
        ada.sees("You won Propaganda against")
        assert host("tables", "--json") == []


def test_the_host_sees_tells_kicks_and_bans(server, home):
    control = home / "hosted" / "control"
    assert [stat.S_IMODE(p.stat().st_mode) for p in (control, control / "socket")] == [0o700, 0o600]
    with server.visit("ada") as ada, server.visit("eve") as eve:
        eve.does("an\x15[red]$(x) é\r", "Account  [red]$(x) é")
        ada.does("p", "Set-up")
        (table,) = host("tables", "--json")
        who = {row["name"]: row["table"] for row in host("who", "--json")}
        assert who == {"ada": table["table"], "[red]$(x) é": None} and "[red]" in host("who")
        assert host("say", "Back\x1b[2J", "at ten") == "Said to 2 players."
        ada.sees("Host: Back[2J at ten")
        host("kick", "ADA")
        assert "disconnected you" in ada.farewell()
        host("ban", "[red]$(x) é")
        assert "banned" in eve.farewell()
    server.restart()
    with server.visit("someone", ["eve"], "banned this account"), server.visit("ada"):
        assert server.run("eve", "turns").returncode == 1
    assert f"refused '[red]$(x) é' ({fingerprint_of('eve')})" in server.log
    host("unban", "[red]$(x) é")
    with server.visit("eve"):
        for arguments, cause in (
            (("kick", "zed"), "nobody here is called 'zed'"),
            (("unban", "eve", "x"), "nobody here"),
            (("say", "x" * 201), "1 to 200 characters"),
            (("restore", server.process.args[1]), "stop it first"),
        ):
            done = whomp("host", *arguments)
            assert done.returncode == 2 and cause in done.stderr


def test_a_backup_taken_during_play_restores_whole_elsewhere(tmp_path, home, monkeypatch):
    store_game(home, "ada", "bea", days=1)
    backup = tmp_path / "club.zip"
    with ClubServer(tmp_path) as server, server.visit("ada", wanted="Your turn") as ada:
        (home / "maps" / "ours.json").write_text("{}")
        ada.does(f"s{DOWN * 3}{RIGHT}", "light")
        ada.send("qy")
        end_turn(ada, "ada")
        ada.does("csee you\r", "ada: see you")
        host("motd", "Moving house")
        assert "1 save" in host("backup", backup)
        key, before = re.search(r"host key (\S+)", server.log)[1], host("players", "--json")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    monkeypatch.setenv("WHOMP_HOME", str(elsewhere := tmp_path / ("far away " * 15)))
    assert "no server is running" in whomp("host", "who").stderr
    host("restore", backup)
    with ClubServer(tmp_path) as server, server.visit("bea", wanted="Moving house") as bea:
        assert key in server.log and (elsewhere / "maps" / "ours.json").exists()
        assert host("players", "--json")[0]["keys"] == before[0]["keys"]
        bea.does("yc", "ada: see you")
        with server.visit("ada") as ada:
            ada.does("s", "light")
    assert "before-restore" in host("restore", backup)
    assert len(list(elsewhere.glob("before-restore-*/hosted/saves/*-auto.whomp"))) == 1


def test_what_is_not_a_whole_backup_changes_nothing(tmp_path, home):
    with ClubServer(tmp_path):
        host("backup", backup := tmp_path / "club.zip")
    key, whole = (home / "hosted" / "host_key").read_bytes(), backup.read_bytes()
    with zipfile.ZipFile(backup, "a") as archive:
        archive.writestr("maps/../../escaped", "")
    for data in (backup.read_bytes(), whole[:-100], whole[:200] + b"\0" * 99 + whole[299:], b""):
        backup.write_bytes(data)
        done = whomp("host", "restore", backup)
        assert done.returncode == 2 and "is not a whole backup" in done.stderr
    assert "is not a backup" in whomp("host", "backup", home / "hosted" / "host_key").stderr
    assert (home / "hosted" / "host_key").read_bytes() == key
    assert sorted(path.name for path in home.iterdir() if path.is_dir()) == ["hosted", "maps"]


def test_one_folder_has_one_server(server):
    done = whomp("serve", "--port", 0)
    assert done.returncode == 2 and "a server is running in" in done.stderr
    with server.visit("ada", wanted=MENU):
        assert [row["name"] for row in host("who", "--json")] == ["ada"]


@pytest.mark.parametrize("options", [(), ("--web", 0, "--open", "--web-url", "https://a.example")])
def test_a_notification_has_the_tables_url_where_there_is_a_page(tmp_path, home, options):
    match = store_game(home, "ada", "bea", days=1)
    with ClubServer(tmp_path, "--notify", notifier(tmp_path), *options) as server:
        with server.visit("ada", wanted="Your turn") as ada:
            ada.send("y")
            end_turn(ada, "ada")
        wait_for(lambda: ("turn", "bea") in notified(tmp_path))
    told = json.loads((tmp_path / "notified").read_text().splitlines()[-1])
    assert told["url"] == (f"https://a.example/?table={match.id}" if options else None)
