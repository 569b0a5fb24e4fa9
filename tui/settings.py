"""What a player has chosen, remembered between games."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

Pace = Literal["instant", "fast", "normal", "slow"]
PACES: tuple[Pace, ...] = ("instant", "fast", "normal", "slow")
_Word = Annotated[str, Meta(max_length=32)]
_MAX_BYTES = 100_000


class Settings(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=200)] = ""
    theme: Literal["dark", "light"] = "dark"
    palette: Literal["standard", "colour-blind"] = "standard"
    colours: Literal["auto", "truecolor", "256", "16", "none"] = "auto"
    characters: Literal["auto", "unicode", "ascii"] = "auto"
    pace: Pace = "normal"
    bell: bool = False
    orders: Annotated[dict[_Word, _Word], Meta(max_length=32)] = msgspec.field(default_factory=dict)


def read_settings(path: Path) -> tuple[Settings, str]:
    """The settings, and a warning if defaults had to stand in for a broken file."""
    try:
        with path.open("rb") as stream:
            text = stream.read(_MAX_BYTES).removeprefix(b"\xef\xbb\xbf")
        return msgspec.json.decode(text, type=Settings), ""
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), ""
    except (OSError, ValueError, RecursionError) as error:
        cause = error.strerror if isinstance(error, OSError) else repr(str(error))[1:-1][:80]
        return Settings(), f"using the defaults, as {path.name} is broken: {cause}"


def settings_bytes(settings: Settings) -> bytes:
    return msgspec.json.format(msgspec.json.encode(settings)) + b"\n"
