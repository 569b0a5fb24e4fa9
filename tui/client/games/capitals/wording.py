"""Capitals' events as sentences. A battle is one line, with its dice beneath on request."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from whomp.core.capitals import events as ev
from whomp.core.capitals.cards import KINDS, kind_of
from whomp.core.capitals.force import NONE, Force, read_force
from whomp.core.capitals.state import Position
from whomp.core.game import Event
from whomp.core.text import counted
from whomp.tui.client.games.capitals import rules_of
from whomp.tui.client.games.capitals.battles import BattleSummary, battles_in
from whomp.tui.client.games.capitals.dice import roll_lines
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.games.terms import EARLY_ENDINGS
from whomp.tui.client.lines import Line, Span, bold, dim, line, percent, spoken_as

if TYPE_CHECKING:
    from whomp.core.capitals.odds import Odds

_DICE_WIDTH = 68
_ENDINGS = {
    "capitals": "One side holds every capital.",
    "crowns": "That was the last crown needed.",
    "world": "No rival is left.",
    "round-limit": "The last round is over.",
    **EARLY_ENDINGS,
}


def odds_of(scene: Scene[Position], attack: Force, defence: Force) -> "Odds":
    from whomp.core.capitals.odds import battle_odds  # brings in numpy

    return battle_odds(attack, defence, rules_of(scene).options.dice)


def force_words(force: Force) -> str:
    return ", ".join(f"{n} {kind}" for n, kind in zip(force, KINDS, strict=False) if n) or "nothing"


def in_words(text: str) -> str:
    """Return `text` with each force, such as 5/3/1, spelled out."""
    return re.sub(r"\b\d+/\d+/\d+\b", lambda found: force_words(read_force(found[0])), text)


def capital_mark(scene: Scene[Position], land: int, role: str = "") -> Line:
    return [spoken_as("★", ", a capital,", role)] if land in scene.state.capitals else []


def front_words(scene: Scene[Position], force: Force) -> str:
    """Say how many of `force` fight at once, under the rule that limits the front."""
    rule = rules_of(scene).options.dice
    rolling = rule.rolling(force)
    return (
        f"{sum(rolling)} of its {sum(force)} would fight at once: up to {rule.front} of each kind"
    )


def card_words(scene: Scene[Position], card: int) -> str:
    if not 0 <= card < scene.board.size:
        return "a wild card" if card > 0 else "a card"
    return f"{scene.board.names[card]} ({KINDS[kind_of(card, scene.board)]})"


def _total(force: Force) -> Span:
    return spoken_as(str(sum(force)), force_words(force))


def battle_line(scene: Scene[Position], battle: BattleSummary, detail: bool) -> Line:
    attack, names = battle.attack, scene.board.names
    verbs = {"taken": "takes", "repelled": "fails against", "retreated": "retreats from"}
    defender, origin = scene.who(attack.defender), f" from {names[attack.origin]}"
    toll = f": lost {battle.attackers_lost}, killed {battle.defenders_lost}"
    return line(
        scene.who(attack.side),
        f" {verbs[battle.end.outcome] if battle.end else 'attacks'} ",
        Span(names[attack.land], defender.role),
        capital_mark(scene, attack.land, defender.role),
        spoken_as(f" ({scene.letter(attack.defender)})", f" held by {defender.text},", "dim"),
        spoken_as(origin if detail else "", origin),
        " with ",
        force_words(battle.sent) if detail else _total(battle.sent),
        toll if battle.rolls else "",
        ", depot destroyed." if battle.end and battle.end.depot_destroyed else ".",
    )


def narrate(scene: Scene[Position], events: Sequence[Event], detail: bool) -> list[Line]:
    lines: list[Line] = []
    battles = iter(battles_in(events))
    for event in events:
        if isinstance(event, ev.Attacked):
            lines.append(battle_line(scene, next(battles), detail))
        elif isinstance(event, ev.Rolled) and detail:
            lines += [line("  ", dice) for dice in roll_lines(scene, event, _DICE_WIDTH)]
        elif said := _sentence(scene, event):
            lines.append(said)
    return lines


def _sentence(scene: Scene[Position], event: Event) -> Line:
    who, names = scene.who, scene.board.names
    match event:
        case ev.Dealt(side, capital):
            return line(who(side, "'s"), f" capital is {names[capital]}.")
        case ev.Placed(side, land, force):
            return line(who(side), f" places {force_words(force)} in {names[land]}.")
        case ev.Earned(side, points):
            return line(who(side), f" has {counted(points, 'point')} to spend.")
        case ev.Crowned(side, crowns, total):
            target = scene.game.share_of_target(rules_of(scene).options.crowns, side)
            gain = counted(crowns, "crown") + scene.agreeing(side, "", " for the team")
            return line(who(side), f" gains {gain}: {total} of {target}.")
        case ev.Traded(side, cards, points):
            listed = ", ".join(card_words(scene, card) for card in cards)
            return line(who(side), f" trades {listed} for {points}", spoken_as("", " points"), ".")
        case ev.Bought(side, land, force):
            return line(who(side), f" buys {force_words(force)} in {names[land]}.")
        case ev.Founded(side, land, by_card):
            shown = ", showing its card" if by_card else ""
            return line(who(side), f" founds a depot in {names[land]}{shown}.")
        case ev.Moved(side, origin, land, force):
            route = f"from {names[origin]} to {names[land]}"
            return line(who(side), " moves ", _total(force), f" {route}.")
        case ev.HandedOver(side, partner, _):
            return line("They now fight for ", who(partner), ".")
        case ev.Eliminated(side, victim, cards):
            taken = f" and takes {counted(cards, 'card')}" if cards else ""
            return line(who(side), bold(" eliminates "), who(victim), f"{taken}.")
        case ev.Drew(side, card):
            return line(who(side), f" draws {card_words(scene, card)}.")
        case ev.Ended(how):
            return line(_ENDINGS[how])
    return []


def odds_line(
    scene: Scene[Position], attack: Force, defence: Force, defending: bool = False
) -> Line:
    if NONE in (attack, defence):
        return [] if attack == NONE or defending else [Span("Empty: it falls at once", "good")]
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
