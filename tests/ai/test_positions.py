"""Normal and Hard do the plain thing in each position of `positions.toml`."""

import tomllib
from collections import defaultdict
from pathlib import Path
from random import Random

import pytest

from whomp.ai import Budget, make_bot
from whomp.ai.propaganda.danger import chance_of, claiming_rolls
from whomp.core import CHANCE, View, new_game
from whomp.core.capitals.choices import attack_targets

CASES = tomllib.loads(Path(__file__).with_name("positions.toml").read_text())
TRIES = 8


class Trial:
    """One position, played on with one set of dice."""

    def __init__(self, case, level, seed):
        name, seats = case["position"].split()[:2]
        self.game = new_game(name, int(seats.removeprefix("seats=")), rules=case.get("rules"))
        self.state = self.game.parse_position(case["position"])
        self.seat, self.rival = self.state.turn, self.state.order[-1]
        self.bot, self.rng = make_bot(level, name), Random(seed)

    def play(self, turns=1, rivals_pass=False):
        game, state, notes = self.game, self.state, defaultdict(dict)
        while turns and not state.over:
            turn = state.round, state.turn
            if state.actor == CHANCE:
                move = game.chance(state, self.rng)
            elif rivals_pass and state.actor != self.seat:
                move = self.passing_move()
            else:
                view = View(game, game.redact(state, state.actor), state.actor)
                budget = Budget(rng=self.rng, simulations=12, notes=notes[turn, state.actor])
                move = self.bot.choose(view, budget)
            game.check(state, move)
            game.apply(state, move)
            turns -= (state.round, state.turn) != turn
        return state

    def passing_move(self):
        end = self.game.parse("end", self.state)
        if self.game.objection(self.state, end):  # in a battle
            view = View(self.game, self.state, self.state.actor)
            return make_bot("heuristic", self.game.name).choose(view, Budget(rng=self.rng))
        return end


def wins(trial):
    return trial.play(2 if trial.game.name == "propaganda" else 1).winners == (trial.seat,)


def takes_argentina(trial):
    return trial.play().owners[trial.game.board.find("Arg")] == trial.seat


def stops(trial):
    return not trial.play().over


def guards(trial):
    state = trial.play()
    capital, next_door = state.capitals[trial.seat], trial.game.board.find("Per")
    return sum(state.units[capital]) >= 13 or state.owners[next_door] == trial.seat


def is_not_walled_in(trial):
    state = trial.play()
    main = max(state.lands_of(trial.seat), key=lambda land: sum(state.units[land]))
    return main in state.capitals or bool(
        attack_targets(state, trial.game.board, trial.game.options, main)
    )


def ends(trial):
    return trial.play(2 * 20).over


def beats_sitters(trial):
    return trial.play(trial.game.players * 12, rivals_pass=True).winners == (trial.seat,)


def overtakes(trial):
    state = trial.play()
    return not state.over and state.scores[trial.seat] > state.scores[trial.rival]


def spoils(trial):
    def best_chance():
        rolls = claiming_rolls(trial.game, trial.state, trial.rival)
        return chance_of(set().union(*rolls.values()))

    before = best_chance()
    trial.play()
    return best_chance() < before - 0.15


def gets_round(trial):
    return trial.play(2 * 9, rivals_pass=True).scores[trial.seat] > 0


@pytest.mark.parametrize("level", ["heuristic", "mcts"])
@pytest.mark.parametrize("name", CASES)
def test_it_does_the_plain_thing(name, level):
    case = CASES[name]
    goal = globals()[case["goal"]]
    assert sum(goal(Trial(case, level, seed)) for seed in range(TRIES)) >= case.get("tries", TRIES)


def test_the_richer_side_of_a_stand_off_does_not_gamble_its_lead_away():
    case = CASES["each main stack sits on its capital"]
    winners = [Trial(case, "heuristic", seed).play(2 * 20).winners for seed in range(12)]
    assert winners.count((0,)) >= 10


@pytest.mark.parametrize("level", ["heuristic", "mcts"])
@pytest.mark.parametrize("players", [2, 4])
def test_games_of_propaganda_open_differently(level, players):
    game, bot, openings = new_game("propaganda", players), make_bot(level, "propaganda"), set()
    for seed in range(12):
        state, rng = game.start(), Random(seed)
        game.apply(state, game.parse(f"order {'RBGY'[:players]}", state))
        while not state.round:
            view = View(game, state, state.actor)
            game.apply(state, bot.choose(view, Budget(rng=rng, simulations=0)))
        openings.add(tuple(state.tokens))
    assert len(openings) >= 11
