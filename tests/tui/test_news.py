"""The digest, the warnings, and the rows that hold them."""

import asyncio

import pytest

from tests.support.games import (
    advance,
    as_match,
    capitals_position,
    fight_on,
    position_match,
    propaganda_match,
)
from tests.support.screens import presenter_of, running
from whomp.core import Table, new_game
from whomp.core.registry import GAMES
from whomp.tui.client.games.ending import Ending
from whomp.tui.client.games.news import News
from whomp.tui.client.lines import Span, bold, line, text_of, width_of, wrap
from whomp.tui.client.terminal.figures import ending_facts

SIZES = [(80, 24), (120, 40)]


def news(match):
    return [text_of(row).strip() for row in News(presenter_of(match)).digest_panel(200, 12).lines]


def turn_of(table, seat, *attacks):
    while table.state.phase != "attack":
        table.play(seat, table.game.moves(table.state)[-1])
    for attack in attacks:
        table.play(seat, f"attack {attack}")
        fight_on(table)
    table.play(seat, "end", "end")


def stormed():
    """Blue takes Red's capital and Egypt, and Green then takes that capital from Blue."""
    lands = {"Arg": "R3", "Egy": "R1", "Ala": "R9", "Per": "B30", "MEa": "B20", "Bra": "G104"}
    match = position_match(*capitals_position(lands | {"Mad": "G5"}, players=3))
    turn_of(match.table, 0)
    turn_of(match.table, 1, "Per Arg 29", "MEa Egy 19")
    turn_of(match.table, 2, "Bra Arg 103")
    return match


def test_the_digest_puts_the_worst_first_and_tells_of_a_capital_that_changed_hands_twice():
    warning, losses, capital, *_ = news(stormed())
    assert "Bot2 is one capital from winning, and needs Japan" in warning
    assert losses == "You lost your capital Argentina and Egypt to Bot1; 4 units in all."
    assert capital == "The capital Argentina changed hands twice: Bot1, then Bot2."


@pytest.mark.parametrize("size", SIZES)
async def test_a_turn_opens_with_the_digest_and_marks_and_they_go_without_a_key(home, size):
    async with running(home, stormed(), size) as player:
        text = await player.sees("your capital Argentina")
        assert "one capital from winning" in text and "Bot2 leads" in text
        assert "".join(text.split("\n")[: size[1] - 12]).count("✗") >= 1
        await player.press("left", "up", "tab", "enter")
        assert "your capital Argentina" in await player.text()
        await player.press("enter", "enter")
        text = await player.text()
        assert "You lost" not in text and "✗" not in text


async def test_one_key_plays_just_that_stretch_again(home):
    match = stormed()
    async with running(home, match) as player:
        await player.decision()
        board, turns = player.page, []
        await player.press("b")
        while player.page is not board:
            turns.append(player.scene.state.turn)
            await asyncio.sleep(0.001)
        assert list(dict.fromkeys(turns))[:2] == [1, 2]
        await player.press("b", "e")
        assert player.page is board and match.table.state.turn == 0


@pytest.mark.parametrize(
    ("lands", "rules", "warning"),
    [
        (
            {"Per": "B5"},
            {},
            "Threat: Bot1's 5 in Peru could take your capital, Argentina, but prob",
        ),
        ({"Per": "B60", "Arg": "R1"}, {"crowns": "15"}, "!  Bot1's 60 in Peru will likely take"),
        ({"Per": "B9"}, {"crowns": "15"}, "Threat: Bot1's 9 in Peru may take your capital, Arg"),
        ({"Mad": "B1"}, {}, "Bot1 is one capital from winning, and needs your Argentina"),
        ({"Mad": "B1", "Arg": "B1"}, {"hold": "on"}, "!  Bot1 holds every capital"),
        (
            {"Mad": "B1", "Kam": "R1"},
            {"victory": "world"},
            "Threat: Bot1's 1 (+26 to buy) in Japan could take",
        ),
    ],
)
def test_capitals_warnings(lands, rules, warning):
    game, state = capitals_position({"Arg": "R3", "Mad": "N4", "Ala": "R1"} | lands, **rules)
    assert warning in first_row(position_match(game, state))


def first_row(match):
    return text_of(News(presenter_of(match)).two_rows(200)[0])


def test_ones_own_match_point_is_announced_unless_a_rivals_comes_first():
    game, state = capitals_position({"Arg": "R3", "Mad": "N4"}, crowns="15")
    state.crowns = 14, 3
    assert "Hold Argentina until your next turn, and you win." in first_row(
        position_match(game, state)
    )
    state.crowns = 14, 14
    assert "!  Bot1 wins next turn unless they lose Japan." in first_row(
        position_match(game, state)
    )


def test_there_is_no_threat_where_no_rival_can_do_anything():
    assert not News(presenter_of(propaganda_match("tokens=Per,Per,Per,Ala;Egy,Jpn,Mad,Ice"))).alerts
    lands = {"Arg": "R1", "Mad": "N4", "Per": "B60"}
    game, state = capitals_position(lands, crowns="15", **{"round-limit": "2"})
    state.order, state.crowns = (1, 0), (3, 2)
    alerts = News(presenter_of(position_match(game, state))).alerts
    assert [text_of(each.wordings[0]) for each in alerts] == [
        "This is your last turn, and you lead."
    ]


