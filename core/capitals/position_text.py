"""Capitals' own fields in the text of a position."""

from typing import get_args

from whomp.core.board.model import Board
from whomp.core.capitals.force import Force, read_force, write_force
from whomp.core.capitals.notation import read_card, write_card
from whomp.core.capitals.state import HIDDEN, Battle, HeldOver, Phase, Position
from whomp.core.errors import NotationError
from whomp.core.notation import NEUTRAL_LETTER, read_number, read_seat, side_letter
from whomp.core.position_text import Fields, split_into, split_list, write_list

_HIDDEN_CARD, _THE_REST = "?", "*"
_MOST_UNITS = 100_000  # in one army: each unit rolls a die, and every die is saved


def _short_force(force: Force) -> str:
    return write_force(force).removesuffix("/0").removesuffix("/0")


def write_fields(state: Position, board: Board) -> dict[str, object]:
    codes, players, battle = board.codes, len(state.hands), state.battle
    if state.phase == "deal":
        return {}

    def cards(held: tuple[int, ...]) -> str:
        return write_list(_HIDDEN_CARD if c == HIDDEN else write_card(c, board) for c in held)

    fields: dict[str, object] = {"points": state.points, "taken": state.taken}
    if any(state.crowns):
        fields["crowns"] = write_list(state.crowns)
    if state.conquered:
        fields["conquered"] = "yes"
    if battle:
        forces = map(_short_force, (battle.attackers, battle.defenders))
        owed = battle.attacker_owes, battle.defender_owes
        fields["battle"] = write_list([codes[battle.origin], codes[battle.target], *forces, *owed])
    if state.phase == "place":
        fields["unplaced"] = write_list(map(_short_force, state.unplaced), ";")
    if any(state.hands):
        fields["hands"] = write_list(map(cards, state.hands), ";")
    groups = (f"{cards(group.cards)}:{write_list(group.counts)}" for group in state.held_over)
    lands = zip(codes, state.owners, state.units, strict=True)
    return fields | {
        "shown": cards(state.shown),
        "traded": cards(state.traded),
        "held-over": write_list(groups, ";"),
        "arrived": write_list(f"{codes[at]}:{_short_force(force)}" for at, force in state.arrived),
        "capitals": write_list(codes[land] for land in state.capitals),
        "depots": write_list(codes[land] for land in state.depots),
        "lands": write_list(
            f"{code}:{side_letter(side, players)}{_short_force(force)}"
            for code, side, force in lands
        ),
    }


def read_fields(fields: Fields, start: Position, board: Board) -> Position:
    """Read `fields` into `start`, the position before the deal, and return it."""
    state, players = start, len(start.hands)
    state.phase = fields.word("phase", get_args(Phase))
    if state.phase == "deal":
        return state

    def card(word: str) -> int:
        return read_card(word, board)

    def hands(text: str) -> tuple[tuple[int, ...], ...]:
        example = write_list(["Per,?", *[""] * (players - 1)], ";")
        return tuple(
            tuple(
                sorted(HIDDEN if word == _HIDDEN_CARD else card(word) for word in split_list(hand))
            )
            for hand in split_into(text, players, example, ";")
        )

    def held_over(text: str) -> HeldOver:
        cards, counts = map(split_list, split_into(text, 2, "Per,Egy:1,1"))
        return HeldOver(tuple(map(card, cards)), tuple(map(read_number, counts)))

    def arrival(text: str) -> tuple[int, Force]:
        code, force = split_into(text, 2, "Per:2/1")
        return board.find(code), read_force(force)

    state.owners, state.units = fields.read("lands", lambda text: _lands(text, board, players))
    state.capitals = fields.items("capitals", board.find)
    state.depots = fields.items("depots", board.find)
    state.unplaced = fields.items("unplaced", read_force, ";") or ((0, 0, 0),) * players
    state.hands = fields.read("hands", hands, state.hands)
    state.shown, state.traded = fields.items("shown", card), fields.items("traded", card)
    state.held_over = fields.items("held-over", held_over, ";")
    state.points = fields.number("points")
    state.crowns = fields.items("crowns", read_number) or state.crowns
    state.taken = fields.number("taken")
    state.conquered = (
        fields.word("conquered", ("yes", "no"), "yes" if state.taken else "no") == "yes"
    )
    state.arrived = list(fields.items("arrived", arrival))
    if "battle" in fields:
        state.battle = fields.read("battle", lambda text: _battle(text, board))
    if max(state.points, *map(sum, (*state.units, *state.unplaced))) > _MOST_UNITS:
        raise NotationError(f"an army, or the points to spend, can be at most {_MOST_UNITS:,}")
    return state


def _lands(text: str, board: Board, players: int) -> tuple[list[int], list[Force]]:
    held: dict[int, tuple[int, Force]] = {}
    for item in split_list(text):
        code, holding = split_into(item, 2, "Per:R5/3/1")
        letter = holding[:1].upper()
        side = players if letter == NEUTRAL_LETTER else read_seat(letter, players)
        rest = (land for land in range(board.size) if land not in held)
        for land in list(rest) if code == _THE_REST else [board.find(code)]:
            if land in held:
                raise NotationError(f"{board.names[land]} is given twice")
            held[land] = side, read_force(holding[1:])
    if missing := [name for land, name in enumerate(board.names) if land not in held]:
        raise NotationError(f"{missing[0]} is missing")
    owners, units = zip(*(held[land] for land in range(board.size)), strict=True)
    return list(owners), list(units)


def _battle(text: str, board: Board) -> Battle:
    origin, target, attackers, defenders, *owed = split_into(text, 6, "Per,Bra,5/3,2,0,0", ",")
    forces = read_force(attackers), read_force(defenders)
    return Battle(board.find(origin), board.find(target), *forces, *map(read_number, owed))
