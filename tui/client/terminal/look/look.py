"""Turns roles and territories into styles that one terminal can show."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.color import Color, blend_rgb
from rich.style import Style

from whomp.saves.settings import Settings
from whomp.tui.client.games.picture import FIRST_CONTINENT, NEUTRAL, RICH_LAND, Light
from whomp.tui.client.lines import chip_role, ink_role
from whomp.tui.client.terminal.look import palettes
from whomp.tui.client.terminal.look.palettes import ALARM, BLACK, GOLD, WHITE, Shades
from whomp.tui.client.terminal.look.terminal import detect_colours, detect_unicode

_INKS = ("dim", "frame", "accent", "warn", "good", "route")
_DARK_16 = ("black", "bright_black", "red", "blue", "magenta")
_FADING = {"faded": 0.78, "plain": 0.54, "target": 0.3}  # of a side's colour, towards the ground's
_INK_STRENGTHS = {"border": 0.6, "dim": 0.55, "": 0.7, "bold": 1.0, "neighbour": 1.0}
_CONTRASTS = {"faded": 0.7, "plain": 1.0}  # muted ink needs more on lit land
_NEIGHBOUR_EFFECT = {"neighbour": " underline"}


class Paint(NamedTuple):
    """Colours as Rich names them."""

    ink: str
    paper: str | None = None  # None lets the background show
    effect: str = ""


@lru_cache(maxsize=4096)
def style(ink: str | None, paper: str | None, effect: str = "") -> Style:
    return Style(color=ink, bgcolor=paper) + Style.parse(effect.strip())


def _blend(colour: str, toward: str, share: float) -> str:
    start, end = (Color.parse(name).get_truecolor() for name in (colour, toward))
    return blend_rgb(start, end, share).hex


@lru_cache(maxsize=1024)
def _brightness(colour: str) -> float:
    red, green, blue = Color.parse(colour).get_truecolor()
    return 0.299 * red + 0.587 * green + 0.114 * blue


class Look:
    def __init__(self, settings: Settings, environ: Mapping[str, str]) -> None:
        auto = settings.colours == "auto"
        self.colours = detect_colours(environ) if auto else settings.colours
        chosen = settings.characters
        self.unicode = detect_unicode(environ) if chosen == "auto" else chosen == "unicode"
        self.dark = settings.theme == "dark"
        self.rich = self.colours in ("truecolor", "256")
        self.half_blocks = self.rich and self.unicode  # otherwise whole cells, with drawn borders
        self.strong = "" if self.colours == "16" else "bold"  # in 16 colours, bold black is grey
        # Whether a letter must say whose a thing is, as colour alone will not.
        self.lettered = not self.half_blocks or settings.palette == "colour-blind"
        self._settings = settings
        shades = palettes.SURFACES[settings.theme]
        self.surface = {name: self._pick(shade) for name, shade in shades.items()}
        self.roles = self._colourless_roles() if self.colours == "none" else self._roles()
        self._fills: dict[tuple[int, Light], str] = {}
        self._on_land: dict[tuple[str, int, Light], Style] = {}

    def _pick(self, shades: Shades) -> str:
        names = {"truecolor": shades.truecolor, "256": f"color({shades.xterm})", "16": shades.basic}
        return names.get(self.colours, "default")

    def _side(self, side: int, on_light: bool = False) -> str:
        palette, basic = self._settings.palette, palettes.SIDES_16[side]
        colour = palettes.SIDES[palette][side]
        xterm = palettes.SIDES_256[palette][side]
        if not on_light:
            return self._pick(Shades(colour, xterm.bright, f"bright_{basic}"))
        readable = basic if basic in _DARK_16 else "black"
        return self._pick(Shades(_blend(colour, "#000000", 0.42), xterm.on_light, readable))

    def readable_on(self, paper: str) -> str:
        is_light = _brightness(paper) > 142 if self.rich else paper not in _DARK_16
        return self._pick(BLACK if is_light else WHITE)

    def _roles(self) -> dict[str, Paint]:
        surface, strong, black = self.surface, self.strong, self._pick(BLACK)
        roles = {name: Paint(surface[name]) for name in _INKS}
        roles |= {
            "": Paint(surface["text"]),
            "cell": Paint(surface["text"]),
            "bold": Paint(surface["text"], effect=strong),
            "key": Paint(surface["accent"], effect=strong),
            "title": Paint(surface["accent"], effect=strong),
            "chosen": Paint(self.readable_on(surface["chosen"]), surface["chosen"], strong),
            "tag": Paint(self._pick(GOLD), black, strong),
            "alarm": Paint(self.readable_on(self._pick(ALARM)), self._pick(ALARM), strong),
            "cursor": Paint(black, self._pick(WHITE), strong),
            "selected": Paint(self._pick(WHITE), black, strong),
            "miss": Paint(self.readable_on(surface["miss"]), surface["miss"]),
        }
        for side in range(NEUTRAL + 1):
            roles[ink_role(side)] = Paint(self._side(side, on_light=not self.dark))
            roles[chip_role(side)] = Paint(black, self._side(side), strong)
        return roles

    def _colourless_roles(self) -> dict[str, Paint]:
        sides = range(NEUTRAL + 1)
        effects = {
            "": ["", "dim", "frame", "accent", "good", "route", "miss", "cell"],
            "bold": ["bold", "key", "title", "warn", "tag", *map(ink_role, sides)],
            "reverse": ["chosen", "alarm", "cursor", "selected", *map(chip_role, sides)],
        }
        return {role: Paint("default", effect=e) for e, roles in effects.items() for role in roles}

    def role(self, name: str) -> Style:
        ink, paper, effect = self.roles[name]
        return style(ink, paper or self.surface["background"], effect)

    def fill(self, colour: int, light: Light) -> str:
        """Return a territory's background: its `colour`, as bright as `light` says."""
        if (colour, light) not in self._fills:
            self._fills[colour, light] = self._fill(colour, light)
        return self._fills[colour, light]

    def _fill(self, colour: int, light: Light) -> str:
        light = "cursor" if light == "selected" else light
        if colour >= FIRST_CONTINENT:
            tints = palettes.CONTINENTS[colour - FIRST_CONTINENT]
            return self._pick(tints[light in ("target", "cursor")])
        if colour > NEUTRAL:
            is_rich = colour == RICH_LAND and light == "plain"
            return self.surface["open-rich" if is_rich else f"open-{light}"]
        if light == "cursor":
            return self._side(colour)
        palette, basic = self._settings.palette, palettes.SIDES_16[colour]
        ground = palettes.SURFACES["dark"]["sea"].truecolor if self.dark else "#fffdf5"
        base = _blend(palettes.SIDES[palette][colour], "#000000", 0 if self.dark else 0.12)
        faded = _blend(base, ground, _FADING[light] * (1 if self.dark else 0.85))
        xterm = getattr(palettes.SIDES_256[palette][colour], light)
        is_lit = light == "target" and colour != NEUTRAL
        return self._pick(Shades(faded, xterm, f"bright_{basic}" if is_lit else basic))

    def on_sea(self, role: str) -> Style:
        ink, paper, effect = self.roles[role]
        return style(ink, paper or self.surface["sea"], effect)

    def on_land(self, role: str, colour: int, light: Light) -> Style:
        """Return a role's style on a territory. `role` may also be `border` or `neighbour`."""
        if (role, colour, light) not in self._on_land:
            self._on_land[role, colour, light] = self._style_on_land(role, colour, light)
        return self._on_land[role, colour, light]

    def _style_on_land(self, role: str, colour: int, light: Light) -> Style:
        if self.colours == "none":  # land is in reverse, unless it has a pattern
            is_plain = light in ("plain", "faded")
            if role in _INK_STRENGTHS:
                effect = "reverse" if is_plain else "bold"
                return style("default", "default", effect + _NEIGHBOUR_EFFECT.get(role, ""))
            return style("default", "default", "bold" if is_plain else "reverse")
        fill = self.fill(colour, light)
        if role in _INK_STRENGTHS:
            effect = self.strong if role in ("bold", "neighbour") else ""
            return style(
                self._ink(role, fill, light), fill, effect + _NEIGHBOUR_EFFECT.get(role, "")
            )
        ink, paper, effect = self.roles[role]
        if paper == fill:  # a badge on its own colour
            return style(paper, ink, effect)
        return style(
            ink, paper or (fill if self.rich and ink != fill else self._pick(BLACK)), effect
        )

    def _ink(self, role: str, fill: str, light: Light) -> str:
        ink = self.readable_on(fill)
        if not self.rich:
            return ink
        if role == "border":
            return _blended_ink(fill, "#000000", _INK_STRENGTHS[role])
        strength = _INK_STRENGTHS[role] * (_CONTRASTS.get(light, 1.3) if role in ("", "dim") else 1)
        return _blended_ink(fill, ink, min(1, strength))


def _blended_ink(colour: str, toward: str, share: float) -> str:
    """Return the grey, of the 256 colours, that is nearest in brightness to the blend.

    Its escape code is half as long as a true colour's, and a cursor move rewrites many labels.
    """
    grey = round((_brightness(_blend(colour, toward, share)) - 8) / 10)
    return f"color({232 + max(0, min(grey, 23))})"
