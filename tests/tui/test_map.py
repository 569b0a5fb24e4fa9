"""What is drawn is what is legal, at any size and in any look."""

from math import dist

import pytest
from rich.cells import cell_len
from rich.color import Color

from tests.support.boards import check_layout, check_steering, grid_map
from tests.support.games import some_match
from tests.support.screens import running
from whomp.core import builtin_maps
from whomp.core.board.files import builtin_map, parse_map
from whomp.saves.settings import Settings
from whomp.tui.client.terminal.look.look import Look
from whomp.tui.client.terminal.map.layout import lay_out

SIZES = [(80, 18), (80, 19), (91, 22), (100, 25), (120, 28), (150, 48), (190, 30), (250, 70)]


@pytest.mark.parametrize("name", builtin_maps())
@pytest.mark.parametrize("depth", [1, 2])
def test_no_border_is_false_or_missing_and_the_arrows_reach_everything(name, depth):
    board = builtin_map(name)
    for width, height in SIZES:
        layout = lay_out(board, width, height, depth)
        fits = layout.width <= width and layout.height <= height
        assert fits or (name == "europe" and height < 28)
        check_layout(layout)
        check_steering(layout)


@pytest.mark.parametrize("size", SIZES)
def test_down_from_venezuela_is_a_neighbour(size):
    board = builtin_map()
    below = lay_out(board, *size, 2).steering.step(board.find("Venezuela"), "down")
    assert board.names[below] in ("Peru", "Brazil")


def test_a_terminal_that_claims_a_huge_size_gets_a_bounded_map():
    assert lay_out(builtin_map(), 60_000, 60_000, 2).width <= 400


@pytest.mark.parametrize("colours", ["truecolor", "256", "16"])
@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("palette", ["standard", "colour-blind"])
def test_seven_sides_have_seven_colours(colours, theme, palette):
    look = Look(Settings(colours=colours, theme=theme, palette=palette), {})
    assert len({look.role(f"chip-{side}").bgcolor for side in range(7)}) == 7
    lights = "faded", "plain", "target", "selected", "cursor"
    fills = [{look.fill(side, light) for light in lights} for side in range(7)]
    assert len(set().union(*fills)) == sum(map(len, fills))
    if colours != "16":  # there the sea is black or white, and letters and borders are drawn
        sea = Color.parse(look.surface["sea"]).get_truecolor()
        assert min(dist(sea, Color.parse(f).get_truecolor()) for f in set().union(*fills)) > 24


async def test_with_no_colour_and_plain_ascii_a_letter_tells_each_side(home):
    match = some_match("capitals", 6, until=lambda s: s.actor == 0, rules={"neutral": "on"})
    async with running(home, match, colours="none", characters="ascii") as player:
        await player.decision()
        await player.press("escape")
        rows = (await player.text()).split("\n")
        layout, (left, top) = player.page.map_pane.painter.layout, player.page.map_pane.origin
        for land, (x, y) in enumerate(layout.labels):
            label = rows[y + 1 - top][x - left : x - left + layout.label_width]
            assert "RBGYPTN"[match.table.state.owners[land]] in label
        assert "".join(rows).isascii()


@pytest.mark.parametrize("characters", ["unicode", "ascii"])
async def test_names_with_joiners_keep_every_row_its_width(home, characters):
    family = "👩\u200d👩\u200d👧\u200d👦"
    board = parse_map(grid_map(8, 4, lambda n: f"{family * 2}{n}").encode(), "Grid").board
    match = some_match("capitals", board=board, until=lambda s: s.actor == 0)
    match.seats[0].name = family
    async with running(home, match, (120, 40), characters=characters) as player:
        await player.decision()
        await player.press("escape", *["right", "down"] * 4, "a")
        assert {cell_len(row) for row in (await player.text()).split("\n")} == {120}


async def test_settings_take_effect_at_once_and_are_remembered(home):
    async with running(home) as player:
        await player.press("s")
        await player.type("Zoë")
        await player.press("down", "down", "right")
        assert not player.app.current_theme.dark
    text = (home / "settings.json").read_text("utf-8")
    assert "Zoë" in text and '"light"' in text
