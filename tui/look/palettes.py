"""The colours themselves. Each list has six players and then the neutral."""

from typing import NamedTuple


class Surface(NamedTuple):
    """What is not a side's: as (truecolor, xterm-256) pairs."""

    background: tuple[str, int]
    text: tuple[str, int]
    dim: tuple[str, int]
    frame: tuple[str, int]
    bar: tuple[str, int]
    accent: tuple[str, int]
    warn: tuple[str, int]
    good: tuple[str, int]
    sea: tuple[str, int]
    route: tuple[str, int]
    cursor: tuple[str, int]
    selected: tuple[str, int]
    reachable: tuple[str, int]


DARK = Surface(
    ("#11151c", 233), ("#d8dde4", 253), ("#8893a0", 246), ("#38424f", 238), ("#1e2530", 235),
    ("#f0c674", 222), ("#ff8f80", 210), ("#9bd68c", 114), ("#142233", 17), ("#64819f", 67),
    ("#f4f4ee", 255), ("#f0c674", 222), ("#b9b490", 144),
)  # fmt: skip
LIGHT = Surface(
    ("#faf8f2", 231), ("#23272d", 235), ("#646c76", 242), ("#c2c3be", 250), ("#e9e6dc", 254),
    ("#8a5a00", 94), ("#b3261e", 124), ("#23702b", 28), ("#d3e4ee", 195), ("#5b7c99", 67),
    ("#2b3038", 236), ("#ffcc55", 221), ("#fff3c0", 230),
)  # fmt: skip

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
