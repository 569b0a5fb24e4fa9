"""Turns roles and territories into styles that one terminal can show."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from rich.color import Color, blend_rgb
from rich.style import Style

from whomp.saves.settings import Settings
from whomp.tui.client.lines import chip_role, ink_role
from whomp.tui.client.look import palettes
from whomp.tui.client.look.palettes import BLACK, GOLD, WHITE, Shades
from whomp.tui.client.look.terminal import detect_colours, detect_unicode

NEUTRAL, OPEN_LAND = 6, 7  # colours beyond the six players
Mode = Literal["plain", "cursor", "selected", "target"]
_DARK_16 = ("black", "bright_black", "red", "blue", "magenta")
_SHADES = (0.0, 0.11, -0.1, 0.2)


class Paint(NamedTuple):
    """Colours as Rich names them."""

    ink: str
    paper: str | None = None  # None lets the background show
    effect: str = ""


@lru_cache(maxsize=4096)
def style(ink: str | None, paper: str | None, effect: str = "") -> Style:
    return Style(color=ink, bgcolor=paper) + Style.parse(effect)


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
        self.strong = "" if self.colours == "16" else "bold"  # there, bold black would be grey
        self._settings = settings
        shades = palettes.SURFACES[settings.theme]
        self.surface = {name: self._pick(shade) for name, shade in shades.items()}
        self.roles = self._colourless_roles() if self.colours == "none" else self._roles()
        self._fills: dict[tuple[int, int, int, str], str] = {}

    def _pick(self, shades: Shades) -> str:
        names = {"truecolor": shades.truecolor, "256": f"color({shades.xterm})", "16": shades.basic}
        return names.get(self.colours, "default")

    def _side(self, side: int, on_light: bool = False) -> str:
        palette, basic = self._settings.palette, palettes.SIDES_16[side]
        colour = palettes.SIDES[palette][side]
        bright, dark, *_ = palettes.SIDES_256[palette][side]
        if not on_light:
            return self._pick(Shades(colour, bright, f"bright_{basic}"))
        readable = basic if basic in _DARK_16 else "black"
        return self._pick(Shades(_blend(colour, "#000000", 0.42), dark, readable))

    def readable_on(self, paper: str) -> str:
        is_light = _is_light(paper) if self.rich else paper not in _DARK_16
        return self._pick(BLACK if is_light else WHITE)

    def _roles(self) -> dict[str, Paint]:
        surface, strong, black = self.surface, self.strong, self._pick(BLACK)
        roles = {name: Paint(surface[name]) for name in ("dim", "frame", "accent", "warn", "good")}
        roles |= {
            "bold": Paint(surface["text"], effect=strong),
            "key": Paint(surface["accent"], effect=strong),
            "title": Paint(surface["accent"], effect=strong),
            "chosen": Paint(self.readable_on(surface["selected"]), surface["selected"], strong),
            "tag": Paint(self._pick(GOLD), black, strong),
        }
        for side in range(NEUTRAL + 1):
            roles[ink_role(side)] = Paint(self._side(side, on_light=not self.dark))
            roles[chip_role(side)] = Paint(black, self._side(side), strong)
        return roles

    def _colourless_roles(self) -> dict[str, Paint]:
        sides = range(NEUTRAL + 1)
        effects = {
            "": ["dim", "frame", "accent", "good"],
            "bold": ["bold", "key", "title", "warn", "tag", *map(ink_role, sides)],
            "reverse": ["chosen", *map(chip_role, sides)],
        }
        return {role: Paint("default", effect=e) for e, roles in effects.items() for role in roles}

    def role(self, name: str) -> Style:
        ink, paper, effect = self.roles[name]
        return style(ink, paper or self.surface["background"], effect)

    def fill(self, side: int, shade: int, continent: int, mode: Mode) -> str:
        """A territory's colour. Neighbours get different shades, so no border is drawn."""
        if mode in ("cursor", "selected"):
            return self.surface[mode]
        key = side, shade, continent, mode
        if key not in self._fills:
            self._fills[key] = self._fill(*key) if self.rich else self._basic_fill(side, mode)
        return self._fills[key]

    def _basic_fill(self, side: int, mode: Mode) -> str:
        if side == OPEN_LAND:
            return "white" if mode == "target" else "bright_black"
        lit = mode == "target" and side != NEUTRAL
        return self._side(side) if lit else palettes.SIDES_16[side]

    def _fill(self, side: int, shade: int, continent: int, mode: Mode) -> str:
        if self.colours == "256":
            if mode == "target":
                return self.surface["reachable"] if side == OPEN_LAND else self._side(side)
            if side == OPEN_LAND:
                return f"color({palettes.OPEN_LAND_256[self._settings.theme][shade]})"
            return f"color({palettes.SIDES_256[self._settings.palette][side][2 + shade]})"
        if side == OPEN_LAND:
            base = palettes.CONTINENTS[continent % len(palettes.CONTINENTS)]
            base, fade = (self.surface["reachable"], 0.0) if mode == "target" else (base, 0.35)
        else:
            base, fade = self._side(side), 0.0 if mode == "target" else 0.45
        ground = self.surface["sea"] if self.dark else "#fffdf5"
        toned = _blend(base, ground, fade * (1 if self.dark or side != OPEN_LAND else 1.5))
        step = _SHADES[shade] * (1 if self.dark else -1)
        share = abs(step) * (1.5 if step < 0 and self.dark else 0.7)
        return _blend(toned, "#000000" if step < 0 else "#ffffff", share)
