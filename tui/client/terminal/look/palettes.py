"""The colours themselves. Each list has six players and then the neutral."""

from typing import NamedTuple


class Shades(NamedTuple):
    """One colour, for each kind of terminal."""

    truecolor: str
    xterm: int  # of 256
    basic: str  # of 16


# The colours that belong to no side. Even with 16 colours the background is painted, since a
# terminal's own could be any colour.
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
        "sea": Shades("#142233", 234, "black"),
        "route": Shades("#64819f", 67, "white"),
        "chosen": Shades("#f0c674", 222, "bright_white"),
        "miss": Shades("#38424f", 238, "bright_black"),
        "open-faded": Shades("#283343", 236, "bright_black"),
        "open-plain": Shades("#3d4652", 239, "bright_black"),
        "open-rich": Shades("#5d6672", 242, "bright_black"),
        "open-target": Shades("#9aa2ac", 247, "white"),
        "open-cursor": Shades("#cdd2d8", 252, "white"),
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
        "sea": Shades("#f3f6f8", 231, "bright_white"),
        "route": Shades("#5b7c99", 67, "black"),
        "chosen": Shades("#ffcc55", 221, "black"),
        "miss": Shades("#dcdad2", 253, "white"),
        "open-faded": Shades("#e6e4dc", 254, "bright_black"),
        "open-plain": Shades("#d8d3c0", 252, "bright_black"),
        "open-rich": Shades("#bdb69c", 249, "bright_black"),
        "open-target": Shades("#a8a494", 247, "white"),
        "open-cursor": Shades("#7d7b72", 243, "white"),
    },
}
BLACK, WHITE = Shades("color(233)", 16, "black"), Shades("color(255)", 231, "bright_white")
GOLD, ALARM = SURFACES["dark"]["accent"], Shades("#c4161c", 160, "bright_white")

SIDES = {
    "standard": ("#f0706a", "#62a5f7", "#72c872", "#ecc94f", "#c590f2", "#4fd0cc", "#b0b3b8"),
    # After Okabe and Ito's palette for colour-blind readers.
    "colour-blind": ("#e0620d", "#2b86e0", "#00a87a", "#f0e442", "#d98ab5", "#a5dcf7", "#b0b3b8"),
}
# The tints of the continents view, each as a pair: unlit and lit.
CONTINENTS = (
    (Shades("#7a6140", 137, "bright_black"), Shades("#b08f5e", 180, "white")),
    (Shades("#4f6858", 65, "bright_black"), Shades("#7c9e88", 108, "white")),
    (Shades("#4e5c78", 60, "bright_black"), Shades("#7d8fb4", 103, "white")),
    (Shades("#785058", 95, "bright_black"), Shades("#b07e88", 138, "white")),
    (Shades("#3f6870", 24, "bright_black"), Shades("#6ba0aa", 73, "white")),
    (Shades("#665278", 96, "bright_black"), Shades("#9c84b4", 139, "white")),
    (Shades("#65683f", 58, "bright_black"), Shades("#9b9f66", 143, "white")),
)


class Xterm(NamedTuple):
    """A side's colours, of 256."""

    bright: int
    on_light: int  # as ink
    faded: int
    plain: int
    target: int


SIDES_256 = {
    "standard": (
        Xterm(210, 124, 52, 131, 167),
        Xterm(75, 25, 19, 25, 32),
        Xterm(114, 28, 22, 65, 71),
        Xterm(221, 136, 58, 136, 178),
        Xterm(177, 91, 54, 97, 134),
        Xterm(80, 30, 23, 30, 37),
        Xterm(250, 240, 237, 241, 245),
    ),
    "colour-blind": (
        Xterm(208, 166, 94, 130, 166),
        Xterm(33, 26, 19, 25, 26),
        Xterm(42, 29, 22, 29, 35),
        Xterm(227, 100, 58, 142, 185),
        Xterm(218, 132, 53, 132, 175),
        Xterm(159, 31, 24, 67, 117),
        Xterm(250, 240, 237, 241, 245),
    ),
}
SIDES_16 = ("red", "blue", "green", "yellow", "magenta", "cyan", "white")
