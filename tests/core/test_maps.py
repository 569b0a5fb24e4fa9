import csv
import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.support.boards import (
    CONQUEST,
    DOMINATION,
    check_layout,
    check_shapes,
    check_steering,
    grid_map,
)
from tests.support.games import advance
from whomp.core import MapError, SetupError, Table, new_game, read_map
from whomp.core.board.files import Reading, builtin_map, parse_map
from whomp.core.registry import GAMES, Setup
from whomp.tui.client.terminal.map.layout import lay_out
from whomp.tui.client.web.shapes import shapes_of


def read(text):
    return parse_map(text.encode(), "twin.map")


def test_the_shipped_boards():
    world, isles = builtin_map("world"), builtin_map("isles")
    assert (world.size, len(world.borders), isles.size) == (42, 83, 24)
    assert [world.cards.count(kind) for kind in range(3)] == [14] * 3


def test_both_formats_give_the_same_board():
    report = read(DOMINATION)
    assert report.board.data == parse_map(CONQUEST.encode(), "Twin_Isles.map").board.data
    assert (report.board.size, report.borders, report.one_way, report.warnings) == (6, 6, 0, ())
    assert report.board.data.continents == {"West Isle": 2, "Île Est": 3}


@pytest.mark.parametrize("text", [DOMINATION, CONQUEST], ids=["domination", "conquest"])
@given(
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]),
    ending=st.sampled_from(
        ["\n", "\r\n", "\r", "\n\n", " \t\r\n", "\n; a remark\n", " ; why\n", "\n# note\n"]
    ),
    header=st.sampled_from([str.upper, str.title, lambda h: f"  [ {h[1:-1]} ]"]),
    blank=st.sampled_from([" ", "\t", "  "]),
    extra=st.sampled_from(["", "\n[Notes]\nanything = at, all"]),
)
def test_how_a_file_is_saved_makes_no_difference(text, encoding, ending, header, blank, extra):
    lines = [header(row) if row.startswith("[") else row for row in (text + extra).split("\n")]
    changed = ending.join(row.replace(" ", blank).replace(",", f"{blank},{blank}") for row in lines)
    # Two accents among English remarks fit several code pages, so that one is named.
    given = encoding if encoding == "cp1252" else None
    report = parse_map(changed.encode(encoding), "twin.map", Reading(given))
    assert report.board.data == read(text).board.data


@pytest.mark.parametrize("text", [DOMINATION, CONQUEST], ids=["domination", "conquest"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_the_western_code_page_is_guessed(text, ending):
    report = parse_map(text.replace("\n", ending).encode("cp1252"), "twin.map")
    assert (report.encoding, report.board.data) == ("cp1252", read(text).board.data)


def test_neighbours_may_repeat_or_differ_in_case():
    changed = CONQUEST.replace(
        "West Isle,Mid Vale,Crêt", "WEST ISLE,mid vale,CRÊT,Mid Vale,North Cape,"
    )
    assert read(changed).board.data == read(CONQUEST).board.data


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CONQUEST.replace("Crêt,Lagoon", "Crêt,Lagon"),
            "line 13: Fjord borders 'Lagon', which is not on the map; did you mean Lagoon?",
        ),
        (CONQUEST + "fjord,1,1,Île Est,Crêt", "line 15: there are two territories named fjord"),
        (CONQUEST + "Rock,1,1,Île Est", "line 15: no border joins Rock to the rest of the map"),
        (CONQUEST.replace("85,40,Île Est", "85,40,Île Ost"), "line 13: Fjord lies in 'Île Ost'"),
        (CONQUEST.replace("85,40", "85,north"), "line 13: y must be a number, not 'north'"),
        (CONQUEST.replace("[Continents]", ""), "the [continents] section is missing"),
        (DOMINATION.partition("[borders]")[0], "the [borders] section is missing"),
        (DOMINATION.replace("6 5 3", "6 5 9"), "line 25: there is no country number 9"),
        (DOMINATION.replace("5 Fjord", "4 Fjord"), "line 16: there are two countries numbered 4"),
        ('{"continents": {},\n "territories": [}', "line 2: not valid JSON"),
        ('// Ring\n{"territories": []}', "line 1: not valid JSON"),
        ('[{"territories": []}]', "one object"),
        ('{"continents": {}}', "a map needs 'territories'"),
        ("{" + '"a":[' * 50_000, "twin.map"),
        (DOMINATION.replace("Vale 1 15 40", "Vale 1 15"), "line 13: expected a number, a name"),
        (
            DOMINATION.replace("Vale 1 15", "Vale 1.5 15"),
            "line 13: a country's continent must be a whole",
        ),
        (DOMINATION.replace("Mid_Vale 1", "Mid Vale 7"), "line 13: there is no continent number 7"),
        (CONQUEST.replace("Isle=2", "Isle=2.5"), "line 5: a bonus must be a whole number"),
        (CONQUEST.replace("Isle=2", "Isle=-10000"), "line 5: a bonus must be from -9999 to 9999"),
        ("Dear diary", "not a Whomp, Domination or Conquest map"),
        ("", "the file is empty"),
        (grid_map(40, 26), "more than 1,000 territories"),
        (CONQUEST + " " * 1_000_000, "larger than 1 MB"),
    ],
    ids=lambda value: value[-30:] if len(value) < 100 else "",
)
def test_a_fault_names_file_line_and_cause(text, message):
    with pytest.raises(MapError) as error:
        read(text)
    assert str(error.value).startswith("twin.map") and message in str(error.value)