@pytest.mark.parametrize(
    ("taken", "lands", "reason"),
    [
        (4, {"Kam": "R9"}, "you have made all 4 conquests of this turn"),
        (0, {}, "no attack is open to you"),
        (0, {"Arg": "R2", "Per": "B30", "Bra": "B30"}, "the best attack has only <1%"),
    ],
)
def test_a_hint_to_stop_attacking_gives_a_true_reason(taken, lands, reason):
    game, state = capitals_position({"Arg": "R1", "Mad": "N4"} | lands, conquests="4")
    state.taken, state.conquered = taken, bool(taken)
    presenter = presenter_of(position_match(game, state))
    assert presenter.advise(state, [game.parse("end", state)]).reason == reason


@pytest.mark.parametrize(
    ("fields", "warning"),
    [
        ("claims=Bra:B,Jpn:B,Chi:R,Ala:R declarer=B", "has declared on 20: you need 5 more points"),
        ("claims=Bra:B", "!  Bot1 can claim Egypt for 9 and declare next turn: 92%."),
        ("tokens=Per,Per,Per,Ala;Egy,Jpn,Mad,Ice claims=Bra:B", "Bot1 is one claim from a call."),
        (
            "tokens=Bra,Bra,Bra,Per;Egy,Jpn,Mad,Ice claims=Jpn:R",
            "Claim Brazil this turn, and you may",
        ),
        ("", "Threat: Bot1 can claim Egypt for 9 next turn: 92%."),
    ],
)
def test_propaganda_warnings(fields, warning):
    match = propaganda_match(f"tokens=Per,Per,Per,Ala;Egy,NAf,Egy,Egy {fields}", target="15")
    assert warning in text_of(News(presenter_of(match)).two_rows(78)[0])


def test_propagandas_digest_puts_ones_own_whomp_before_a_claim():
    match = propaganda_match("tokens=Per,Per,Per,Egy;Jpn,Jpn,Jpn,Jpn;Ala,NAf,Ala,Ala", players=3)
    table = match.table
    table.play(0, "end")
    while table.state.turn == 1:
        table.play(1, "end")
    table.state.phase, table.state.dice, table.state.budget = "move", (4, 5), 9
    table.play(2, "G4 Egy", "end")
    said = [row for row in news(match) if not row.startswith("Threat")]
    assert said[:2] == [
        "Bot2 whomped your 2 in Egypt, back to Peru.",
        "Bot1 claimed Japan for 10, making 10.",
    ]


def test_the_turn_in_which_a_given_position_opens_counts_and_a_lost_land_was_not_held():
    game, state = capitals_position({"Arg": "R3", "Mad": "N4", "Per": "R9", "Ven": "B60"})
    state.turn = state.actor = 1
    match = position_match(game, state)
    turn_of(match.table, 1, "Ven Per 1", "Ven Per 50")
    said = " ".join(news(match))
    assert "You lost Peru to Bot1" in said and "held" not in said


def test_only_the_last_to_play_is_told_that_falling_short_loses():
    fields = "tokens=Per,Per,Per,Ala;Egy,Egy,Egy,Egy;Jpn,Jpn,Jpn,Jpn claims=Bra:G,Chi:G declarer=G"
    for order, doomed in (("RBG", False), ("BRG", True)):
        match = propaganda_match(f"{fields} order={order}", players=3, target="15")
        assert ("or you lose" in text_of(News(presenter_of(match)).two_rows(78)[0])) == doomed


@pytest.mark.parametrize("players", [2, 4, 6])
@pytest.mark.parametrize("name", GAMES)
def test_at_80_columns_nothing_is_clipped_even_with_the_longest_names(name, players):
    match = as_match(Table(new_game(name, players, rules={"round-limit": "7"}), players))
    for number, seat in enumerate(match.seats):
        seat.name = f"Wolfeschlegelst{number}"
    while not (table := match.table).state.over:
        steps = len(table.history.steps) + 3
        advance(table, until=lambda state, steps=steps: len(table.history.steps) > steps)
        presenter = presenter_of(match)
        rows = [*presenter.army(78, 1), *News(presenter).two_rows(78), presenter.turn_row(78)]
        assert len(rows) <= 4
        for view in presenter.views():
            rows += view.legend(0, 78, 2)
            assert all(width_of(row) <= 48 for row in view.legend(0, 48, 7))  # at 100x33
        assert [text_of(row) for row in rows if width_of(row) > 78 or "…" in text_of(row)] == []
    assert max(map(width_of, ending_facts(Ending(presenter), 76, 1))) <= 76


def test_a_full_stop_never_wraps_alone():
    sentence = line("Blue takes ", Span("Peru", "warn"), ", and then ", bold("Brazil"), ".")
    for width in range(14, 36):
        assert all(text_of(row).strip()[0] not in ".," for row in wrap(sentence, width, 2))
