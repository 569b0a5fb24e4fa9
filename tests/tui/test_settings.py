"""A settings file that a person has edited."""

import json

import pytest
from msgspec.structs import asdict, replace

from tests.support.games import some_match
from tests.support.screens import running
from tests.support.terminal import WHOMP, Terminal
from tests.support.waiting import wait_for
from whomp.saves.settings import Settings
from whomp.saves.settings_file import read_settings, write_settings

CLEAN = """{
  "name": "Zoë",
  "theme": "light",
  "palette": "colour-blind",
  "colours": "256",
  "bell": true,
  "orders": {"defend": "all"}
}"""
ALL = asdict(Settings())
MEANT = Settings("Zoë", "light", "colour-blind", "256", bell=True, orders={"defend": "all"})


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_encoding(file, encoding):
    file.write_text(CLEAN, encoding, newline="\r\n")
    assert read_settings(file) == (MEANT, [])


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"theme": "light"', '"Theme": " Light"'),
        ('"colour-blind"', '"Color blind"'),
        ('"colours": "256"', '"colors": 256'),
        ("true", '"On"'),
        ('"defend": "all"', '"Defend": "ALL"'),
    ],
)
def test_any_case_and_the_words_of_the_screen(file, clean, typed):
    file.write_text(CLEAN.replace(clean, typed), "utf-8")
    assert read_settings(file) == (MEANT, [])


@pytest.mark.parametrize(
    ("clean", "typed", "lost", "named"),
    [
        ('"light"', '"lihgt"', {"theme": "dark"}, "theme cannot be 'lihgt'; use dark or light"),
        ('"theme"', '"thme"', {"theme": "dark"}, "no setting 'thme'; did you mean theme?"),
        ('"Zoë"', '["Zoë"]', {"name": ""}, "name must be a short text"),
        ('"all"', '"most"', {"orders": {}}, "defend cannot be 'most'; use ask or all"),
        ('"defend"', '"defence"', {"orders": {}}, "no standing order 'defence'"),
        ('"light",', '"light"', ALL, "line 4 is broken"),
        ('"light"', "light", ALL, "line 3 is broken"),
        ('"all"}', '"all"},', ALL, "is broken"),
        ('"bell"', '// "bell"', ALL, "line 6 is broken"),
    ],
)
def test_a_slip_is_named_and_outlives_a_change(file, clean, typed, lost, named):
    file.write_text(CLEAN.replace(clean, typed), "utf-8")
    settings, (fault,) = read_settings(file)
    assert settings == replace(MEANT, **lost) and named in fault
    write_settings(file, settings, replace(settings, pace="slow"))
    assert read_settings(file)[0] == replace(settings, pace="slow")
    assert any(typed.strip("[]") in path.read_text("utf-8") for path in file.parent.iterdir())


def test_a_change_keeps_what_was_edited_meanwhile_and_a_link_stays_a_link(file, tmp_path):
    (tmp_path / "real.json").write_text(CLEAN.replace("defend", "Defend"), "utf-8")
    file.symlink_to(tmp_path / "real.json")
    before = replace(MEANT, theme="dark")
    write_settings(file, before, replace(before, orders={"defend": "ask"}))
    assert file.is_symlink() and read_settings(file) == (
        replace(MEANT, orders={"defend": "ask"}),
        [],
    )


def test_a_file_that_cannot_be_read_is_never_written_over(file):
    file.write_text(CLEAN + " " * 100_000, "utf-8")
    assert read_settings(file) == (Settings(), ["settings.json: it is larger than 100 kB"])
    with pytest.raises(OSError, match="larger"):
        write_settings(file, Settings(), MEANT)


def test_changing_the_pace_at_the_board_loses_nothing(file):
    file.write_text('{"name": "Zoë", "theme": "Light", "pallette": "colour-blind"}', "utf-8")
    with Terminal(WHOMP, "play", "propaganda", "--seats", "human,greedy") as terminal:
        terminal.sees("no setting 'pallette'")
        terminal.send("+")
        wait_for(lambda: "fast" in file.read_text("utf-8"), terminal.read)
        terminal.send("q")
        assert terminal.ends() == 0 and b"did you mean palette?" in terminal.raw[-200:]
    stored = json.loads(file.read_text("utf-8"))
    assert (stored["name"], stored["theme"], stored["pallette"]) == ("Zoë", "Light", "colour-blind")


async def test_a_name_with_a_joiner_can_be_typed(home):
    async with running(home) as player:
        await player.press("s")
        await player.type("علی\u200cرضا")
    assert read_settings(home / "settings.json")[0].name == "علی\u200cرضا"


async def test_by_default_casualties_are_chosen_by_a_standing_order(home):
    async with running(home, some_match("capitals", preset="balanced")) as player:
        await player.decision()
        assert player.scene.orders["casualties"] == "cheapest"
