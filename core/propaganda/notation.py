"""Propaganda's moves as text: `place Per`, `R4 Egy`, `end`, `declare`, `pass`."""

from whomp.core.board.model import Board
from whomp.core.errors import NotationError
from whomp.core.game import Action
from whomp.core.notation import (
    SEAT_LETTERS,
    read_land,
    read_number,
    read_order,
    read_seat,
    split_words,
    write_order,
)
from whomp.core.propaganda.actions import DECLARE, END, PASS, DrawOrder, MoveToken, Place, Roll
from whomp.core.propaganda.state import SLOT, owner_of, token_of, value_of

_PLAIN: dict[str, Action] = {"end": END, "declare": DECLARE, "pass": PASS}


def write_token(token: int) -> str:
    return f"{SEAT_LETTERS[owner_of(token)]}{value_of(token)}"


def read_token(word: str, players: int) -> int:
    if len(word) != 2 or word[1] not in "8432":
        raise NotationError(f"{word[:20]!r} is not a token, such as B4")
    return token_of(read_seat(word[0], players), SLOT[int(word[1])])


def write(action: Action, board: Board) -> str:
    match action:
        case MoveToken(token, land):
            return f"{write_token(token)} {board.codes[land]}"
        case Roll(first, second):
            return f"roll {first} {second}"
        case Place(land):
            return f"place {board.codes[land]}"
        case DrawOrder(order, twos):
            return " ".join(["order", write_order(order), *(board.codes[land] for land in twos)])
    return type(action).__name__.lower()


def read(text: str, board: Board, players: int, mover: int) -> Action:
    match split_words(text):
        case [word] if word in _PLAIN:
            return _PLAIN[word]
        case ["roll", first, second]:
            return Roll(read_number(first), read_number(second))
        case ["order", letters, *twos]:
            return DrawOrder(read_order(letters, players), tuple(map(board.find, twos)))
        case ["place", *name] if name:
            return Place(read_land(board, *name))
        case [token, *name] if name and len(token) <= 2 and token[-1] in "8432":
            in_full = token if len(token) == 2 else SEAT_LETTERS[mover] + token
            return MoveToken(read_token(in_full, players), read_land(board, *name))
    raise NotationError(
        f"{text[:30]!r} is not a move; try 4 Peru, B2 Egypt, place Peru, end, declare or pass"
    )
