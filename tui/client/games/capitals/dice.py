"""A battle's dice as faces, and both forces as bars."""

from collections import Counter

from whomp.core.capitals import events as ev
from whomp.core.capitals.force import HITS_ON, Force
from whomp.core.capitals.state import Position
from whomp.core.text import counted
from whomp.tui.client.games.capitals import rules_of
from whomp.tui.client.games.capitals.battles import BattleSummary
from whomp.tui.client.games.presenter import Panel
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import (
    Line,
    Span,
    bar,
    bold,
    dim,
    first_fitting,
    fit,
    joined,
    line,
    width_of,
)

_BAR_WIDTH = 10


def _sorted_dice(scene: Scene[Position], force: Force, dice: str) -> tuple[str, str]:
    """Return the faces that hit and those that missed, each sorted."""
    counts = rules_of(scene).options.dice.dice(force)
    needs = (hits_on for count, hits_on in zip(counts, HITS_ON, strict=True) for _ in range(count))
    faces = sorted((face, int(face) <= need) for face, need in zip(dice, needs, strict=False))
    return "".join(f for f, hit in faces if hit), "".join(f for f, hit in faces if not hit)


def dice_line(scene: Scene[Position], side: int, force: Force, dice: str, width: int) -> Line:
    """Return the count of hits and then the dice, with hits in the side's colour.

    Dice that do not fit `width` one by one are grouped by face.
    """
    hits, misses = _sorted_dice(scene, force, dice)
    kinds = (hits, scene.chip(side).role), (misses, "miss")
    singly = [[Span(f" {face} ", role)] for faces, role in kinds for face in faces]
    grouped = [
        line(Span(f" {face} ", role), f"×{count}" if count > 1 else "")
        for faces, role in kinds
        for face, count in Counter(faces).items()
    ]
    only_hits = [*grouped[: len(set(hits))], line(dim(f"{len(misses)} missed"))]
    score = bold(f"{counted(len(hits), 'hit'):7} ")
    wordings = [line(score, joined(" ", faces)) for faces in (singly, grouped, only_hits)]
    briefest = line(bold(counted(len(hits), "hit")), f" of {len(dice)}")
    return first_fitting([*wordings, briefest], width)


def _throws(roll: ev.Rolled) -> list[tuple[int, Force, str]]:
    attack = roll.side, roll.attackers, roll.attack_dice
    return [attack, (roll.defender, roll.defenders, roll.defence_dice)]


def roll_lines(scene: Scene[Position], roll: ev.Rolled, width: int) -> list[Line]:
    """Return a line for each side: its letter and then its dice."""
    return [
        line(
            Span(f"{scene.letter(side)} ", scene.who(side).role),
            dice_line(scene, side, force, dice, width - 2),
        )
        for side, force, dice in _throws(roll)
    ]


def battle_title(scene: Scene[Position], origin: int, target: int) -> str:
    return f"{scene.land_name(origin)} attacks {scene.land_name(target)}"


def battle_panel(
    scene: Scene[Position], battle: BattleSummary, width: int, drained: float = 1.0
) -> Panel:
    """Return a panel of the last roll, with the share `drained` of its losses taken off."""
    attack, throws = battle.attack, _throws(battle.rolls[-1])
    largest = max(sum(force) for roll in battle.rolls for _, force, _ in _throws(roll))
    hits = [len(_sorted_dice(scene, force, dice)[0]) for _, force, dice in throws]
    longest, rows = max(width_of([scene.who(side)]) for side, _, _ in throws), []
    for (side, force, dice), taken in zip(throws, reversed(hits), strict=True):
        left = sum(force) - round(min(taken, sum(force)) * drained)
        name = fit([scene.who(side)], longest + 1) if width - longest > 60 else []
        strength = bar(left, largest, _BAR_WIDTH, scene.who(side).role)
        figure = bold(f"{left:>{len(str(largest)) + 1}}  ")
        lead = line(scene.chip(side), " ", name, strength, figure)
        room = width - width_of(lead)
        rows.append(lead + dice_line(scene, side, force, dice, room))
    title = battle_title(scene, attack.origin, attack.land)
    if battle.end:
        title += f": {battle.end.outcome}"
    return Panel(title, rows, (attack.origin, attack.land))
