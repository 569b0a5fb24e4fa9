"""Playing line by line."""

import json
import re
import subprocess
import sys
from random import Random

import pytest

from tests.support.games import some_match, store_match
from tests.support.openssh import ClubServer, Screen, needs_ssh
from tests.support.talking import Talk, is_speakable, piped
from tests.support.terminal import WHOMP, Terminal, whomp
from tests.support.waiting import wait_for
from whomp.core.practice.puzzle import puzzles_of

PROPAGANDA = "play", "propaganda", "--plain", "--seats", "human:Ada,hare", "--seed", 3
CAPITALS = "play", "capitals", "--plain", "--seats", "human:Ada,hare,mule", "--seed", 3


def position():
    [save] = json.loads(whomp("saves", "--json").stdout)
    return json.loads(whomp("show", save["name"], "--json").stdout)["position"]


@pytest.mark.parametrize(
    "table",
    [
        "propaganda --seats human:Ada,greedy,human:Bea --rule round-limit=8",
        "capitals --seats human:Ada,greedy,human:Bea --preset campaign --rule round-limit=3",
    ],
)
def test_a_whole_game_by_its_lists_of_moves_is_all_speakable(table):
    rng = Random(1)
    with Talk(WHOMP, "play", *table.split(), "--plain", "--seed", "5") as talk:
        talk.listen()
        said = talk.says("orders casualties=ask roll=ask")
        while said.endswith("> "):
            assert len(talk.says(rng.choice(["look", "look peru", "armies", "threats", ""]))) > 9
            choices = re.findall(r"(?m)^(\d+)\. .* \((.*)\)$", talk.says("moves"))
            said = talk.says(rng.choice(rng.choice(choices)))  # by its number, or in notation
            assert re.search("Ada|Bea", said) and "not a move" not in said
        assert talk.process.wait(20) == 0
    assert re.search(r" wins\.| share the win\.", said) and "Luck: " in said
    assert "To learn from your mistakes, type whomp review." in said
    assert [row for row in talk.heard.splitlines() if not is_speakable(row)] == []


def test_a_wrong_line_gets_its_reason_and_the_prompt_and_the_end_of_input_saves():
    lines = "place Atlantis", "7", "undo", "x" * 5000, "\x1b[2Jlook \x07Per", "PLACE  peru"
    answers = piped(lines, *PROPAGANDA).split("> \n")
    reasons = "no territory 'Atlantis'", "no choice 7", "undo", "at most 1000", "not a move"
    assert all(reason in answer for reason, answer in zip(reasons, answers[1:], strict=False))
    assert answers[6].startswith("Ada places the 2 in Peru.\n") and "\x1b" not in "".join(answers)
    resumed = piped(["armies", "save Tuesday", "quit", "end"], "resume", "--plain")
    assert "the 2 in Peru" in resumed and "Saved as Tuesday" in resumed
    assert resumed.count("> ") == 3


def test_a_claim_is_not_offered_as_another_choice_than_ending():
    tokens = "tokens=Per,Per,Bra,Per;Jpn,Ala,Ala,Ala"
    start = f"propaganda seats=2 round=1 order=RB turn=R phase=move dice=4,5 budget=9 {tokens}"
    said = piped(["R3 Per"], *PROPAGANDA, "--position", start)
    assert "9 left. Or type end." in said and "claim Peru. Type end." in said


def test_lines_as_windows_saves_them_play_the_same():
    typed = b"\xef\xbb\xbfplace Peru\r\n\r\n\xff\r\nplace Brazil"
    assert "Ada places the 3 in Brazil." in piped(typed, *PROPAGANDA)


def test_capitals_takes_short_forms_and_says_units_in_words():
    lines = (
        *("place northern europe", "buy Northern Europe 2", "undo", "buy Northern Europe 2"),
        *("end", "attack Northern Europe Great Britain 99", "attack Northern Europe Great Britain"),
        *("look Great Britain", "rules", "help"),
    )
    said = piped(lines, *CAPITALS, "--preset", "campaign", "--rule", "deal=random")
    assert said.count("Ada buys 2 infantry in Northern Europe.") == 2
    assert re.search(
        r"Ada takes Great Britain held by \w+, from Northern Europe with \d+ inf", said
    )
    assert "borders Iceland, " in said and "\nAttacking\n" in said
    assert position()["phase"] == "attack"


def test_a_hint_is_a_line_that_can_be_typed_back():
    with Talk(WHOMP, *map(str, PROPAGANDA)) as talk:
        talk.listen()
        move, words = re.search(r"(?m)^Hint: (.*)\n1\. Place (.*?):", talk.says("hint")).groups()
        assert f"Ada places {words}." in talk.says(move)


