"""What a page and its session say to each other, as JSON."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

Parts = dict[str, str]  # the HTML inside each element that is marked `data-part`, by its id
Text = Annotated[str, Meta(max_length=2000)]
Number = Annotated[int, Meta(ge=0, le=10**9)]


class Frame(Struct):
    """One picture of an animation. The page plays them, and may skip them."""

    parts: Parts  # those that have changed, as in every message
    seconds: float
    about: list[int]  # the territories to bring into view


class MapState(Struct):
    cursor: int
    choices: list[int]
    pins: list[int]  # those whose labels stay at the edge while they are out of sight
    about: list[int] | None  # None to leave the view where the player has put it
    is_overview: bool


class Screen(Struct, omit_defaults=True):
    parts: Parts
    serial: int  # it changes whenever a button may have come to mean something else
    answered: int  # the number of the last input that has been dealt with
    title: str
    address: str
    depth: int  # how many pages are open, and a panel that Back closes
    is_my_turn: bool
    palette: str
    map: MapState | None = None
    frames: list[Frame] = msgspec.field(default_factory=list)  # to be played first
    notices: list[tuple[str, str]] = msgspec.field(default_factory=list)  # a text, and its kind
    rings: bool = False


class Input(Struct, tag=True, kw_only=True):
    number: Number  # counts up, so that what is sent twice is taken once
    seen: int | None = None  # the `serial` of the screen that a button was tapped on


class Key(Input):
    """A key at a board, or its button."""

    key: Text


class Run(Input):
    word: Text  # of a board's command


class Tap(Input):
    land: Number


class Point(Input):
    """The mouse or the focus has come to a territory."""

    land: Number


class Step(Input):
    which: Number
    step: Annotated[int, Meta(ge=-1, le=1)]


class Choose(Input):
    action: Text


class Fill(Input):
    field: Text
    value: Text


class Answer(Input):
    text: Text


class Back(Input):
    depth: Number  # how many pages are to stay open


class Go(Input):
    address: Text


class Resize(Input):
    is_wide: bool


INPUTS = msgspec.json.Decoder(
    Key | Run | Tap | Point | Step | Choose | Fill | Answer | Back | Go | Resize
)


def encoded(screen: Screen) -> bytes:
    return msgspec.json.encode(screen, enc_hook=str.__str__)  # for `Markup`, a kind of `str`
