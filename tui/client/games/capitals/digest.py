"""Some turns of Capitals in a few sentences, the worst news first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from whomp.core.capitals import events as ev
from whomp.core.capitals.state import Position
from whomp.core.game import Event
from whomp.core.text import counted
from whomp.tui.client.games.capitals.battles import BattleSummary, battles_in
from whomp.tui.client.games.presenter import Digest
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, Span, Wordings, bold, joined, line, listed


def _territories(count: int) -> str:
    return counted(count, "territory", "territories")


def digest(scene: Scene[Position], events: Sequence[Event], seat: int | None) -> Digest:
    battles = battles_in(events)
    conquests = [battle.attack for battle in battles if battle.taken]
    lost = [attack for attack in conquests if attack.defender == seat]
    lost_lands = {attack.land for attack in lost}
    defences = [battle for battle in battles if battle.attack.defender == seat]
    major = [
        *(_elimination(scene, event, seat) for event in events if isinstance(event, ev.Eliminated)),
        *_capitals(scene, conquests, seat),
        *_gifts(scene, events, seat),
    ]
    last_crowned = {event.side: event for event in events if isinstance(event, ev.Crowned)}
    minor = [
        *(_crowns(scene, event, seat) for event in last_crowned.values() if event.crowns > 1),
        *(_trade(scene, event) for event in events if isinstance(event, ev.Traded)),
        *_gains(scene, [attack for attack in conquests if attack.defender != seat]),
        *_held_off(scene, [f for f in defences if f.end and f.attack.land not in lost_lands]),
        *(_depot(scene, event) for event in events if isinstance(event, ev.Founded)),
    ]
    units = sum(battle.defenders_lost for battle in defences)
    losses = [_losses(scene, lost, units)] if lost else []
    if units and not lost:
        losses = [[line(f"You lost {counted(units, 'unit')}, but no territory.")]]
    return Digest(losses, major, minor, lost_lands, {a.land for a in conquests})


def _sides(scene: Scene[Position], sides: Iterable[int]) -> Line:
    return listed([[scene.who(side)] for side in dict.fromkeys(sides)])


def _losses(scene: Scene[Position], lost: list[ev.Attacked], units: int) -> Wordings:
    capitals, home = scene.state.capitals, scene.state.capitals[lost[0].defender]
    lost = sorted(lost, key=lambda attack: (attack.land != home, attack.land not in capitals))
    by_taker: dict[int, list[Line]] = defaultdict(list)
    for attack in lost:
        name, whose = scene.land_name(attack.land), "your" if attack.land == home else "the"
        is_capital = attack.land in capitals
        taken = Span(f"{whose} capital {name}", "warn") if is_capital else bold(name)
        by_taker[attack.side].append([taken])

    def told(most: int | None) -> Line:
        clauses = (line(listed(lands, most), " to ", scene.who(s)) for s, lands in by_taker.items())
        return line("You lost ", joined("; ", clauses))

    names, takers = [name for lands in by_taker.values() for name in lands], _sides(scene, by_taker)
    count = _territories(len(lost)) + (", with a capital" if lost[0].land in capitals else "")
    return [
        line(told(8), f"; {units} units in all." if units > len(lost) else "."),
        *(line(told(most), ".") for most in (8, 3, 2, 1)),
        line("You lost ", listed(names, 1), " to ", takers, "."),
        line("You lost ", listed(names, 1), "."),
        line(f"You lost {count}."),
    ]


def _capitals(
    scene: Scene[Position], conquests: list[ev.Attacked], seat: int | None
) -> Iterator[Wordings]:
    for land in scene.state.capitals:
        falls = [attack for attack in conquests if attack.land == land]
        if len(falls) > 1:
            times = "twice" if len(falls) == 2 else f"{len(falls)} times"
            holders = joined(", then ", ([scene.who(attack.side)] for attack in falls))
            said = line("The capital ", bold(scene.land_name(land)), f" changed hands {times}")
            yield [line(said, ": ", holders, "."), line(said, ".")]
        elif falls and falls[0].defender != seat:
            said = line(scene.who(falls[0].side), " took the capital ", bold(scene.land_name(land)))
            yield [line(said, " from ", scene.who(falls[0].defender), "."), line(said, ".")]


def _gifts(scene: Scene[Position], events: Sequence[Event], seat: int | None) -> Iterator[Wordings]:
    for move, gift in pairwise(events):
        if isinstance(move, ev.Moved) and isinstance(gift, ev.HandedOver) and gift.partner == seat:
            units = Span(counted(sum(gift.force), "unit"), "good")
            said = line(scene.who(gift.side), " handed you ", units)
            yield [line(said, f" in {scene.land_name(move.land)}."), line(said, ".")]


def _elimination(scene: Scene[Position], event: ev.Eliminated, seat: int | None) -> Wordings:
    victim = "you" if event.victim == seat else scene.who(event.victim)
    return [line(scene.who(event.side), bold(" eliminated "), victim, ".")]


def _crowns(scene: Scene[Position], event: ev.Crowned, seat: int | None) -> Wordings:
    if event.side == seat:
        return [line(f"You gained {event.crowns} crowns.")]
    has = scene.agreeing(event.side, "has", "their team has")
    said = line(scene.who(event.side), f" gained {event.crowns} crowns")
    return [line(said, f", and {has} {event.total}."), line(said, ".")]


def _trade(scene: Scene[Position], event: ev.Traded) -> Wordings:
    return [line(scene.who(event.side), f" traded a set for {event.points}.")]


def _depot(scene: Scene[Position], event: ev.Founded) -> Wordings:
    return [line(scene.who(event.side), f" founded a depot in {scene.land_name(event.land)}.")]


def _gains(scene: Scene[Position], conquests: list[ev.Attacked]) -> Iterator[Wordings]:
    by_taker: dict[int, list[ev.Attacked]] = defaultdict(list)
    for attack in conquests:
        by_taker[attack.side].append(attack)
    for side, attacks in sorted(by_taker.items(), key=lambda entry: -len(entry[1])):
        if len(attacks) > 1 or attacks[0].land not in scene.state.capitals:
            only = scene.land_name(attacks[0].land)
            what = only if len(attacks) == 1 else _territories(len(attacks))
            said = line(scene.who(side), f" took {what}")
            victims = _sides(scene, (attack.defender for attack in attacks))
            yield [line(said, " from ", victims, "."), line(said, " from others.")]


def _held_off(scene: Scene[Position], battles: list[BattleSummary]) -> list[Wordings]:
    if not battles:
        return []
    lands = [line(scene.land_name(land)) for land in dict.fromkeys(b.attack.land for b in battles)]
    attackers = _sides(scene, (battle.attack.side for battle in battles))
    said = line("You held ", listed(lands, 2))
    return [[line(said, " against ", attackers, "."), line(said, ".")]]
