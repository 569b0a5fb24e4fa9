"""A playable map from GeoJSON."""

import json

import msgspec
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from tests.support.boards import check_layout, check_shapes, check_steering
from tests.support.places import area, box, geojson, squares, wavy_squares
from whomp.core import MapError
from whomp.core.board.files import Reading, parse_map
from whomp.tui.client.terminal.map.layout import lay_out
from whomp.tui.client.web.shapes import shapes_of

SIDE_BY_SIDE = {"A1 B1", "B1 C1", "A2 B2", "B2 C2", "A1 A2", "B1 B2", "C1 C2"}


def read(features, **fields):
    return parse_map(geojson(features).encode(), "town.geojson", Reading(**fields))


def borders(report):
    names = report.board.names
    return {" ".join(sorted((names[a], names[b]))) for a, b in report.board.borders}


def moved(features, move):
    for feature in features:
        polygons = feature["geometry"]["coordinates"]
        polygons[:] = [[[move(*point) for point in ring] for ring in rings] for rings in polygons]
    return features


def middles(report):
    return {t.name: shapely.Polygon(t.outline).centroid for t in report.board.data.territories}


@pytest.mark.parametrize("gap", [0, 0.004, -0.004, 0.04, -0.05])
def test_borders_are_found_across_slivers_and_overlaps_but_not_at_corners(gap):
    report = read(squares(gap=gap))
    assert (borders(report), report.sea_routes, report.shapes) == (SIDE_BY_SIDE, 0, 6)


@pytest.mark.parametrize(
    "move",
    [
        lambda x, y: [x, y, 35],
        lambda x, y: [x / 1000 - 74, y / 1000 + 40],
        lambda x, y: [600_000 + 900 * x, 6_800_000 + 900 * y],
        lambda x, y: [(x + 168.5 + 180) % 360 - 180, y - 17],
        lambda x, y: [y + 35, x + 130],
        lambda x, y: [str(x), str(y)],
    ],
    ids=["with heights", "a few streets", "projected", "date line", "latitude first", "as text"],
)
def test_any_coordinates_give_the_same_map_with_north_at_the_top(move):
    report = read(moved(squares(), move))
    at = middles(report)
    assert borders(report) == SIDE_BY_SIDE
    assert at["A1"].x < at["B1"].x < at["C1"].x and at["A2"].y < at["A1"].y


def test_a_degree_of_longitude_is_narrower_in_the_north():
    land = read(moved(squares(), lambda x, y: [x, y + 59])).board.data.territories[0]
    left, top, right, bottom = shapely.Polygon(land.outline).bounds
    assert (right - left) / (bottom - top) == pytest.approx(0.5, abs=0.02)


def test_islands_are_joined_by_the_shortest_crossings_and_drawn_nearer():
    report = read([*squares(), area("Near", box(13.5, 0.2, 0.5, 0.5)), area("Far", box(90, 0))])
    assert borders(report) - SIDE_BY_SIDE == {"C1 Near", "Far Near"}
    assert (report.sea_routes, report.borders) == (2, 9)
    assert "Sea routes join the islands: C1 to Near, Near to Far." in report.notes
    at = middles(report)
    assert at["Far"].x - at["Near"].x < at["C1"].x - at["A1"].x


def test_a_river_is_crossed_in_more_than_one_place():
    report = read([area(f"{x} {y}", box(x, y * 1.1)) for x in range(7) for y in range(2)])
    assert 3 <= report.sea_routes < 7


def test_an_enclave_has_a_border_whether_or_not_it_has_a_hole():
    for has_hole in (True, False):
        features = [area("Inner", box(10.4, 0.4, 0.2, 0.2)), *squares()]
        features[1]["geometry"]["coordinates"][0] += [box(10.4, 0.4, 0.2, 0.2)] * has_hole
        report = read(features)
        assert (borders(report) - SIDE_BY_SIDE, report.sea_routes) == ({"A1 Inner"}, 0)
        assert len(report.board.data.territories[1].islands) == 1
        check_shapes(shapes_of(report.board))
        check_layout(lay_out(report.board, 80, 18, 2))


def test_what_is_odd_in_real_files_is_mended_and_said():
    features = squares()
    features[0]["geometry"]["coordinates"][0][0][:1] = [[10, 0], [9.8, -0.2], [9.8, 0], [10, -0.2]]
    line = {"type": "LineString", "coordinates": [[0, 0], [1, 1]]}
    features[1]["geometry"] = {
        "type": "GeometryCollection",
        "geometries": [line, features[1]["geometry"]],
    }
    features += [
        area("c1", box(13.2, 0.2, 0.3, 0.3)),
        area("A2", box(30, 0)),
        area("The whole town", box(10, 0, 3, 2)),
        area("Flat", [[0, 0], [1, 1], [2, 2]]),
        {"type": "Feature", "properties": {"name": "Road"}, "geometry": line},
        {"type": "Feature", "properties": None, "geometry": None},
    ]
    report = read(features)
    assert report.board.names == ("A1", "B1", "C1", "A2 (4)", "B2", "C2", "A2 (7)")
    said = " ".join(report.warnings + report.notes)
    for words in (
        "1 line and 1 empty",
        "Flat has no area",
        "town is left out",
        "name: C1",
        "Repaired",
    ):
        assert words in said


def with_fields(fields):
    return [each | {"properties": fields(each["properties"]["name"])} for each in squares()]


