"""Some turns of Propaganda in a few sentences, the worst news first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from whomp.core.game import Event
from whomp.core.propaganda import events as ev
from whomp.core.propaganda.state import Position
from whomp.tui.client.games.presenter import Digest
from whomp.tui.client.games.propaganda.wording import values_words, whomping, whomps_in
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Span, Wordings, bold, line, listed


def digest(scene: Scene[Position], events: Sequence[Event], seat: int | None) -> Digest:
    who, place = scene.who, scene.land_name
    losses: list[Wordings] = []
    others: dict[type[Event], list[Wordings]] = defaultdict(list)
    lost, changed = set(), set()
    by_owner = (
        (step, list(own))
        for step, victims in whomps_in(events)
        for _, own in groupby(victims, lambda victim: victim.owner)
    )
    for step, victims in by_owner:
        values, home = values_words(victim.value for victim in victims), victims[0].land
        if victims[0].owner == seat:
            said = line(who(step.side), Span(f" whomped your {values}", "warn"))
            full = line(said, f" in {place(step.land)}, back to {place(home)}.")
            losses.append([full, line(said, f" to {place(home, True)}."), line(said, ".")])
            lost.add(step.land)
        else:
            said = line(who(step.side), " whomped ", whomping(scene, victims, step.side), ".")
            others[ev.Whomped].append([said, line(who(step.side), f" whomped the {values}.")])
    pushes = [e for e in events if isinstance(e, ev.Stepped) and e.owner == seat != e.side]
    for step in {(step.side, step.value): step for step in pushes}.values():
        is_help = not scene.game.are_hostile(step.side, step.owner)
        verb, role = ("helped", "good") if is_help else ("pushed", "warn")
        said = line(who(step.side), Span(f" {verb} your {step.value}", role))
        losses.append([line(said, f" to {place(step.land)}."), line(said, ".")])
    for event in events:
        if isinstance(event, ev.Claimed):
            said = line(who(event.side), " claimed ", bold(place(event.land)))
            gain = f" for {scene.board.points[event.land]}, making {event.score}."
            others[ev.Claimed].append([line(said, gain), line(said, ".")])
            changed.add(event.land)
        elif isinstance(event, ev.Rewarded):
            said = line(who(event.side), f" scored {event.points} for a whomp")
            others[ev.Claimed].append([line(said, f", making {event.score}."), line(said, ".")])
        elif isinstance(event, ev.Declared):
            said = line(who(event.side), bold(" declared Propaganda!"))
            others[ev.Declared].append([line(said, f" on {event.score}."), said])
        elif isinstance(event, ev.Lapsed):
            others[ev.Declared].append([line(who(event.declarer, "'s"), " call lapsed.")])
    major = [*others[ev.Claimed], *others[ev.Declared]]
    return Digest(losses, major, [*others[ev.Whomped], *_moves(scene, events)], lost, changed)


def _moves(scene: Scene[Position], events: Sequence[Event]) -> Iterator[Wordings]:
    """Say where the players who claimed nothing moved their own tokens."""
    claimers = {event.side for event in events if isinstance(event, ev.Claimed)}
    ends: dict[int, dict[int, int]] = defaultdict(dict)
    for event in events:
        if (
            isinstance(event, ev.Stepped)
            and event.side == event.owner
            and event.side not in claimers
        ):
            ends[event.side][event.value] = event.land
    for side, lands in ends.items():
        said = line(scene.who(side), f" moved the {values_words(sorted(lands, reverse=True))}")
        in_order = dict.fromkeys(lands[v] for v in sorted(lands, reverse=True))
        places = listed([line(scene.land_name(land)) for land in in_order])
        yield [line(said, " to ", places, "."), line(said, ".")]
