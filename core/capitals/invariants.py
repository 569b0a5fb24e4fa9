"""What holds in every position of Capitals."""

from whomp.core.board.model import Board
from whomp.core.capitals.battle import least_defence, owed
from whomp.core.capitals.cards import WILD_CARDS, unseen
from whomp.core.capitals.choices import conquests_left, under_truce, unmoved
from whomp.core.capitals.force import NONE
from whomp.core.capitals.options import Options
from whomp.core.capitals.state import BATTLE_PHASES, Battle, Position
from whomp.core.errors import require
from whomp.core.game import CHANCE, NOBODY


def check_position(state: Position, board: Board, options: Options, players: int) -> None:
    sides = players + options.neutral
    lands = range(board.size)
    sizes = len(state.owners), len(state.units), len(state.hands)
    require(sizes == (board.size, board.size, players), "it does not fit the board and seats")
    require(set(state.owners) <= set(range(sides)), "a territory belongs to no side")
    require(len(set(state.capitals) & set(lands)) == len(state.capitals) == sides, "odd capitals")
    require(len(set(state.depots) & set(lands)) == len(state.depots), "a depot is off the map")
    require(all(state.owners[land] < players for land in state.depots), "a neutral depot")
    require(state.order and len(state.unplaced) == players, "the deal is incomplete")
    require((state.battle is not None) == (state.phase in BATTLE_PHASES), "a battle out of place")
    if state.battle:
        _check_battle(state, state.battle, board, options, players)
    if state.phase not in ("defend", "losses"):
        actors = {"volley": CHANCE, "draw": CHANCE, "over": NOBODY}
        require(state.actor == actors.get(state.phase, state.turn), "the wrong seat is to decide")
    require(all(min(state.garrison(land)) >= 0 for land in lands), "a negative force")
    fewest = min(sum(state.garrison(land)) for land in lands)
    require(fewest >= options.must_stay, "a territory is empty")
    require(state.taken <= options.conquests, "more conquests are counted than the rules allow")
    require(
        len(state.crowns) == (players if options.crowns else 0), "the crowns do not fit the rules"
    )
    require(state.conquered or not state.taken, "conquests are counted, but none earned a card")
    require(state.over or state.turn in state.owners, "an eliminated player has the turn")
    living = set(state.owners) & set(range(players))
    teams = {options.team_of[seat] for seat in living}
    require(state.over or len(teams) > 1, "play goes on with one player left")

    placing = state.phase == "place"
    require(placing == (state.round == 0), "play began before set-up ended")
    waiting = state.unplaced[state.turn] != NONE if placing else set(state.unplaced) == {NONE}
    require(waiting, "the units left to place do not fit the phase")
    require(not placing or len(living) == players, "a player was dealt nothing")
    require(state.phase == "move" or not state.arrived, "units moved outside the move phase")
    for land, _ in state.arrived:
        require(land in lands and min(unmoved(state, land)) >= 0, "more units moved than exist")
    require(state.phase != "buy" or state.recruiting(state.turn), "there is nowhere to buy")

    held = [card for hand in state.hands for card in hand]
    cards = held + list(state.traded)
    deck = set(range(board.size + WILD_CARDS))
    require(len(set(cards) & deck) == len(cards), "a card is unknown, or in two places")
    require(set(state.shown) <= set(held), "a shown card is in no hand")
    held_over = [card for group in state.held_over for card in group.cards]
    require(len(set(held_over) & set(held)) == len(held_over), "a held-over card is in no hand")
    for group in state.held_over:
        counts = tuple(len(set(hand) & set(group.cards)) for hand in state.hands)
        require(counts == group.counts, "held-over cards are miscounted")
    require(state.phase != "draw" or unseen(state, board), "a draw from an empty deck")


def _check_battle(
    state: Position, battle: Battle, board: Board, options: Options, players: int
) -> None:
    require(
        0 <= battle.origin < board.size and battle.target in board.neighbours[battle.origin],
        "a battle across no border",
    )
    defender = state.owners[battle.target]
    is_hostile = defender not in options.team_of[state.turn]
    require(state.owners[battle.origin] == state.turn and is_hostile, "a battle between friends")
    require(conquests_left(state, options) > 0, "a battle after the turn's last conquest")
    safe = under_truce(state, options, state.turn, state.round)
    require(defender not in safe, "a battle breaks the truce")
    require(sum(state.units[battle.origin]) >= options.must_stay, "the attacker left nobody behind")
    require(state.garrison(battle.target) != NONE, "a battle for an empty territory")
    require(battle.attackers != NONE or state.phase == "losses", "a battle with no attackers")
    if state.phase == "losses":
        require(0 <= state.actor < players and state.actor in (state.turn, defender), "odd losses")
        force, count = owed(state, battle)
        require(0 < count < sum(force), "casualties that leave no choice")
        require(state.actor == state.turn or not battle.attacker_owes, "casualties out of order")
        require(battle.defender_owes <= sum(battle.defenders), "more casualties than defenders")
        return
    require(not battle.attacker_owes and not battle.defender_owes, "casualties were not taken")
    named = state.phase in ("volley", "fight")
    require(named == (battle.defenders != NONE), "the defending force does not fit the phase")
    if state.phase == "defend":
        require(state.actor == defender < players, "the wrong seat is to defend")
        require(least_defence(state, battle) < sum(state.units[battle.target]), "no choice")
