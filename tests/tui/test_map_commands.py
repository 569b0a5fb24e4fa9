"""Checking, adding, exporting and removing maps on the command line."""

import json
import subprocess
import sys

import pytest

from tests.support.boards import DOMINATION
from tests.support.places import domination_picture, geojson, squares, zipped
from whomp.core import builtin_map, builtin_maps, read_map
from whomp.saves.maps import MapLibrary


@pytest.fixture
def town(tmp_path):
    (file := tmp_path / "My Town.geojson").write_text(geojson(squares(4, 3)))
    return file


def test_a_town_is_added_exported_edited_added_again_and_removed(run, home, town, tmp_path):
    for _ in range(2):
        added = json.loads(run("maps", "add", town, "--json")[1])
        assert (added["name"], added["shapes"], added["sea_routes"]) == ("my-town", 12, 0)
    own = tmp_path / "ours.json"
    assert run("maps", "export", "MY TOWN", own)[0] == 0
    assert read_map(own).board.data == read_map(town).board.data
    own.write_text(own.read_text().replace('"A1"', '"Harbour"'))
    status, _, err = run("maps", "export", "my-town", own)
    assert status == 2 and "exists; choose another name, or add --force" in err
    assert "Harbour" in run("maps", "add", own)[1]

    assert run("maps", "remove", "my-town")[0] == 0
    assert MapLibrary(home / "maps").names() == [*builtin_maps(), "ours"]
    assert "built in" in run("maps", "remove", "world")[2]
    assert run("maps", "remove", "../settings")[0] == 2


@pytest.mark.parametrize("name", builtin_maps())
def test_an_exported_map_is_the_same_map(run, tmp_path, name):
    run("maps", "export", name, file := tmp_path / "out.json")
    assert read_map(file).board.data == builtin_map(name).data


def test_adding_a_map_again_with_its_picture_gives_the_copy_its_shapes(run, home, tmp_path):
    (file := tmp_path / "twin.map").write_text(DOMINATION, "utf-8")
    run("maps", "add", file)
    files = {"twin.map": file.read_bytes(), "twin_map.gif": domination_picture()}
    (file := tmp_path / "download.zip").write_bytes(zipped(files))
    assert json.loads(run("maps", "add", file, "--json")[1])["name"] == "twin"
    file.unlink()
    assert all(land.outline for land in MapLibrary(home / "maps").board("twin").data.territories)


def test_check_shows_the_map_its_players_and_what_was_decided(run, town):
    picture, facts = run("maps", "check", town)[1].split("title ")
    assert picture.count("|") > 20 and picture.count("_") > 20
    assert "up to 3 players" in facts and "Names are from the field name." in facts


def test_a_border_that_is_listed_at_one_end_is_named(run, tmp_path):
    run("maps", "export", "isles", file := tmp_path / "isles.json")
    data = json.loads(file.read_text("utf-8"))
    first = data["territories"][0]
    other = first["borders"].pop()
    file.write_text(json.dumps(data))
    assert f"from {other} to {first['name']}." in " ".join(run("maps", "check", file)[1].split())
    file.write_text(json.dumps(data | {"canvas": [0, 0]}))
    assert "'canvas' must be [width, height], in numbers from 1 to" in run("maps", "check", file)[2]


def test_pictures_and_geometry_are_not_loaded_for_other_maps(tmp_path):
    (file := tmp_path / "twin.map").write_text(DOMINATION, "utf-8")
    code = f"import sys, whomp.core as c; c.read_map({str(file)!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "whomp.core.board.pictures" in loaded and not {"PIL", "shapely"} & set(loaded)
