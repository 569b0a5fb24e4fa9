"""Capitals' events as sentences. A battle is one line, with its dice beneath on request."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from whomp.core.capitals import events as ev
from whomp.core.capitals.cards import KINDS, kind_of
from whomp.core.capitals.force import HITS_ON, NONE, Force, dice_of, plus, write_force
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position
from whomp.core.game import Event
from whomp.core.text import counted
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, Span, bold, dim, joined, line

if TYPE_CHECKING:
    from whomp.core.capitals.odds import Odds

_ENDINGS = {
    "capitals": "Every capital is in one hand.",
    "world": "No rival is left.",
    "round-limit": "The last round is over.",
}


def _heavy(scene: Scene[Position]) -> bool:
    return cast(Capitals, scene.game).options.heavy


def odds_of(scene: Scene[Position], attack: Force, defence: Force) -> "Odds":
    from whomp.core.capitals.odds import battle_odds  # brings in numpy

    return battle_odds(attack, defence, _heavy(scene))


def force_words(force: Force) -> str:
    return ", ".join(f"{n} {kind}" for n, kind in zip(force, KINDS, strict=False) if n) or "nothing"


def card_words(scene: Scene[Position], card: int) -> str:
    if not 0 <= card < scene.board.size:
        return "a wild card" if card > 0 else "a card"
    return f"{scene.board.names[card]} ({KINDS[kind_of(card, scene.board)]})"


def dice_line(scene: Scene[Position], side: int, force: Force, dice: str) -> Line:
    """Every die, in a group per kind of unit. Hits are in brackets."""
    groups, start = [], 0
    for count, hits_on in zip(dice_of(force, _heavy(scene)), HITS_ON, strict=True):
        faces = "".join(sorted(dice[start : start + count]))
        start += count
        hits = "".join(face for face in faces if int(face) <= hits_on)
        if faces:
            scored = Span(f"[{hits}]", scene.who(side).role) if hits else ""
            groups.append(line(scored, dim(faces[len(hits) :])))
    return joined(" ", groups)


def volley_line(scene: Scene[Position], roll: ev.Rolled) -> Line:
    attack = dice_line(scene, roll.side, roll.attackers, roll.attack_dice)
    defence = dice_line(scene, roll.defender, roll.defenders, roll.defence_dice)
    letters = (scene.letter(side) + " " for side in (roll.side, roll.defender))
    return line(next(letters), attack, dim("  v  "), next(letters), defence)


def battle_line(scene: Scene[Position], attack: ev.Attacked, rest: Sequence[Event]) -> Line:
    names, sent = scene.board.names, attack.force
    lost = {attack.side: NONE, attack.defender: NONE}
    outcome, depot = "", False
    for event in rest:
        if isinstance(event, ev.Lost):
            lost[event.side] = plus(lost.get(event.side, NONE), event.force)
        elif isinstance(event, ev.Pressed):
            sent = plus(sent, event.force)
        elif isinstance(event, ev.Decided):
            outcome, depot = event.outcome, event.depot_destroyed
    verbs = {"taken": "takes", "repelled": "fails against", "retreated": "retreats from"}
    capital = "★" if attack.land in scene.state.capitals else ""
    place = Span(names[attack.land] + capital, scene.who(attack.defender).role)
    toll = f": lost {sum(lost[attack.side])}, killed {sum(lost[attack.defender])}"
    return line(
        scene.who(attack.side),
        f" {verbs.get(outcome, 'attacks')} ",
        place,
        dim(f" ({scene.letter(attack.defender)})"),
        f" from {names[attack.origin]} with {write_force(sent)}",
        toll if rest else "",
        ", depot destroyed." if depot else ".",
    )


def narrate(scene: Scene[Position], events: Sequence[Event], detail: bool) -> list[Line]:
    lines: list[Line] = []
    for index, event in enumerate(events):
        if isinstance(event, ev.Attacked):
            stop = index + 1
            while stop < len(events) and not isinstance(events[stop - 1], ev.Decided):
                stop += 1
            lines.append(battle_line(scene, event, events[index + 1 : stop]))
        elif isinstance(event, ev.Rolled) and detail:
            lines.append(line("  ", volley_line(scene, event)))
        elif said := _sentence(scene, event):
            lines.append(said)
    return lines


def _sentence(scene: Scene[Position], event: Event) -> Line:
    who, names = scene.who, scene.board.names
    match event:
        case ev.Dealt(side, capital):
            return line(who(side, "'s"), f" capital is {names[capital]}.")
        case ev.Placed(side, land, force):
            return line(who(side), f" places {write_force(force)} in {names[land]}.")
        case ev.Earned(side, points):
            return line(who(side), f" has {counted(points, 'point')} to spend.")
        case ev.Traded(side, cards, points):
            listed = ", ".join(card_words(scene, card) for card in cards)
            return line(who(side), f" trades {listed} for {points}.")
        case ev.Bought(side, land, force):
            return line(who(side), f" buys {force_words(force)} in {names[land]}.")
        case ev.Founded(side, land, by_card):
            shown = ", showing its card" if by_card else ""
            return line(who(side), f" founds a depot in {names[land]}{shown}.")
        case ev.Moved(side, origin, land, force):
            route = f"from {names[origin]} to {names[land]}"
            return line(who(side), f" moves {write_force(force)} {route}.")
        case ev.Eliminated(side, victim, cards):
            taken = f" and takes {counted(cards, 'card')}" if cards else ""
            return line(who(side), bold(" eliminates "), who(victim), f"{taken}.")
        case ev.Drew(side, card):
            return line(who(side), f" draws {card_words(scene, card)}.")
        case ev.Ended(how):
            return line(_ENDINGS[how])
    return []


def percent(chance: float) -> str:
    """Never rounds a doubt up to a certainty."""
    return ">99%" if chance > 0.995 else "<1%" if chance < 0.005 else f"{chance:.0%}"


def odds_line(
    scene: Scene[Position], attack: Force, defence: Force, defending: bool = False
) -> Line:
    if NONE in (attack, defence):
        return []
    odds = odds_of(scene, attack, defence)
    chance = 1 - odds.attacker_survives if defending else odds.attacker_survives
    losses = sum(attack) - odds.expected_attackers_left, sum(defence) - odds.expected_defenders_left
    own, theirs = losses[::-1] if defending else losses
    return line(
        "" if odds.exact else "Estimate: ",
        Span(percent(chance), "good" if chance >= 0.6 else "warn"),
        " to beat them off" if defending else " to take it",
        dim(f" · expect to lose {own:.1f} and kill {theirs:.1f}"),
    )
