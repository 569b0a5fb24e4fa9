"""A table as someone asks for it, and the match that it becomes."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from whomp.ai.clock import DEFAULT_THINK, MAX_THINK
from whomp.ai.roster import LEVEL_TITLES, LEVELS, checked_bot, find_level
from whomp.core.board.model import Board
from whomp.core.errors import SetupError, unknown
from whomp.core.game import AnyGame
from whomp.core.registry import new_game
from whomp.core.spelling import find_choice
from whomp.core.table import Table
from whomp.core.text import plain
from whomp.saves.match import MAX_NAME, Match, Seat, Terms

COLOUR_NAMES = ("Red", "Blue", "Green", "Yellow", "Purple", "Teal")
OPEN = "open"  # a seat at a hosted table that waits for a person
FILLER = "heuristic"  # takes an empty seat, and holds an absent player's


class TableSpec(Struct, frozen=True):
    game: str
    seats: Annotated[tuple[str, ...], Meta(max_length=20)]  # as `--seats` spells them
    map: str = "world"
    preset: str = "written"
    rules: dict[str, str] = msgspec.field(default_factory=dict)
    think: float = DEFAULT_THINK
    terms: Terms = msgspec.field(default_factory=Terms)
    private: bool = False


def bot_title(bot: str) -> str:
    return LEVEL_TITLES.get(bot) or plain(bot.rpartition(":")[2], MAX_NAME)


def checked_think(think: float, most: float = MAX_THINK) -> float:
    if not 0 < think <= most:
        raise SetupError(f"a bot's thinking time must be above 0 and at most {most:g} seconds")
    return think


def read_seat(text: str, number: int, *, bot_files: bool) -> Seat:
    kind, _, name = text.strip().partition(":")
    colour = COLOUR_NAMES[number % len(COLOUR_NAMES)]
    if find_choice(kind, ["human", "person"]):
        return Seat(plain(name, MAX_NAME) or colour)
    if find_level(text) or (bot_files and ".py" in text):
        return Seat(colour, checked_bot(text.strip()))
    others = ["FILE.py:ClassName"] if bot_files else []
    raise unknown("seat", text, ["human", "human:Name", *LEVELS, *others])


def known_orders(game: AnyGame, remembered: Mapping[str, str]) -> dict[str, str]:
    """A person's standing orders for `game`: as remembered where that is valid, else default."""
    return {
        rule.key: remembered[rule.key] if remembered.get(rule.key) in rule.words else rule.words[0]
        for rule in game.standing_orders
    }


def seat_people(
    game: AnyGame, texts: Sequence[str], orders: Mapping[str, str], *, bot_files: bool
) -> list[Seat]:
    if len(texts) != game.players:
        raise SetupError(f"this game has {game.players} seats, not {len(texts)}")
    seats = [read_seat(text, number, bot_files=bot_files) for number, text in enumerate(texts)]
    for seat in seats:
        seat.orders = known_orders(game, orders)
    return seats


def new_match(
    spec: TableSpec,
    board: Board,
    orders: Mapping[str, str],
    *,
    seed: int | None = None,
    bot_files: bool = False,
) -> Match:
    game = new_game(spec.game, len(spec.seats), board=board, preset=spec.preset, rules=spec.rules)
    texts = ["human" if text == OPEN else text for text in spec.seats]
    seats = seat_people(game, texts, orders, bot_files=bot_files)
    return Match(Table(game, seed), seats, checked_think(spec.think))
