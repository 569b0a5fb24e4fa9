"""Maps that are odd but sound are read rightly, and a doubt is never settled in silence."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.boards import CONQUEST, DOMINATION, grid_map
from whomp.core import MapError, Table, new_game
from whomp.core.board.files import Reading, parse_map
from whomp.core.errors import AmbiguousName

NAMES = ("North Cape", "Mid Vale", "South Bay", "Crêt", "Fjord", "Lagoon")
BONUSES = {"West Isle": 2, "Île Est": 3}


def read(text):
    return parse_map(text.encode(), "twin.map")


def centres(report):
    return [land.centre for land in report.board.data.territories]


def is_the_twin_isles(report, names=NAMES):
    board, clean = report.board, read(DOMINATION).board
    same_lands = list(board.continents.values()) == list(clean.continents.values())
    return same_lands and (board.names, board.neighbours) == (names, clean.neighbours)


@pytest.mark.parametrize(
    "text",
    [
        re.sub(r"(?m)^(\d \D\S* \d) \d+ \d+$", r"\1", DOMINATION),
        re.sub(r"(?m)^(\d \D\S* \d) \d+ \d+$", r"\1", DOMINATION).replace("Mid_Vale", "Mid Vale"),
        re.sub(r",\d+,\d+,", ",", CONQUEST),
        re.sub(r",\d+,\d+,", ",,,", CONQUEST),
    ],
    ids=["domination", "with a blank in a name", "conquest", "conquest with empty fields"],
)
def test_coordinates_may_be_left_out(text):
    report = read(text)
    assert is_the_twin_isles(report) and centres(report) == [None] * 6 and not report.warnings


def test_conquest_without_coordinates_may_name_everything_by_numbers():
    rows = "".join(f"{n},{n % 2 + 1},{n % 6 + 1},{(n - 2) % 6 + 1}\n" for n in range(1, 7))
    report = read(f"[Continents]\n1=2\n2=2\n[Territories]\n{rows}")
    assert (report.borders, report.one_way, centres(report)) == (6, 0, [None] * 6)


def test_domination_may_repeat_names():
    text = DOMINATION.replace("Crêt", "north_cape").replace("Lagoon", "Fjord")
    names = ["North Cape (West Isle)", "Mid Vale", "South Bay", "north cape (Île Est)"]
    assert is_the_twin_isles(read(text), (*names, "Fjord (Île Est) (5)", "Fjord (Île Est) (6)"))
    report = read(DOMINATION.replace("Île_Est", "West_Isle"))
    assert report.board.data.continents == {"West Isle (1)": 2, "West Isle (2)": 3}


_TOKENS = st.text("aAé1#/_-.\xa0[]", min_size=1, max_size=4) | st.just("x" * 70)


@given(st.lists(_TOKENS, min_size=2, max_size=2), st.lists(_TOKENS, min_size=6, max_size=6))
def test_any_names_that_domination_loads_keep_their_continents_and_borders(continents, names):
    continents = [f"{name}z" for name in continents]
    rows = ["[continents]", f"{continents[0]} 2 red", f"{continents[1]} -3 blue", "[countries]"]
    rows += [f"{n + 1} {name} {n // 3 + 1} {n}0 5" for n, name in enumerate(names)]
    report = read("\n".join(rows) + "\n[borders]" + DOMINATION.partition("[borders]")[2])
    assert is_the_twin_isles(report, report.board.names) and not report.warnings
    assert list(report.board.data.continents.values()) == [2, -3]


@pytest.mark.parametrize(
    ("typed", "name", "warning"),
    [
        ("Mid Vale", "Mid Vale", None),
        ("Sector\xa02", "Sector 2", None),
        ("Area 51 East", "Area 51 East", "line 13: read as 'Area 51 East' in continent 1"),
        ("Sector 2", "Sector 2", "line 13: read as 'Sector 2' in continent 1"),
    ],
)
def test_a_blank_in_a_countrys_name_shifts_no_field(typed, name, warning):
    report = read(DOMINATION.replace("Mid_Vale", typed))
    assert is_the_twin_isles(report, (NAMES[0], name, *NAMES[2:])) and centres(report)[1] == (
        15,
        40,
    )
    assert [text.partition(";")[0] for text in report.warnings] == ([warning] if warning else [])


def test_words_after_the_centre_and_no_break_spaces_between_fields_make_no_difference():
    for text in (DOMINATION.replace("15 40", "15 40 # hills"), DOMINATION.replace(" ", "\xa0")):
        assert is_the_twin_isles(read(text)) and centres(read(text)) == centres(read(DOMINATION))


@pytest.mark.parametrize(
    ("line", "name", "bonus", "warned"),
    [
        ("Zone 7 2 green", "Zone 7", 2, True),
        ("West Isle 2 light green", "West Isle", 2, False),
        ("West 2 0 255 0", "West", 2, True),
        ("#1_Zone 2 green", "#1 Zone", 2, False),
        ("//West 2 green", "//West", 2, False),
        ("West -2 green", "West", -2, False),
    ],
)
def test_odd_continents_in_domination(line, name, bonus, warned):
    report = read(DOMINATION.replace("West_Isle 2 green", line))
    assert is_the_twin_isles(report) and report.board.data.continents == {name: bonus, "Île Est": 3}
    assert [warning[:7] for warning in report.warnings] == (["line 8:"] if warned else [])


def test_a_continent_that_was_commented_out_takes_no_number():
    report = read(DOMINATION.replace("[continents]", "[continents]\n#Old 9 red"))
    assert report.board.data.continents == BONUSES
    assert report.warnings == ("line 8: this is taken for a comment, not a continent",)


def test_in_conquest_a_name_may_start_like_a_comment():
    text = CONQUEST.replace("Fjord", "#5").replace("West Isle", "#1") + "#Gone,1,1,#1,Lagoon\n"
    assert is_the_twin_isles(read(text), (*NAMES[:4], "#5", NAMES[5]))


def test_a_continent_listed_twice_or_without_land_is_named():
    report = read(CONQUEST.replace("Est=3", "Est=3\nWest Isle=9\nAtlantis=1"))
    assert report.board.data.continents == BONUSES | {"West Isle": 9}
    assert report.warnings == (
        "line 7: West Isle is also on line 5; this bonus, 9, counts",
        "the continent Atlantis has no territories, and is left out",
    )


def own_map(**first):
    lands = [
        {"name": name, "continent": "All", "borders": [NAMES[n - 1], NAMES[(n + 1) % 6]]}
        for n, name in enumerate(NAMES)
    ]
    rows = ",\n".join(map(json.dumps, [lands[0] | first, *lands[1:]]))
    return f'{{"continents": {{"All": 1}},\n"territories": [\n{rows}]}}'


def test_the_keys_and_words_of_our_own_format_may_be_in_any_case():
    typed = own_map(Points=9, CARD="Cannon", center=[1, 2], short=None)
    report = read(typed.replace('"territories"', '"Territories"').replace('"name"', '"NAME"'))
    assert report.board.data == read(own_map(points=9, card="cannon", centre=[1, 2])).board.data
    assert (report.board.points[0], report.warnings) == (9, ())


def test_a_misspelt_or_repeated_key_is_named_with_its_line():
    report = read(own_map(piont=9).replace('{"All": 1}', '{"All": 1, "all": 2}'))
    assert report.warnings == (
        "line 1: all is also on line 1; this bonus, 2, counts",
        "line 3: the key 'piont' is not known; did you mean points?",
    )
    with pytest.raises(MapError, match=r"line 3: .*'borders', and the key 'boarders' is not known"):
        read(own_map().replace("borders", "boarders", 1))
    with pytest.raises(MapError, match=r"line 3: .*'points' must be"):
        read(own_map(points="many"))


def test_a_file_full_of_doubts_gets_a_short_list():
    assert len(read(own_map(**{f"key{n}": n for n in range(500)})).warnings) == 21


def woods(*names):
    names = (*names, *(f"Field {n}" for n in range(8)))
    return read(grid_map(4, 2, names.__getitem__)).board


@pytest.mark.parametrize("typed", ["Oak", "oak", "OAK"])
def test_a_whole_name_always_means_its_territory(typed):
    board = woods("Oakland", "Oak")
    assert board.find(typed) == board.search(typed)[0] == 1
    table = Table(new_game("propaganda", 2, board=board), 1)
    table.play(table.state.actor, f"place {typed}")
    assert 1 in table.state.tokens and board.find(board.codes[0]) == 0


def test_a_given_code_gives_way_to_a_name():
    report = read(own_map(code="Bay").replace("South Bay", "Bay"))
    assert report.board.find("Bay") == 2 and "'Bay' is a territory's name" in report.warnings[0]


def test_names_that_differ_only_in_accents_are_not_confused():
    board = woods("Côte", "Côté")
    assert [board.find(text) for text in ("côte", "CÔTÉ")] == [0, 1]
    with pytest.raises(AmbiguousName):
        board.find("cote")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", "Москва Тверь Казань Омск Сочи Тула Пермь Самара"),
        ("koi8-r", "Москва Тверь Казань Омск Сочи Тула Пермь Самара"),
        ("cp1250", "Łódź Kraków Gdańsk Poznań Wrocław Śląsk Toruń Płock"),
        ("cp1252", "Zürich Genève Köln Málaga Besançon Malmö Gießen Forlì"),
        ("cp1253", "Αθήνα Σπάρτη Κρήτη Ρόδος Θήβα Πάτρα Δελφοί Νάξος"),
        ("cp1254", "İzmir Muğla Şanlıurfa Eskişehir Aydın Çorum Ağrı Iğdır"),
        ("cp932", "東京 大阪 北海道 京都 さいたま 沖縄 広島 つくば"),
        ("gb18030", "北京 上海 广东 四川 云南 湖南 山东 河北"),
    ],
)
def test_the_code_page_is_guessed_and_named(encoding, names):
    raw = grid_map(4, 2, names.split().__getitem__).encode(encoding)
    report = parse_map(raw, "grid.map")
    assert list(report.board.names) == names.split()
    assert raw.decode(report.encoding) == raw.decode(encoding)


def test_a_given_encoding_overrides_the_guess_or_is_refused_with_the_line():
    raw = CONQUEST.encode("cp1252")
    report = parse_map(raw, "twin.map", Reading("Windows-1251"))
    assert (report.board.names[3], report.encoding) == ("Crкt", "cp1251")
    with pytest.raises(MapError, match="line 6: this is not utf-8 text"):
        parse_map(raw, "twin.map", Reading("utf-8"))
    for name in ("klingon", "base64", "a\0b"):
        with pytest.raises(MapError, match="there is no encoding"):
            parse_map(raw, "twin.map", Reading(name))


def test_numbers_after_the_centre_get_one_true_warning():
    text = DOMINATION.replace(" 10\n", " 10 0\n").replace(" 40\n", " 40 0\n")
    assert parse_map(text.encode(), "twin.map").warnings == (
        "line 12: read as 'North Cape'; what follows x and y is ignored, as on 3 more lines",
    )
