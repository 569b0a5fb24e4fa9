"""Reading the words that moves are made of."""

import shlex

from whomp.core.board.model import Board
from whomp.core.errors import NotationError

SEAT_LETTERS, NEUTRAL_LETTER = "RBGYPT", "N"
SEAT_NAMES = ("Red", "Blue", "Green", "Yellow", "Purple", "Teal")


def split_words(text: str) -> list[str]:
    """The words of a move. Double quotes keep a name with blanks together."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.escape, lexer.commenters = True, '"', "", ""
    try:
        words = list(lexer) if '"' in text else text.split()
    except ValueError:
        raise NotationError("a quotation mark is not closed") from None
    if not words or not words[0]:
        raise NotationError("no move was given")
    return [words[0].lower(), *words[1:]]


def read_number(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) <= 8):
        raise NotationError(f"{word[:20]!r} is not a number")
    return int(word)


def read_seat(letter: str, players: int) -> int:
    letters = SEAT_LETTERS[:players]
    if len(letter.upper()) != 1 or letter.upper() not in letters:
        raise NotationError(f"{letter[:20]!r} is no player; use one of {', '.join(letters)}")
    return letters.index(letter.upper())


def side_letter(side: int, players: int) -> str:
    return SEAT_LETTERS[side] if side < players else NEUTRAL_LETTER


def read_order(word: str, players: int) -> tuple[int, ...]:
    return tuple(read_seat(letter, players) for letter in word)


def write_order(order: tuple[int, ...]) -> str:
    return "".join(SEAT_LETTERS[seat] for seat in order)


def read_land(board: Board, *words: str) -> int:
    return board.find(" ".join(words))
