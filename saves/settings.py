"""What a player has chosen, remembered between games."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

Pace = Literal["instant", "fast", "normal", "slow"]
PACES: tuple[Pace, ...] = ("instant", "fast", "normal", "slow")
_Word = Annotated[str, Meta(max_length=32)]


class Settings(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=200)] = ""
    theme: Literal["dark", "light"] = "dark"
    palette: Literal["standard", "colour-blind"] = "standard"
    colours: Literal["auto", "truecolor", "256", "16", "none"] = "auto"
    characters: Literal["auto", "unicode", "ascii"] = "auto"
    pace: Pace = "normal"
    animation: bool = True
    bell: bool = False
    mouse: bool = True
    plain: bool = False
    has_had_lesson: bool = False
    orders: Annotated[dict[_Word, _Word], Meta(max_length=32)] = msgspec.field(default_factory=dict)