def test_too_few_territories_for_the_table():
    with pytest.raises(SetupError, match="has 6 territories, and Propaganda for 2 players needs 8"):
        new_game("propaganda", 2, board=read(CONQUEST).board)


def test_one_way_borders_are_honoured_unless_they_trap():
    report = read(DOMINATION.replace("2 1 3", "2 3"))
    assert (report.one_way, report.warnings, report.board.distances[1][0]) == (1, (), 5)
    report = read(DOMINATION.replace("2 1 3", "2"))
    assert report.one_way == 2 and "no way from Mid Vale" in report.warnings[0]
    assert report.board.neighbours[1] == (0, 2)


def test_points_and_cards_follow_the_formulas():
    board = read(grid_map(4, 3)).board  # 17 borders: a mean of 2.83
    assert {
        len(exits): points for exits, points in zip(board.neighbours, board.points, strict=True)
    } == {2: 8, 3: 8, 4: 7}
    assert [board.cards.count(kind) for kind in range(3)] == [4, 4, 4]


@given(st.lists(st.text(min_size=1, max_size=12), min_size=4, max_size=12))
def test_any_names_get_short_unique_labels_that_moves_can_use(names):
    names = [f"{name}{n}" for n, name in enumerate(names)]
    lands = [
        {"name": name, "continent": "c", "borders": [names[n - 1]], "centre": [n, n]}
        for n, name in enumerate(names)
    ]
    try:
        board = read(json.dumps({"continents": {"c": 1}, "territories": lands})).board
    except MapError as error:
        assert "two territories named" in str(error)
        return
    assert not any(char < " " or "\x7f" <= char <= "\x9f" for name in board.names for char in name)
    assert all(cell_len(code) <= 3 for code in board.codes)
    assert [board.find(code) for code in board.codes] == list(range(board.size))
    assert (
        Setup.of(new_game("capitals", 2, board=board, rules={"neutral": "off"})).build().board.data
        == board.data
    )


@given(
    st.sampled_from([DOMINATION, CONQUEST]),
    st.integers(0, 330),
    st.integers(0, 20),
    st.binary(max_size=6),
)
def test_a_mangled_file_is_a_board_or_a_map_error(text, at, cut, junk):
    raw = text.encode()
    try:
        board = parse_map(raw[:at] + junk + raw[at + cut :], "twin.map").board
    except MapError as error:
        assert str(error).startswith("twin.map") and str(error).isprintable()
    else:
        assert all(min(board.distances[land]) >= 0 for land in range(board.size))


def outside_maps():
    """WHOMP_TEST_MAPS may name a folder of other people's maps, with their counts in maps.tsv."""
    folder = os.environ.get("WHOMP_TEST_MAPS")
    rows = (
        csv.DictReader(Path(folder, "maps.tsv").read_text().splitlines(), delimiter="\t")
        if folder
        else ()
    )
    return [pytest.param(Path(folder, row["file"]), row, id=row["file"]) for row in rows]


@pytest.mark.parametrize(("path", "expected"), outside_maps())
def test_outside_maps_are_counted_drawn_and_played(path, expected):
    report = read_map(path)
    board = report.board
    counts = board.size, len(board.continents), report.borders, report.one_way
    assert counts == tuple(
        int(expected[key]) for key in ("territories", "continents", "borders", "one_way")
    )
    for size in (80, 18), (120, 28):
        check_layout(layout := lay_out(board, *size, 2))
        check_steering(layout)
    check_shapes(shapes_of(board))
    for name in GAMES:
        table = advance(Table(new_game(name, 3, board=board), 1), rounds=2)
        table.game.validate(table.state)
