"""What the board shows: labels, views, the hand, panels, and maps that scroll."""

import re

import pytest

from tests.support.boards import grid_map
from tests.support.games import capitals_position, position_match, propaganda_match, some_match
from tests.support.screens import running
from whomp.core.board.files import builtin_map, parse_map
from whomp.tui.client.games.presenter import Panel

RED = {"Arg": "R3", "Mad": "N4"}
COLOUR = {"colours": "truecolor", "characters": "unicode"}


def capitals(lands, **options):
    return position_match(*capitals_position(RED | lands, **options))


async def label(player, code):
    """The two rows of a territory's label, as pairs of text and style."""
    pane, strips = player.page.map_pane, await player.strips()
    layout, land = pane.painter.layout, player.scene.board.find(code)
    rows = []
    for row in (0, 1):
        left, width = layout.room(land, row)
        strip = strips[layout.labels[land][1] + row - pane.origin.y]
        segments = strip.crop(left - pane.origin.x, left + width - pane.origin.x).simplify()
        rows.append([(re.sub("[⠀-⣿|_:]", "", s.text).strip(), s.style) for s in segments])
    return [[piece for piece in row if piece[0]] for row in rows]


async def words(player, code):
    return " ".join(text for row in await label(player, code) for text, _ in row)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_totals_are_shown_and_only_what_matters_is_on_a_badge(home, size):
    match = capitals({"Chi": "B104", "Ind": "B0/1/0", "Ukr": "B2/1/0"})
    async with running(home, match, size, **COLOUR) as player:
        await player.decision()
        figures = {code: (await label(player, code))[1][0] for code in ("Chi", "Ind", "Ukr", "Jpn")}
        assert [text for text, _ in figures.values()] == ["104", "1", "3", "★1"]
        stack, one, few, capital = (style for _, style in figures.values())
        assert stack.bgcolor == capital.bgcolor != one.bgcolor == few.bgcolor
        assert few.bold and not one.bold


@pytest.mark.parametrize(
    "look", [{"palette": "colour-blind", **COLOUR}, {"colours": "16"}, {"colours": "none"}]
)
async def test_without_colour_letters_and_underlines_say_as_much(home, look):
    async with running(home, capitals({"Chi": "B104"}), **look) as player:
        await player.decision()
        await player.press("/", *"Peru", "enter")
        assert "B104" in await words(player, "Chi") and "R★3" in await words(player, "Arg")
        underlined = [(await label(player, at))[0][0][1].underline for at in ("Ven", "Bra", "Egy")]
        assert list(map(bool, underlined)) == [True, True, False]


async def test_tokens_points_and_claims_do_not_run_together(home):
    match = propaganda_match("tokens=Bra,Bra,Ont,Ala;Jpn,Jpn,Jpn,Jpn claims=Ont:B")
    async with running(home, match, palette="colour-blind", **COLOUR) as player:
        await player.decision()
        assert re.fullmatch("Bra (◆|◆?10) R8 ?4", await words(player, "Bra"))
        assert re.fullmatch("Ont? ✓B R3", await words(player, "Ont"))
        assert await words(player, "Chi") == "Chi ◆10"


async def test_one_key_goes_through_the_views(home):
    match = capitals({"Per": "B5"}, continents="on")
    async with running(home, match, (120, 40), **COLOUR) as player:
        await player.decision()
        await player.press("g")
        assert re.search(r"Argentina★: about 7\d% from Bot1's 5 in Peru", await player.text())
        assert "%" in await words(player, "Arg")
        await player.press("g")
        assert re.search(r"South America \+2  Ada 1/4  Bot1 3/4", await player.text())
        await player.press("g")
        assert await words(player, "Per") == "Peru 5"


async def test_propagandas_danger_view_gives_whomps_pushes_and_claims(home):
    match = propaganda_match("tokens=Jpn,Jpn,Jpn,Per;Egy,Egy,NAf,Egy")
    async with running(home, match, (120, 40), **COLOUR) as player:
        await player.decision()
        await player.press("g")
        text = await player.sees("Bot1 can claim Egypt for 9 next turn: 97%")
        assert "●2 in Peru can be whomped 72% by Bot1's 3, pushed 42%" in text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_hand_has_its_own_row_and_sets_are_offered_in_full(home, size):
    match = capitals({}, phase="buy", hands=("WUS EUS NWT WAu wild1",))
    async with running(home, match, size, **COLOUR) as player:
        await player.decision()
        turn_row = (await player.text()).split("\n")[-3]
        assert "Buy › attack › move" in turn_row and "wild" in turn_row and "set" in turn_row
        await player.press("t")
        assert "…" not in await player.sees("Trade which set?")


async def test_the_picker_warns_while_the_force_would_leave_a_capital_to_fall(home):
    async with running(home, capitals({"Arg": "R26", "Bra": "B12"}), **COLOUR) as player:
        await player.decision()
        await player.press("enter", "1")
        assert "Leaves 1 in a capital: about 99% to fall to Bot1" in await player.text()
        await player.press("n")
        assert "Leaves" not in await player.text()


async def test_no_panel_covers_the_two_territories_that_it_is_about(home):
    async with running(home, capitals({}), **COLOUR) as player:
        await player.decision()
        page, board = player.page, builtin_map()
        borders = sorted(board.borders, key=page.map_pane.rows_of)
        for ends in {tuple(sorted(page.map_pane.rows_of(e))): e for e in borders}.values():
            page.panel.show_panel(Panel("Battle", [[]] * 8, ends), ends[0], may_overhang=True)
            await player.pilot.pause(0)
            for land in ends:
                top = page.map_pane.painter.layout.labels[land][1] - page.map_pane.origin.y
                assert top >= 0 and not {top, top + 1} & set(page.panel.region.line_range)


async def test_a_map_that_scrolls_has_markers_and_an_overview(home):
    board = parse_map(grid_map(14, 10).encode(), "Grid").board
    match = some_match("capitals", 6, board=board, until=lambda s: s.actor == 0)
    async with running(home, match, **COLOUR) as player:
        await player.decision()
        rows = (await player.sees("z overview")).split("\n")[:18]
        y, marker = next(
            (y, m) for y, row in enumerate(rows) if (m := re.search(r"★\d+[→↘↓↗↑]|[←↙↖]★", row))
        )
        await player.click_at(marker.start(), y)
        assert player.scene.cursor in match.table.state.capitals
        await player.press("escape", "z")
        assert "".join((await player.text()).split("\n")[:18]).count("★") == 6
        await player.press("z")
        assert player.page.map_pane.scrolls


async def test_the_full_log_scrolls_to_both_ends_of_a_long_game(home):
    match = some_match(until=lambda s: s.round > 12 and s.actor == 0)
    async with running(home, match) as player:
        await player.decision()
        await player.press("v", "home")
        assert "Set-up" in await player.text()
        for key, last in (("pagedown", "Round 13 · Ada"), ("pageup", "Set-up")):
            seen = ""
            while last not in seen:
                seen += (before := await player.text())
                await player.press(key)
                while await player.text() == before:
                    await player.pilot.pause(0.01)
                seen += await player.text()
            assert all(f"Round {number} · Ada" in seen for number in range(1, 14))
        await player.press("end")
        assert "Round 13 · Ada" in await player.text()
