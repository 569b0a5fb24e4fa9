"""True shapes from a map's picture, and maps in folders and zips."""

import struct
import zipfile

import msgspec
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from tests.support.boards import CONQUEST, DOMINATION, check_layout, check_shapes
from tests.support.places import ISLET, PATCHES, conquest_picture, domination_picture, zipped
from whomp.core import MapError, read_map
from whomp.core.board.files import parse_map
from whomp.tui.client.terminal.map.layout import lay_out
from whomp.tui.client.web.shapes import shapes_of

NUMBERED = DOMINATION.replace("pic twin.png", "pic twin.png\nmap twin_map.gif")
PATCHED = CONQUEST.replace("author=Whomp", "image=Twin Isles.bmp")
WHOLE = {"twin.map": NUMBERED, "twin_map.gif": domination_picture()}


def read(files):
    return parse_map(zipped(files), "twin.zip")


def write(folder, files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def overlap(ring, patch):
    left, top, right, bottom = patch
    traced, true = shapely.Polygon(ring), shapely.box(left, top, right + 1, bottom + 1)
    return (traced & true).area / (traced | true).area


def test_domination_gives_each_territory_its_pixels_islands_and_all():
    report = read(WHOLE)
    lands = report.board.data.territories
    assert (report.shapes, report.warnings) == (6, ())
    assert all(overlap(t.outline, at) > 0.95 for t, at in zip(lands, PATCHES, strict=True))
    assert [overlap(ring, ISLET) for land in lands for ring in land.islands] == [1]


@pytest.mark.parametrize("name", ["Twin Isles.bmp", "twin isles.BMP", "TwinIsles.bmp", "twin.bmp"])
def test_conquest_gives_each_the_patch_round_its_centre_and_closes_the_lines(name):
    board = read({"twin.map": PATCHED, name: conquest_picture()}).board
    lands = board.data.territories
    assert all(overlap(t.outline, at) > 0.8 for t, at in zip(lands, PATCHES, strict=True))
    assert not any(land.islands for land in lands)
    assert set(shapes_of(board).routes) == {(0, 3), (2, 5)}


def test_the_file_its_folder_and_a_zip_of_that_give_one_map(tmp_path):
    folder = write(tmp_path / "isles", WHOLE | {"read me.txt": "Enjoy"})
    nested = {f"isles/{name}": content for name, content in WHOLE.items()}
    write(tmp_path, {"isles.ZIP": zipped(nested | {"__MACOSX/isles/._twin.map": "x"})})
    paths = folder / "twin.map", folder, tmp_path / "isles.ZIP"
    assert [read_map(path).board.data for path in paths] == [read(WHOLE).board.data] * 3


def huge_picture(side):
    whole = conquest_picture()
    return whole[:18] + struct.pack("<ii", side, side) + whole[26:]


@pytest.mark.parametrize(
    ("files", "shapes", "said"),
    [
        ({"twin.map": NUMBERED}, 0, "twin_map.gif is not beside the map"),
        (WHOLE | {"twin_map.gif": domination_picture()[:200]}, 0, "twin_map.gif: it is damaged"),
        (WHOLE | {"twin_map.gif": b"<html>"}, 0, "twin_map.gif: it is damaged"),
        (WHOLE | {"twin_map.gif": huge_picture(5000)}, 0, "more than 20,000,000 pixels"),
        (WHOLE | {"twin_map.gif": huge_picture(60_000)}, 0, "more than 20,000,000 pixels"),
        (WHOLE | {"twin_map.gif": domination_picture([2, 6])}, 4, "for Mid Vale, Lagoon"),
        (WHOLE | {"twin_map.gif": domination_picture(range(7))}, 0, "for North Cape, Mid Vale"),
        ({"twin.map": PATCHED, "twin.bmp": conquest_picture(True)}, 4, "for Crêt, Fjord"),
        (
            {"twin.map": PATCHED.replace("85,40", "50,40"), "twin.bmp": conquest_picture()},
            5,
            "Fjord",
        ),
    ],
    ids=range(9),
)
def test_what_the_picture_lacks_costs_only_those_shapes(files, shapes, said):
    report = read(files)
    assert (report.board.size, report.borders, report.shapes) == (6, 6, shapes)
    assert said in " ".join(report.warnings + report.notes)
    check_layout(lay_out(report.board, 80, 18, 2))
    check_shapes(drawn := shapes_of(report.board))
    assert len(shapely.get_parts(drawn.lands[0])) == (2 if "Vale, Lagoon" in said else 1)


@pytest.mark.parametrize("named", ["../twin_map.gif", "{}/twin_map.gif", "..\\twin_map.gif"])
def test_a_map_cannot_name_a_picture_elsewhere(tmp_path, named):
    write(tmp_path, {"twin_map.gif": domination_picture()})
    text = NUMBERED.replace("twin_map.gif", named.format(tmp_path))
    assert read_map(write(tmp_path / "inner", {"twin.map": text})).shapes == 0


@pytest.mark.parametrize(
    ("name", "raw", "said"),
    [
        ("twin_map.gif", domination_picture(), "this is a picture; give the .map file"),
        ("twin.bmp", conquest_picture(), "this is a picture"),
        (
            "two.zip",
            zipped({"a.map": "x", "b.map": "x"}),
            "several maps; give one of them: a.map, b.map",
        ),
        ("none.zip", zipped({"a.txt": "x"}), "holds no .map"),
        ("town.zip", zipped({"town.shp": "x"}), "a shapefile; save it as GeoJSON"),
        ("cut.zip", zipped(WHOLE)[:300], "the zip is damaged"),
        ("odd.zip", zipped(WHOLE, zipfile.ZIP_BZIP2), "unpack it first"),
        ("many.zip", zipped(dict.fromkeys(map(str, range(2001)), "x")), "more than 2,000 files"),
        ("bad.zip", zipped({"in/a.map": "[countries]"}), r"bad.zip/in/a.map: the \[continents"),
    ],
    ids=range(9),
)
def test_what_holds_no_one_map_is_refused_with_the_reason(name, raw, said):
    with pytest.raises(MapError, match=said):
        parse_map(raw, name)


def test_a_zip_that_unpacks_to_too_much_is_refused():
    with pytest.raises(MapError, match="unpacked, it is larger than 100 MB"):
        parse_map(zipped(WHOLE | {"sound.wav": bytes(100_000_001)}), "twin.zip")


@given(st.sampled_from(["zip", "gif", "bmp"]), st.floats(0, 1), st.binary(min_size=1, max_size=8))
def test_a_mangled_zip_or_picture_is_a_map_or_a_map_error(kind, where, junk):
    def mangled(raw):
        at = int(where**3 * len(raw))  # mostly in the header
        return raw[:at] + junk + raw[at + len(junk) :]

    raw = {
        "zip": lambda: mangled(zipped(WHOLE)),
        "gif": lambda: zipped(WHOLE | {"twin_map.gif": mangled(domination_picture())}),
        "bmp": lambda: zipped({"twin.map": PATCHED, "twin.bmp": mangled(conquest_picture())}),
    }[kind]()
    try:
        data = parse_map(raw, "twin.zip").board.data
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(data), type=type(data)) == data
    except MapError as error:
        assert kind == "zip" and str(error).isprintable()
