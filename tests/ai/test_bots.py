from random import Random

import pytest

from tests.support.boards import grid_map
from tests.support.games import advance, bot_move, capitals_position, play
from whomp.ai import Budget, make_bot
from whomp.ai.capitals.survey import Threats, strengths
from whomp.ai.roster import LEVELS
from whomp.core import CHANCE, Table, View, new_game
from whomp.core.board.files import parse_map

ODD_SWITCHES = dict.fromkeys(("heavy", "hold", "continents", "neutral"), "on")
ODD_RULES = [
    ("propaganda", "written", {"push": "any", "target": "12"}),
    ("propaganda", "campaign", {"target": "12"}),
    ("capitals", "written", ODD_SWITCHES | {"round-limit": 4}),
    ("capitals", "campaign", {"crowns": "5", "all-in": "on"}),
]


@pytest.mark.parametrize(("name", "preset", "rules"), ODD_RULES)
@pytest.mark.parametrize("grid", [None, (4, 4)], ids=["world", "crowded"])
def test_every_level_plays_legally_to_the_end(name, preset, rules, grid):
    board = grid and parse_map(grid_map(*grid).encode(), "Grid").board
    table = Table(new_game(name, 4, board=board, preset=preset, rules=rules), 3)
    bots, budgets = [make_bot(level, name) for level in LEVELS], {}
    while not table.state.over:
        state = table.state
        budget = budgets.setdefault(
            (state.round, state.turn, state.actor), Budget(rng=Random(1), simulations=12)
        )
        table.play(state.actor, bots[state.actor].choose(table.view(state.actor), budget))
        assert state.round < 60


@pytest.mark.parametrize("level", LEVELS)
def test_swapping_hidden_cards_never_changes_a_move(level):
    table, swaps = Table(new_game("capitals", 3, rules={"victory": "world"}), 2), 0
    for round_ in (3, 4, 5):
        for phase in ("buy", "attack", "move"):
            advance(table, until=lambda s, wanted=(round_, phase): (s.round, s.phase) == wanted)
            view = table.view(table.state.actor)
            swapped = view.deal(Random(round_))
            swaps += swapped.hands != table.state.hands
            assert bot_move(level, view, 1, 10) == bot_move(
                level, View(table.game, swapped, view.seat), 1, 10
            )
    assert swaps > 6


def finish_turn(level, game, state, seed=0):
    bot, budget, dice = (
        make_bot(level, game.name),
        Budget(rng=Random(seed), simulations=40),
        Random(seed),
    )
    while not state.over and state.turn == 0:
        seen = View(game, state, max(state.actor, 0))
        game.apply(
            state, game.chance(state, dice) if state.actor == CHANCE else bot.choose(seen, budget)
        )
    return state


strong = pytest.mark.parametrize("level", ["heuristic", "mcts"])


@strong
def test_it_finishes_a_weak_player_who_holds_many_cards(level):
    lands = {"Arg": "R20", "Ukr": "R10", "Ind": "G2", "Jpn": "B30", "Mad": "B30"}
    game, state = capitals_position(lands, 3, hands=["", "", "Ala Alb WUS NWT"])
    state = finish_turn(level, game, state)
    assert 2 not in state.owners and len(state.hands[0]) == 5


@strong
def test_it_gathers_by_pushing_a_rival_onto_its_own_token(level):
    game = new_game("propaganda", 2)
    state = game.start()
    places = ["Ala", "Bra", "Alb", "Egy", "EAf", "Ven", "NWT", "Per"]
    play(game, state, "order BR", *(f"place {code}" for code in places))
    state.tokens[:4] = [game.board.find(code) for code in ("Bra", "Bra", "Egy", "Bra")]
    play(game, state, "roll 2 2")
    assert finish_turn(level, game, state).scores == (10, 0)


def test_a_threat_counts_the_income_from_continents():
    threats = []
    for continents in ("off", "on"):
        lands = {"Arg": "R3", "Mad": "N4"}
        game, state = capitals_position(lands, continents=continents)
        power = [strengths(game.options.dice)[force] for force in state.units]
        threats.append(Threats(game, state, power, 0).to(game.board.find("Arg"))[0])
        threats[-1] -= game.income(state, 1, 2)
    assert threats[0] == pytest.approx(threats[1])
