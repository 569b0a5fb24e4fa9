import pytest

from tests.support.games import play, refusal
from whomp.core import SetupError, new_game
from whomp.core.propaganda.state import NO_CALL, UNCLAIMED

FAR = ["Ala Ala NWT NWT", "EAu EAu WAu WAu", "Jpn Jpn Kam Kam"]


def position(*tokens, scores=(), round_=1, **rules):
    """Red is about to roll. Each seat's 8, 4, 3 and 2 stand where `tokens` says."""
    game = new_game("propaganda", len(tokens), rules=rules)
    board, state = game.board, game.start()
    state.tokens = [board.find(code) for seat in tokens for code in seat.split()]
    state.order, state.phase, state.round = tuple(range(len(tokens))), "roll", round_
    claims = [UNCLAIMED] * board.size
    for seat, score in enumerate(scores):
        for land in _summing_to(
            score, board, [n for n in range(board.size) if claims[n] < 0 and n not in state.tokens]
        ):
            claims[land] = seat
    state.claims, state.scores = tuple(claims), (*scores, *[0] * len(tokens))[: len(tokens)]
    game.validate(state)
    return game, state


def _summing_to(score, board, lands):
    sums = {0: []}
    for land in lands:
        sums = {total + board.points[land]: [*used, land] for total, used in sums.items()} | sums
    return sums[score]


def where(game, state, seat):
    return " ".join(game.board.codes[land] for land in state.tokens_of(seat))


def test_case_1_a_budget_of_11():
    game, state = position("Per Per Per Per", FAR[0])
    play(game, state, "roll 5 6")
    play(game, state.copy(), "8 Bra", "3 Bra")
    play(game, state.copy(), "4 Bra", "4 NAf", "3 Bra")
    play(game, state, "8 Bra")
    assert refusal(game, state, "4 Bra") == "a step of the 4 costs 4, and only 3 is left"


@pytest.mark.parametrize(
    ("mover", "defenders", "enters"),
    [(8, "32", True), (8, "43", True), (8, "8", False), (8, "432", False), (4, "3", True),
     (4, "4", False), (4, "32", False), (2, "2", False), (2, "3", False), (3, "2", True)],
)  # fmt: skip
def test_case_2_entering(mover, defenders, enters):
    blue = " ".join("Bra" if value in defenders else "Ala" for value in "8432")
    game, state = position("Per Per Per Per", blue)
    play(game, state, "roll 6 6")
    if enters:
        play(game, state, f"{mover} Bra")
        assert where(game, state, 1) == "Ala Ala Ala Ala"
    else:
        total = sum(map(int, defenders))
        assert (
            refusal(game, state, f"{mover} Bra")
            == f"your {mover} cannot enter Brazil: the tokens there add up to {total}"
        )


def test_case_3_pushing():
    game, state = position("Per Per Per Per", *FAR[:2])
    seven, twice = state.copy(), state.copy()
    play(game, state, "roll 2 3", "B2 Alb")
    assert refusal(game, state, "B3 Alb") == "you may push only one token of each player"
    play(game, state, "G3 Ino")
    assert (state.phase, state.budget) == ("move", 5)
    play(game, twice, "roll 2 3", "B2 Alb", "B2 WUS")
    assert (twice.phase, twice.budget) == ("move", 5)
    play(game, seven, "roll 3 4")
    assert "6 or less" in refusal(game, seven, "B2 Alb")


def test_case_3_with_push_any():
    game, state = position("Per Per Per Per", *FAR[:2], push="any")
    play(game, state, "roll 2 3", "B2 Alb", "B3 Alb")
    assert where(game, state, 1) == "Ala Ala Alb Alb"


def test_case_4_gathering_by_being_whomped():
    game, state = position("Per Per Egy Per", "Ala EAf Ala Ala")
    play(game, state, "roll 2 2", "B4 Egy", "end")
    assert where(game, state, 0) == "Per Per Per Per"
    assert state.scores == (7, 0)


def test_case_5_a_whomp_in_anothers_turn_scores_only_later():
    game, state = position("Per Per Egy Per", "Ala EAf Ala Ala")
    play(game, state, "roll 3 4", "end", "roll 3 4", "4 Egy", "end")
    assert state.scores == (0, 0)
    play(game, state, "roll 3 4", "end")
    assert state.scores == (7, 0)


def test_case_6_a_claimed_territory_scores_nothing():
    game, state = position("Per Per Per Per", "Bra Bra Bra Bra")
    play(game, state, "roll 3 4", "end", "roll 3 4", "end", "roll 3 4", "end")
    assert state.scores == (7, 10)
    state.tokens = [game.board.find(code) for code in ["Bra"] * 4 + ["Per"] * 4]
    play(game, state, "roll 3 4", "end")
    assert state.scores == (7, 10)


def called(blue_claims):
    """Red has declared on 35; Blue is about to end a turn that claims 10."""
    game, state = position(FAR[0], "Bra Bra Bra Bra", FAR[1], scores=(35, blue_claims - 10, 34))
    play(game, state, "roll 3 4", "end", "declare", "roll 3 4", "end")
    return game, state


