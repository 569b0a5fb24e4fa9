"""The Hard bot's own models of the two games do what the rules in `core` do."""

from functools import cache
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.games import capitals_position, random_positions
from tests.support.shapes import shaped_board
from whomp.ai.capitals.hard.troops import clash, strength
from whomp.ai.roster import planner_of
from whomp.core import CHANCE, NOBODY, builtin_map, new_game
from whomp.core.capitals import actions as act
from whomp.core.capitals.odds import battle_odds

seeds = st.integers(0, 10**6)


@cache
def table(name, players, board, preset, rules):
    board = builtin_map(board) if board in ("world", "isles") else shaped_board(30, board)
    rules = dict(rule.split("=") for rule in rules.split())
    return new_game(name, players, board=board, preset=preset, rules=rules)


PROPAGANDA = st.sampled_from(
    [
        (2, "world", "written", "target=8"),
        (4, "isles", "written", "push=any"),
        (2, "isles", "campaign", "target=12"),
        (4, "isles", "written", "teams=RG,BY target=9 bounty=1"),
        (5, "tangle", "written", "teams=RG,BYP target=9 round-limit=4"),
        (3, "tangle", "campaign", "round-limit=4"),
        (6, "tree", "written", "target=5 round-limit=6"),
    ]
)
CAPITALS = st.sampled_from(
    [
        (2, "world", "written", ""),
        (3, "world", "balanced", "continents=on heavy=on"),
        (2, "isles", "campaign", "crowns=5"),
        (4, "isles", "campaign", "teams=RG,BY crowns=9"),
        (3, "isles", "written", "teams=RG round-limit=3"),
        (4, "tangle", "campaign", "all-in=on round-limit=3"),
        (6, "tree", "written", "victory=world"),
    ]
)


def assert_same(model, expected, fields):
    assert model.actor == expected.actor
    for field in ["chances"] if model.actor == NOBODY else ["turn", "round_", "phase", *fields]:
        assert np.array_equal(model[field], expected[field]), field


@settings(max_examples=24)
@given(PROPAGANDA, seeds)
def test_every_plan_of_propaganda_is_legal_and_ends_where_the_model_says(rules, seed):
    game = table("propaganda", *rules)
    planner = planner_of(game)
    for state, _ in list(random_positions(game, seed, 200))[seed % 7 :: 7]:
        for plan in planner.ranked(planner.model(state), 2) if state.actor != CHANCE else ():
            after = state.copy()
            for move in planner.note(state, plan):
                game.check(after, game.parse(move, after))
                game.apply(after, game.parse(move, after))
            if after.phase == "declare":
                answer = "declare" if plan.after.declarer == state.turn else "pass"
                game.apply(after, game.parse(answer, after))
            fields = "tokens", "stacks", "claimed", "claims_key", "scores", "declarer", "unclaimed"
            assert_same(plan.after, planner.model(after)[0], fields)


def fight_to_match(game, state, lands):
    """Roll whatever dice leave the two territories of the battle as the model has them."""
    battle = state.battle
    if state.phase == "defend":
        game.apply(state, act.Defend(state.units[battle.target]))
    units, has_won = tuple(lands[battle.target].units), lands[battle.target].owner == state.turn
    wanted = (sum(units), 0) if has_won else (0, sum(units))
    while state.battle:
        if state.actor != CHANCE:
            game.apply(state, game.moves(state)[0])
            continue
        forces = battle.attackers, battle.defenders
        hits = [int(sum(force) > left) for force, left in zip(forces, wanted, strict=True)]
        if sum(map(sum, forces)) - sum(wanted) > 1:  # the beaten side's last unit falls last
            loser = int(has_won)
            hits[loser] = int(sum(forces[loser]) > 1)
        counts = [sum(game.options.dice.dice(force)) for force in forces]
        dice = [
            ("1" * hit).ljust(count, "6") for hit, count in zip(hits[::-1], counts, strict=True)
        ]
        game.apply(state, act.Volley(*dice))


@settings(max_examples=25)
@given(CAPITALS, seeds)
def test_every_plan_of_capitals_is_legal_and_does_what_the_model_does(rules, seed):
    game = table("capitals", *rules)
    planner, size = planner_of(game), game.board.size
    for state, _ in list(random_positions(game, seed, 700))[seed % 13 :: 13]:
        for plan in planner.ranked(planner.model(state), 1) if is_decision(state) else ():
            plan.attacks = min(plan.attacks, 1)
            model, after, notes = (
                planner.model(state),
                state.copy(),
                {"plan": planner.note(state, plan)},
            )
            planner.play(model, plan, Random(seed))
            while not after.battle and not after.over and (move := planner.next_move(after, notes)):
                game.check(after, move)
                game.apply(after, move)
            if after.battle:
                fight_to_match(game, after, model[0].lands)
            if after.phase == "draw":
                game.check(after, act.Draw(int(model[0].newest_card)))
                game.apply(after, act.Draw(int(model[0].newest_card)))
            expected = planner.model(after)[0]
            assert_same(model[0], expected, ["points", "sides"])
            for field in ("owner", "units", "is_depot", "card_holder") if not after.over else ():
                ours, theirs = (lands[field][:size] for lands in (model[0].lands, expected.lands))
                assert ours.tolist() == theirs.tolist(), field


def is_decision(state):
    return state.actor != CHANCE and not state.battle


@pytest.mark.parametrize(
    ("attack", "defence", "rules"),
    [
        ("2", "1", {}),
        ("1/2/3", "9", {}),
        ("4/1/1", "3/2", {"heavy": "on"}),
        ("12/3/3", "14/0/3", {"front": "3"}),
    ],
)
def test_battles_in_the_model_go_as_the_exact_odds_say(attack, defence, rules):
    game, state = capitals_position({"Arg": f"R{attack}", "Per": f"B{defence}"}, **rules)
    origin, target, rule = *map(game.board.find, ("Arg", "Per")), game.options.dice
    planner, rng, force = planner_of(game), Random(1), state.units[origin]
    state.units[origin] = force[0] + 1, *force[1:]
    start = planner.model(state)
    plan = planner.ranked(start, 1)[0]
    plan.attacks, plan.origins[0], plan.targets[0], plan.force = 1, origin, target, force
    wins = 0
    for _ in range(2000):
        planner.play(model := start.copy(), plan, rng)
        wins += model[0].lands[target].owner == 0
    exact = battle_odds(force, state.units[target], rule)
    chance, survivors = clash(rule, force, strength(rule, state.units[target]))
    assert wins / 2000 == pytest.approx(exact.attacker_survives, abs=0.03)
    assert chance == pytest.approx(exact.attacker_survives, abs=0.07)
    left = exact.expected_attackers_left / exact.attacker_survives
    assert sum(survivors) == pytest.approx(left, rel=0.25)
