"""Turns roles and territories into styles that one terminal can show."""

import locale
import sys
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from rich.color import Color, blend_rgb
from rich.style import Style

from whomp.tui.look import palettes
from whomp.tui.settings import Settings

NEUTRAL, OPEN_LAND = 6, 7  # fills beyond the six players
Mode = Literal["plain", "cursor", "selected", "target"]
_SHADES = (0.0, 0.11, -0.1, 0.2)


def detect_colours(environ: Mapping[str, str]) -> str:
    term = environ.get("TERM", "")
    if environ.get("NO_COLOR") or term in ("dumb", "vt100", "vt102", "vt220"):
        return "none"
    if environ.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in environ:
        return "truecolor"
    return "256" if "256" in term or "kitty" in term or "ghostty" in term or not term else "16"


def detect_unicode(environ: Mapping[str, str]) -> bool:
    if sys.platform == "win32":
        return True
    # Python turns the C locale into C.UTF-8 by setting LC_CTYPE, and says so in this flag.
    coerced = sys.flags.utf8_mode and "PYTHONUTF8" not in environ and not sys._xoptions.get("utf8")
    names = ("LC_ALL", "LANG") if coerced else ("LC_ALL", "LC_CTYPE", "LANG")
    chosen = next((environ[name] for name in names if environ.get(name)), "")
    if "." not in chosen and chosen not in ("", "C", "POSIX"):
        chosen += locale.getencoding()
    return "utf8" in chosen.lower().replace("-", "")


@lru_cache(maxsize=4096)
def style(ink: str | None, paper: str | None, effect: str = "") -> Style:
    return Style(color=ink, bgcolor=paper, **dict.fromkeys(effect.split(), True))  # type: ignore[arg-type]


def _blend(colour: str, toward: str, share: float) -> str:
    start, end = (Color.parse(name).get_truecolor() for name in (colour, toward))
    return blend_rgb(start, end, share).hex


@lru_cache(maxsize=1024)
def _is_light(colour: str) -> bool:
    red, green, blue = Color.parse(colour).get_truecolor()
    return 0.299 * red + 0.587 * green + 0.114 * blue > 142


class Look:
    def __init__(self, settings: Settings, environ: Mapping[str, str]) -> None:
        auto = settings.colours == "auto"
        self.colours = detect_colours(environ) if auto else settings.colours
        chosen = settings.characters
        self.unicode = detect_unicode(environ) if chosen == "auto" else chosen == "unicode"
        self.dark = settings.theme == "dark"
        self.rich = self.colours in ("truecolor", "256")
        self.half_blocks = self.rich and self.unicode  # otherwise whole cells, with drawn borders
        self._settings = settings
        surface = (palettes.DARK if self.dark else palettes.LIGHT)._asdict()
        self.surface = {name: self._pick(*pair) for name, pair in surface.items()}
        self._roles: dict[str, Style] = {}
        self._fills: dict[tuple[int, int, int, str], str] = {}

    def _pick(self, truecolor: str, indexed: int) -> str:
        return truecolor if self.colours == "truecolor" else f"color({indexed})"

    def bright(self, side: int) -> str:
        if not self.rich:
            return f"bright_{palettes.SIDES_16[side]}"
        palette = self._settings.palette
        return self._pick(palettes.SIDES[palette][side], palettes.SIDES_256[palette][side][0])

    def _ink(self, side: int) -> str:
        if self.dark:
            return self.bright(side)
        palette = self._settings.palette
        darker = _blend(palettes.SIDES[palette][side], "#000000", 0.42)
        return self._pick(darker, palettes.SIDES_256[palette][side][1])

    def readable_on(self, paper: str) -> str:
        if not self.rich:
            return (
                "bright_white" if paper in ("red", "blue", "magenta", "bright_black") else "black"
            )
        return self._pick("#14171c", 16) if _is_light(paper) else self._pick("#f6f6f2", 231)

    def role(self, name: str) -> Style:
        """`side3` is a player's ink and `chip3` their badge; `bar:` puts any role on a bar."""
        if name not in self._roles:
            self._roles[name] = self._rich_role(name) if self.rich else self._basic_role(name)
        return self._roles[name]

    def _rich_role(self, name: str) -> Style:
        ground, _, name = name.rpartition(":")
        colours, paper = self.surface, self.surface[ground or "background"]
        if name.startswith("side"):
            return style(self._ink(int(name[4])), paper)
        if name.startswith("chip") or name == "chosen":
            chip = colours["selected"] if name == "chosen" else self.bright(int(name[4]))
            return style(self._pick("#14171c", 16), chip, "bold")
        if name == "tag":
            return style(self._pick("#f0c674", 222), self._pick("#14171c", 16), "bold")
        ink = colours.get({"key": "accent", "title": "accent"}.get(name, name), colours["text"])
        return style(ink, paper, "bold" * (name in ("bold", "key", "title")))

    def _basic_role(self, name: str) -> Style:
        name = name.rpartition(":")[2]
        if self.colours == "none":
            strong = name in ("bold", "key", "title", "warn", "tag") or name.startswith("side")
            boxed = name == "chosen" or name.startswith("chip")
            return style("default", "default", "reverse" if boxed else "bold" * strong)
        if name.startswith("side"):
            ink = palettes.SIDES_16[int(name[4])]
            return style("default" if ink == "white" else "bright_" * self.dark + ink, "default")
        if name.startswith("chip"):
            return style("black", self.bright(int(name[4])))
        if name in ("chosen", "tag"):
            return (
                style("black", "bright_white")
                if name == "chosen"
                else style("bright_yellow", "black")
            )
        accent = "bright_yellow" if self.dark else "blue"
        inks = {"key": accent, "title": accent, "accent": accent, "warn": "red", "good": "green"}
        return style(inks.get(name, "default"), "default")

    def fill(self, side: int, shade: int, continent: int, mode: Mode) -> str:
        """A territory's colour. Neighbours get different shades, so no border is drawn."""
        key = side, shade, continent, mode
        if key not in self._fills:
            self._fills[key] = self._fill(*key) if self.rich else self._basic_fill(side, mode)
        return self._fills[key]

    def _basic_fill(self, side: int, mode: Mode) -> str:
        if mode in ("cursor", "selected"):
            return "bright_white"
        if side == OPEN_LAND:
            return "white" if mode == "target" else "bright_black"
        return "bright_" * (mode == "target" and side != NEUTRAL) + palettes.SIDES_16[side]

    def _fill(self, side: int, shade: int, continent: int, mode: Mode) -> str:
        if mode in ("cursor", "selected"):
            return self.surface[mode]
        if self.colours == "256":
            if mode == "target":
                return self.surface["reachable"] if side == OPEN_LAND else self.bright(side)
            if side == OPEN_LAND:
                return f"color({palettes.OPEN_LAND_256[self._settings.theme][shade]})"
            return f"color({palettes.SIDES_256[self._settings.palette][side][2 + shade]})"
        if side == OPEN_LAND:
            base = palettes.CONTINENTS[continent % len(palettes.CONTINENTS)]
            base, fade = (self.surface["reachable"], 0.0) if mode == "target" else (base, 0.35)
        else:
            base, fade = self.bright(side), 0.0 if mode == "target" else 0.45
        ground = self.surface["sea"] if self.dark else "#fffdf5"
        toned = _blend(base, ground, fade * (1 if self.dark or side != OPEN_LAND else 1.5))
        step = _SHADES[shade] * (1 if self.dark else -1)
        return _blend(
            toned,
            "#000000" if step < 0 else "#ffffff",
            abs(step) * (1.5 if step < 0 and self.dark else 0.7),
        )
