"""Capitals' moves as text: `buy Per 4/0/0`, `attack Per Bra 5/3/1`, `end`."""

import contextlib

from whomp.core.board.model import Board
from whomp.core.capitals import actions as act
from whomp.core.capitals.cards import WILD_CARDS
from whomp.core.capitals.force import NONE, read_force, write_force
from whomp.core.errors import NotationError
from whomp.core.game import Action
from whomp.core.notation import read_land, read_number, read_order, split_words, write_order

_WILDS = [f"wild{number + 1}" for number in range(WILD_CARDS)]
_MOST_WORDS = 8  # limits the words in an unquoted territory name


def write_card(card: int, board: Board) -> str:
    return board.codes[card] if card < board.size else _WILDS[card - board.size]


def read_card(word: str, board: Board) -> int:
    return board.size + _WILDS.index(word.lower()) if word.lower() in _WILDS else board.find(word)


def write(action: Action, board: Board) -> str:
    verb, codes = type(action).__name__.lower(), board.codes
    match action:
        case act.Volley(attack, defence):
            return f"dice {attack} {defence}"
        case act.Attack(origin, target, force) | act.Move(origin, target, force):
            return f"{verb} {codes[origin]} {codes[target]} {write_force(force)}"
        case act.Defend(force) | act.Lose(force) | act.Press(force) | act.Retreat(force):
            return f"{verb} {write_force(force)}"
        case act.Place(land, force) | act.Buy(land, force):
            return f"{verb} {codes[land]} {write_force(force)}"
        case act.Found(land):
            return f"depot {codes[land]}"
        case act.Trade(cards):
            return " ".join([verb, *(write_card(card, board) for card in cards)])
        case act.Draw(card):
            return f"draw {write_card(card, board)}"
        case act.Deal(order, capitals, owners):
            sides = "".join(map(str, owners))
            return " ".join([verb, write_order(order), sides, *(codes[c] for c in capitals)])
    return verb


def _read_two_lands(board: Board, words: list[str]) -> tuple[int, int]:
    """Parse two territories. Names with blanks need no quotes if they split in only one way."""
    if len(words) == 2:
        return board.find(words[0]), board.find(words[1])
    readings = set()
    for cut in range(1, min(len(words), _MOST_WORDS)):
        with contextlib.suppress(NotationError):
            readings.add((read_land(board, *words[:cut]), read_land(board, *words[cut:])))
    if len(readings) != 1:
        raise NotationError(
            f"{' '.join(words)[:60]!r} is not clearly two territories; put each name in quotes"
        )
    return readings.pop()


def read(text: str, board: Board, players: int) -> Action:
    match split_words(text):
        case ["dice", attack, defence]:
            return act.Volley(attack, defence)
        case ["end"]:
            return act.END
        case ["fight"]:
            return act.FIGHT
        case ["press"]:
            return act.Press(NONE)
        case ["attack" | "move" as verb, *names, force] if len(names) > 1:
            journey = act.Attack if verb == "attack" else act.Move
            return journey(*_read_two_lands(board, names), read_force(force))
        case ["defend" | "lose" | "press" | "retreat" as verb, force]:
            named = {"defend": act.Defend, "lose": act.Lose, "press": act.Press}
            return named.get(verb, act.Retreat)(read_force(force))
        case ["place" | "buy" as verb, *name, force] if name:
            arrival = act.Place if verb == "place" else act.Buy
            return arrival(read_land(board, *name), read_force(force))
        case ["depot", *name] if name:
            return act.Found(read_land(board, *name))
        case ["trade", *cards] if cards:
            return act.Trade(tuple(sorted(read_card(card, board) for card in cards)))
        case ["draw", card]:
            return act.Draw(read_card(card, board))
        case ["deal", order, owners, *capitals]:
            sides = tuple(map(read_number, owners))
            return act.Deal(read_order(order, players), tuple(map(board.find, capitals)), sides)
    raise NotationError(
        f"{text[:30]!r} is not a move; try buy Peru 4/0/0, attack Peru Brazil 5/3/1 or end"
    )