def test_a_resumed_game_begins_with_what_the_others_did(home):
    store_match(home, some_match("capitals", 3, preset="campaign"))
    said = piped([], "resume", "--plain")
    assert 1 <= said.count("'s turn.") <= 4 and "Set-up" not in said


def test_the_menu_leads_to_games_and_puzzles_and_keeps_the_setting():

    lines = "contnue", "continue", "play Capitals isles", "leave", "games", "1", "resign"
    said = piped([*lines, "resign YES", "plain ON", "puzzle capitals"], "--plain")
    assert "did you mean continue?" in said and "no unfinished game" in said
    assert said.count("Capitals, on the map") == 3 and "was called off" in said
    assert any(puzzle.goal in said for puzzle in puzzles_of("capitals"))
    assert piped([]).endswith("Menu> \n")


def test_a_dumb_terminal_chooses_it_and_ctrl_c_leaves_the_game_saved():
    with Terminal(WHOMP, *PROPAGANDA[:2], *PROPAGANDA[3:], env={"TERM": "dumb"}) as terminal:
        terminal.sees("place your 2")
        terminal.send("place Perx\x7fu\r")
        terminal.sees("place your 3")
        terminal.send("\x03")
        assert terminal.ends() == 0 and b"\x1b" not in terminal.raw
    assert "the 2 in Peru" in piped(["armies"], "resume", "--plain")


def test_it_does_not_import_textual():
    program = """import atexit, sys, whomp.tui.cli as cli
atexit.register(lambda: print("textual" in sys.modules)); cli.main()"""
    command = [sys.executable, "-c", program, *map(str, CAPITALS)]
    done = subprocess.run(command, input="moves\n", capture_output=True, text=True, timeout=60)
    assert done.stdout.endswith("> \nFalse\n")


@needs_ssh
def test_over_ssh_a_setting_chooses_it_and_it_shares_a_table_with_a_screen(tmp_path):
    with ClubServer(tmp_path) as server:
        with Screen(*server.ssh("Ada"), env={"TERM": "dumb"}) as first:
            first.sees("You are Ada.")
            first.does("\x1c\x1aplain on\r", "uses plain text")
            first.send("\x04")
            assert first.ends() == 0 and b"\x1b" not in first.raw
        with Talk(*server.ssh("Ada")) as ada, server.visit("Bea") as bea:
            ada.listen()
            assert "Seat 2: open" in ada.says("open propaganda")
            bea.does("j", "Ada")
            bea.does("\r", "waiting for players")
            ada.hears("Bea")
            ada.says("start")
            bea.does("c[b]hello\r", "[b]hello")
            ada.hears("Bea: [b]hello\n")
            assert "Hints are off" in ada.says("hint")
            ada.says("say good luck")
            bea.sees("good luck")
        script = "leave\nplay capitals\narmies\n"
        done = subprocess.run(server.ssh("Ada"), input=script, capture_output=True, text=True)
        assert done.returncode == 0 and "an income of" in done.stdout


@needs_ssh
def test_news_does_not_eat_a_half_typed_line(tmp_path):
    dumb = {"TERM": "dumb"}
    with ClubServer(tmp_path) as server, Screen(*server.ssh("Ada"), env=dumb) as ada:
        ada.sees("Menu>")
        ada.does("open propaganda\r", "Seat 2: open")
        with server.visit("Bea") as bea:
            bea.does("j", "Ada")
            bea.does("\r", "waiting for players")
            ada.does("say good luxk\x7f\x7f", "say good lu")
            bea.send("chello\r")
            ada.sees("Bea: hello")
            wait_for(lambda: ada.raw.endswith(b"> say good lu"), ada.read)
            ada.send("ck\r")
            bea.sees("Ada: good luck")


def test_a_win_that_is_still_to_come_is_said_again_beside_a_new_threat():
    position = (
        "capitals seats=2 round=8 order=RB turn=R phase=attack crowns=4,13 capitals=Aiz,Sad,Tsu "
        "lands=Kag:R9/3/3,Ech:B20/3/3,Tsu:B1,Aiz:B1,Sad:B1,*:N1"
    )
    table = "capitals --map japan --preset campaign --seats human:Ada,easy --seed 1 --plain"
    with Talk(WHOMP, "play", *table.split(), "--position", position) as talk:
        assert "wins next turn" in talk.listen()
        said = talk.says("attack Kag Sad")
    assert "Ada takes Sado" in said and "capital you hold, Sado" in said
    assert "wins next turn" in said