@pytest.mark.parametrize(
    "fields",
    [
        lambda name: {"NAME": name, "name_fr": f"Le {name}", "code": f"X{name}"},
        lambda name: {"nom": name, "surface": ord(name[0]) * int(name[1])},
        lambda name: {"name_en": name, "name_de": f"Das {name}"},
        lambda name: {"NAME_0": "Land", "NAME_1": name, "GID": f"L{name}"},
        lambda name: {
            "district": name,
            "fill": f"#{name}0000",
            "url": f"https://example.org/{name}",
        },
        lambda name: {"ward_name": [name], "WARD NAME": name},
    ],
)
def test_the_names_are_found(fields):
    assert borders(read(with_fields(fields))) == SIDE_BY_SIDE


def test_ambiguous_names_list_the_candidates_and_take_a_choice():
    features = with_fields(lambda name: {"ward": name, "parish": f"St {name}", "side": name[0] * 2})
    with pytest.raises(MapError, match=r"--name-field: ward \(A1\), parish \(St A1\)$"):
        read(features)
    with pytest.raises(MapError, match=r"no field 'wart'; its fields are ward \(A1\), parish"):
        read(features, name_field="wart")
    board = read(features, name_field="Ward", group_field="SIDE").board
    assert board.continents == {"AA": (0, 3), "BB": (1, 4), "CC": (2, 5)}
    assert board.names[:2] == ("A1", "B1")


def test_areas_with_no_names_are_numbered():
    assert read(with_fields(lambda _: {})).board.names[:2] == ("Area 1", "Area 2")
    features = squares()
    features[2]["properties"] = {}
    assert read(features).board.names[1:4] == ("B1", "Area 3", "A2")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_large_file_keeps_its_accents_in_any_encoding(encoding):
    names = ["Élysée", "Opéra", "Ménilmontant", "Hôtel-de-Ville"]
    features = wavy_squares(2, 50_000)
    for feature, name in zip(features, names, strict=True):
        feature["properties"]["name"] = name
    raw = geojson(features).encode(encoding)
    assert len(raw) > 1_000_000 and list(parse_map(raw, "town.json").board.names) == names


def test_two_hundred_winding_shapes_are_small_drawn_truly_and_in_whole_continents():
    report = read(wavy_squares(15, 100_000)[:200])
    board = report.board
    assert (report.shapes, report.borders, report.sea_routes) == (200, 371, 0)
    assert len(msgspec.msgpack.encode([land.rings for land in board.data.territories])) < 100_000
    for own in board.continents.values():
        reached = {own[0]}
        while (
            more := {at for land in reached for at in board.neighbours[land]} & set(own) - reached
        ):
            reached |= more
        assert len(reached) == len(own) > 3
    check_shapes(shapes_of(board))
    check_layout(layout := lay_out(board, 80, 18, 2))
    check_steering(layout)
    assert layout.width > 80 and len(layout.routes) < 20  # it scrolls, and keeps its shapes


def points(kind, coordinates):
    return geojson(
        [{"type": "Feature", "geometry": {"type": kind, "coordinates": coordinates}}] * 5
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (points("Point", [1, 2]), "5 points, and no areas"),
        (points("LineString", box(0, 0)), "5 lines, and no areas"),
        (points("Polygon", [[[0, 0], [1], [2, 2]]]), "feature 1 are not rings of numbers"),
        (points("Polygon", [box(0, float("nan"))]), "feature 1 are not rings of numbers"),
        (geojson([]), "holds nothing"),
        (json.dumps(squares()[0]), "only 1 area; a map needs 4"),
        (geojson(squares()).replace("}, {", "}\n{", 1), "line 2: not valid JSON"),
        ('{"type": "Topology", "arcs": []}', "this is TopoJSON"),
        (geojson(squares(40, 26)), "more than 1,000 territories"),
        (geojson([area(str(n), box(0, 0)) for n in range(200)]), "lie on top of one another"),
        (geojson([area("A", [[0, 0]] * 1_300_000)]), "more than 1,000,000 points"),
    ],
    ids=range(11),
)
def test_a_refusal_gives_the_reason(text, said):
    with pytest.raises(MapError, match=said):
        parse_map(text.encode(), "town.geojson")


_NUMBER = st.sampled_from([0, 1, 2, 3, 1.5, 2.0001, -179, 180, 90, 1e7])
_RING = st.lists(st.tuples(_NUMBER, _NUMBER), min_size=3, max_size=6)


@given(st.lists(_RING, min_size=1, max_size=4))
def test_any_polygons_give_a_map_that_can_be_drawn_or_a_map_error(rings):
    try:
        board = read([*squares(2, 2), *(area(f"R{n}", ring) for n, ring in enumerate(rings))]).board
    except MapError as error:
        assert str(error).startswith("town.geojson: ")
    else:
        check_layout(lay_out(board, 80, 18, 2))
        assert all(shapes_of(board).routes.values())


def test_labels_are_made_of_what_tells_the_names_apart():
    names = "Yunlin County", "Chiayi County", "Nantou County", "Penghu County (the isles)"
    lands = read([area(name, box(n, 0)) for n, name in enumerate(names)]).board.data.territories
    assert [land.short for land in lands] == ["Yunlin", "Chiayi", "Nantou", "Penghu"]
    assert [land.code for land in lands] == ["Yun", "Chi", "Nan", "Pen"]
