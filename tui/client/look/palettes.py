"""The colours themselves. Each list has six players and then the neutral."""

from typing import NamedTuple


class Shades(NamedTuple):
    """One colour, for each kind of terminal."""

    truecolor: str
    xterm: int  # of 256
    basic: str  # of 16


# What is not a side's. With 16 colours too the background is painted: a terminal's own may be any.
SURFACES = {
    "dark": {
        "background": Shades("#11151c", 233, "black"),
        "text": Shades("#d8dde4", 253, "white"),
        "dim": Shades("#8893a0", 246, "white"),
        "frame": Shades("#38424f", 238, "bright_black"),
        "bar": Shades("#1e2530", 235, "black"),
        "accent": Shades("#f0c674", 222, "bright_yellow"),
        "warn": Shades("#ff8f80", 210, "bright_red"),
        "good": Shades("#9bd68c", 114, "bright_green"),
        "sea": Shades("#142233", 17, "black"),
        "route": Shades("#64819f", 67, "white"),
        "cursor": Shades("#f4f4ee", 255, "bright_white"),
        "selected": Shades("#f0c674", 222, "bright_white"),
        "reachable": Shades("#b9b490", 144, "white"),
    },
    "light": {
        "background": Shades("#faf8f2", 231, "bright_white"),
        "text": Shades("#23272d", 235, "black"),
        "dim": Shades("#646c76", 242, "black"),
        "frame": Shades("#c2c3be", 250, "bright_black"),
        "bar": Shades("#e9e6dc", 254, "bright_white"),
        "accent": Shades("#8a5a00", 94, "blue"),
        "warn": Shades("#b3261e", 124, "red"),
        "good": Shades("#23702b", 28, "black"),
        "sea": Shades("#d3e4ee", 195, "bright_white"),
        "route": Shades("#5b7c99", 67, "black"),
        "cursor": Shades("#2b3038", 236, "black"),
        "selected": Shades("#ffcc55", 221, "black"),
        "reachable": Shades("#fff3c0", 230, "white"),
    },
}
BLACK, WHITE = Shades("#14171c", 16, "black"), Shades("#f6f6f2", 231, "bright_white")
GOLD = SURFACES["dark"]["accent"]

SIDES = {
    "standard": ("#f0706a", "#62a5f7", "#72c872", "#ecc94f", "#c590f2", "#4fd0cc", "#b0b3b8"),
    # After Okabe and Ito's palette for colour-blind readers.
    "colour-blind": ("#e0620d", "#2b86e0", "#00a87a", "#f0e442", "#d98ab5", "#a5dcf7", "#b0b3b8"),
}
CONTINENTS = ("#857f66", "#6f8268", "#6f7b8c", "#8c7762", "#768069", "#81738a")

# For each side at 256 colours: bright, ink on a light background, then four shades of land.
SIDES_256 = {
    "standard": (
        (210, 124, 131, 88, 124, 95),
        (75, 25, 25, 67, 26, 61),
        (114, 28, 65, 22, 28, 71),
        (221, 136, 136, 100, 142, 178),
        (177, 91, 97, 54, 133, 91),
        (80, 30, 30, 23, 37, 73),
        (250, 240, 241, 238, 243, 245),
    ),
    "colour-blind": (
        (208, 166, 166, 130, 172, 202),
        (33, 26, 25, 32, 26, 27),
        (42, 29, 29, 23, 35, 36),
        (227, 100, 185, 184, 186, 220),
        (218, 132, 175, 132, 139, 168),
        (159, 31, 117, 110, 153, 116),
        (250, 240, 241, 238, 243, 245),
    ),
}
OPEN_LAND_256 = {"dark": (239, 241, 237, 243), "light": (187, 251, 180, 253)}
SIDES_16 = ("red", "blue", "green", "yellow", "magenta", "cyan", "white")
