"""Each player's dice against expectation, in plain words."""

from statistics import NormalDist

from whomp.core.game import State, Tally
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, Span, cells, column, dim, line

_TOO_FEW = 2.0  # with less variance than this, the normal curve says little


def deviation(tally: Tally) -> float:
    """Return the standard deviations from expectation, or 0 if there were too few dice to say."""
    few = tally.variance < _TOO_FEW
    return 0.0 if few else (tally.observed - tally.expected) / float(tally.variance**0.5)


def verdict(tally: Tally) -> Span:
    if tally.variance < _TOO_FEW:
        return dim("too few dice to say")
    if abs(off := deviation(tally)) < 1:
        return dim("ordinary")
    one_in = 1 / max(NormalDist().cdf(-abs(off)), 1e-6)
    lucky = (off > 0) == tally.more_is_better
    degree = "very " if abs(off) > 2 else ""
    word = "lucky" if lucky else "unlucky"
    return Span(f"{degree}{word}: 1 game in {one_in:,.0f}", "good" if lucky else "warn")


def luck_report(scene: Scene[State]) -> list[Line]:
    lines = [cells(" " * 28, "", dim(f"{'actual':>7}"), dim(f"{'expected':>10}"))]
    for seat, tallies in enumerate(scene.game.luck(scene.events())):
        for index, tally in enumerate(tallies):
            name = Span(column("" if index else scene.name(seat), 12), scene.who(seat).role)
            figures = f" {tally.name:11}", f"{tally.observed:7.0f}", f"{tally.expected:10.1f}  "
            chip = "   " if index else scene.chip(seat)
            lines.append(cells(line(chip, " ", name), *figures, verdict(tally)))
    if any(row[-1].role != "dim" for row in lines):
        footnote = dim("The odds say how often fair dice are at least that lucky, or unlucky.")
        lines += [[], [footnote]]
    return lines