def test_case_7_a_tie_is_not_ahead():
    game, state = called(35)
    play(game, state, "roll 3 4", "end")
    assert state.winners == (0,)


def test_case_8_a_counter_declaration():
    game, state = called(36)
    play(game, state, "declare")
    assert game.still_to_play(state) == [2, 0]
    play(game, state, "roll 3 4", "end", "roll 3 4", "end")
    assert state.winners == (1,)


def test_case_9_a_call_lapses():
    game, state = called(36)
    play(game, state, "pass", "roll 3 4", "end", "roll 3 4")
    assert state.declarer == NO_CALL and not state.over


@pytest.mark.parametrize(("round_", "phase"), [(30, "roll"), (31, "declare")])
def test_case_10_anyone_may_declare_from_round_31(round_, phase):
    game, state = position(*FAR[:2], scores=(10,), round_=round_)
    play(game, state, "roll 3 4", "end")
    assert state.phase == phase


@pytest.mark.parametrize("roll", ["roll 3 4", "roll 2 2"], ids=["moving", "pushing"])
def test_from_round_31_a_call_in_the_middle_of_a_turn_claims_and_ends_it(roll):
    game, state = position("Bra Bra Bra Bra", FAR[1], round_=31)
    play(game, state, roll)
    assert [game.format(move) for move in game.moves(state)[-2:]] == ["declare", "end"]
    play(game, state, "declare")
    assert (state.scores, state.declarer, state.turn, state.phase) == ((10, 0), 0, 1, "roll")


def test_in_round_30_a_call_waits_for_the_end_of_the_turn():
    game, state = position(*FAR[:2], scores=(60,), round_=30)
    play(game, state, "roll 3 4")
    assert "after ending a turn with 55 points" in refusal(game, state, "declare")


@pytest.mark.parametrize(("tokens", "allowed"), [("Bra Bra Bra Bra", True), (FAR[1], False)])
def test_a_call_in_the_middle_of_a_turn_must_be_ahead_of_a_standing_one(tokens, allowed):
    game, state = position(FAR[0], tokens, scores=(9,), round_=31)
    play(game, state, "roll 3 4", "declare", "roll 3 4")
    assert (refusal(game, state, "declare") is None) == allowed


def test_pushing_is_optional():
    game, state = position(*FAR[:2])
    play(game, state, "roll 2 2")
    assert state.phase == "push"
    play(game, state, "end")
    assert (state.phase, state.budget) == ("move", 4)


def test_case_11_play_reverses_the_order_of_set_up():
    game = new_game("propaganda", 3)
    state, placers = game.start(), []
    play(game, state, "order RBG")
    for land in range(12):
        placers.append((state.actor, game.next_to_place(state) % 4))
        assert land == 0 or "taken" in refusal(game, state, "place Ala")
        play(game, state, f"place {game.board.codes[land]}")
    assert placers == [(seat, slot) for slot in (3, 2, 1, 0) for seat in (0, 1, 2)]
    assert (state.order, state.turn) == ((2, 1, 0), 2)


def test_a_push_phase_with_no_step_passes_by_itself():
    game, state = position("Per Arg Ven NAf", "Bra Ala Ala Bra")
    play(game, state, "roll 1 1")
    assert (state.phase, state.budget) == ("move", 2)


def test_the_last_claim_ends_the_game_and_a_tie_is_shared():
    game, state = position("Per Per Per Per", FAR[0], FAR[1], scores=(0, 7))
    peru = game.board.find("Per")
    state.claims = tuple(
        UNCLAIMED if land == peru else 2 if by < 0 else by for land, by in enumerate(state.claims)
    )
    declared = state.copy()
    declared.declarer = 1
    for trial, winners in ((state, (0, 1)), (declared, (1,))):
        for move in ("roll 3 4", "end"):
            game.apply(trial, game.parse(move, trial))
        assert trial.winners == winners


def test_the_round_limit_waits_for_a_standing_call():
    game, state = position(
        *FAR[:2], scores=(10, 20), round_=5, **{"round-limit": "5", "target": "20"}
    )
    play(game, state, "roll 3 4", "end", "roll 3 4", "end")
    passed = state.copy()
    play(game, passed, "pass")
    play(game, state, "declare")
    assert passed.winners == (1,) and not state.over
    play(game, state, "roll 3 4", "end")
    assert state.winners == (1,)


def test_targets_by_table_and_preset():
    targets = {
        p: [new_game("propaganda", n, preset=p).options.target for n in range(2, 7)]
        for p in ("written", "balanced")
    }
    assert targets == {"written": [55, 35, 20, 15, 15], "balanced": [55, 35, 30, 25, 25]}


@pytest.mark.parametrize("value", ["0", "-4", "1e3", "²", "", "99999"])
def test_a_bad_target_names_what_is_allowed(value):
    with pytest.raises(SetupError, match="auto or a number from 1 to 9999"):
        new_game("propaganda", 2, rules={"target": value})
