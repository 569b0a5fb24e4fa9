"""Propaganda's own fields in the text of a position."""

from typing import get_args

from whomp.core.board.model import Board
from whomp.core.errors import NotationError
from whomp.core.notation import SEAT_LETTERS, read_number, read_seat
from whomp.core.position_text import Fields, split_into, split_list, write_list
from whomp.core.propaganda.notation import read_token, write_token
from whomp.core.propaganda.state import NO_CALL, UNCLAIMED, UNPLACED, Phase, Position

_IN_HAND = "-"


def write_fields(state: Position, board: Board) -> dict[str, object]:
    def places(seat: int) -> str:
        lands = state.tokens_of(seat)
        return write_list(_IN_HAND if land == UNPLACED else board.codes[land] for land in lands)

    claims = [(land, seat) for land, seat in enumerate(state.claims) if seat != UNCLAIMED]
    bounties = state.bounties(board.points)
    return {
        "dice": write_list(state.dice),
        "budget": state.budget,
        "pushed": write_list(map(write_token, state.pushed)),
        "declarer": "" if state.declarer == NO_CALL else SEAT_LETTERS[state.declarer],
        "tokens": write_list(map(places, range(len(state.scores))), ";"),
        "claims": write_list(f"{board.codes[land]}:{SEAT_LETTERS[seat]}" for land, seat in claims),
        "bounties": write_list(bounties) if any(bounties) else "",
    }


def read_fields(fields: Fields, board: Board, players: int) -> Position:
    def places(text: str) -> list[int]:
        words = split_into(text, 4, "Per,Per,Bra,-", ",")
        return [UNPLACED if word == _IN_HAND else board.find(word) for word in words]

    def read_claims(text: str) -> list[int]:
        claims = [UNCLAIMED] * board.size
        for item in split_list(text):
            code, letter = split_into(item, 2, "Bra:R")
            if claims[land := board.find(code)] != UNCLAIMED:
                raise NotationError(f"{board.names[land]} is claimed twice")
            claims[land] = read_seat(letter, players)
        return claims

    def read_bounties(text: str) -> list[int]:
        return list(map(read_number, split_into(text, players, write_list([2] * players), ",")))

    claims = fields.read("claims", read_claims, [UNCLAIMED] * board.size)
    scores = fields.read("bounties", read_bounties, [0] * players)
    for land, seat in enumerate(claims):
        if seat != UNCLAIMED:
            scores[seat] += board.points[land]
    return Position(
        tokens=[land for lands in fields.items("tokens", places, ";") for land in lands],
        claims=tuple(claims),
        scores=tuple(scores),
        phase=fields.word("phase", get_args(Phase)),
        dice=fields.items("dice", read_number),
        budget=fields.number("budget"),
        pushed=fields.items("pushed", lambda word: read_token(word, players)),
        declarer=fields.read("declarer", lambda letter: read_seat(letter, players), NO_CALL),
    )
