"""Propaganda's events as sentences."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from whomp.core.game import Event
from whomp.core.propaganda import events as ev
from whomp.core.propaganda.options import HIGHEST_PUSH_ROLL
from whomp.core.propaganda.state import Position, owner_of, value_of
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.games.terms import EARLY_ENDINGS
from whomp.tui.client.lines import Line, bold, joined, line, listed, spoken_as, text_of

_ENDINGS = {
    "call": "Nobody got ahead of the call.",
    "last-claim": "The last territory is claimed.",
    "round-limit": "The last round is over.",
    **EARLY_ENDINGS,
}


def token_name(scene: Scene[Position], state: Position, token: int) -> str:
    if owner_of(token) == state.turn:
        return f"the {value_of(token)}"
    return f"{scene.name(owner_of(token))}'s {value_of(token)}"


def values_words(values: Iterable[int]) -> str:
    return text_of(listed([line(str(value)) for value in values]))


def values_by_owner(tokens: Iterable[int]) -> dict[int, list[int]]:
    return {owner: list(map(value_of, own)) for owner, own in groupby(sorted(tokens), owner_of)}


def tokens_words(scene: Scene[Position], tokens: Iterable[int]) -> Line:
    """Such as "Ada's 8 and 4", with any of a partner's after a semicolon."""
    by_owner = values_by_owner(tokens).items()
    return joined("; ", ([scene.who(o, f"'s {values_words(values)}")] for o, values in by_owner))


def whomps_in(events: Iterable[Event]) -> list[tuple[ev.Stepped, list[ev.Whomped]]]:
    """Return each step that whomped, with its victims."""
    steps: list[tuple[ev.Stepped, list[ev.Whomped]]] = []
    for event in events:
        if isinstance(event, ev.Stepped):
            steps.append((event, []))
        elif isinstance(event, ev.Whomped) and steps:
            steps[-1][1].append(event)
    return [(step, victims) for step, victims in steps if victims]


def whomping(
    scene: Scene[Position], victims: Sequence[ev.Whomped], subject: int | None = None
) -> Line:
    """Name victims and where they went, as in "Blue's 3 and 2 back to Peru"."""
    said = []
    for (owner, home), own in groupby(victims, lambda victim: (victim.owner, victim.land)):
        values = values_words(victim.value for victim in own)
        whose = f"their own {values}" if owner == subject else scene.who(owner, f"'s {values}")
        said.append(line(whose, f" back to {scene.board.names[home]}"))
    return joined(", and ", said)


def _walk(scene: Scene[Position], steps: list[ev.Stepped], victims: list[ev.Whomped]) -> Line:
    first, names = steps[0], scene.board.names
    if first.side == first.owner:
        subject = line(scene.who(first.side), f" moves the {first.value}")
    else:
        token = scene.who(first.owner, f"'s {first.value}")
        subject = line(scene.who(first.side), " pushes ", token)
    route = f" from {names[first.origin]} to {names[steps[-1].land]}"
    # After "Red pushes Blue's 3", "their own" could be either's.
    own_mover = first.side if first.side == first.owner else None
    effect = line(", ", bold("whomping "), whomping(scene, victims, own_mover)) if victims else []
    return line(subject, route, effect, ".")


def narrate(scene: Scene[Position], events: Sequence[Event]) -> list[Line]:
    lines: list[Line] = []
    steps: list[ev.Stepped] = []
    victims: list[ev.Whomped] = []
    for event in events:
        if isinstance(event, ev.Stepped):
            same_walk = steps and (steps[0].owner, steps[0].value) == (event.owner, event.value)
            if same_walk and not victims:
                lines.pop()
            else:
                steps, victims = [], []
            steps.append(event)
            lines.append(_walk(scene, steps, victims))
        elif isinstance(event, ev.Whomped) and steps:
            victims.append(event)
            lines[-1] = _walk(scene, steps, victims)
        else:
            steps = []
            lines += filter(None, [_sentence(scene, event)])
    return lines


def _sentence(scene: Scene[Position], event: Event) -> Line:
    who, board = scene.who, scene.board
    match event:
        case ev.Placed(side, 2, land) if scene.game.rules["twos"] == "dealt":
            return line(who(side, "'s"), f" 2 is dealt to {board.names[land]}.")
        case ev.Placed(side, value, land):
            return line(who(side), f" places the {value} in {board.names[land]}.")
        case ev.Rolled(side, first, second):
            push = ": propaganda" if first + second <= HIGHEST_PUSH_ROLL else ""
            dice = spoken_as(f"{first}+{second} = ", "")
            return line(who(side), " rolls ", dice, f"{first + second}{push}.")
        case ev.Rewarded(side, points, score):
            return line(who(side), f" scores {points} for the whomp, making {score}.")
        case ev.Claimed(side, land, score):
            whose = scene.agreeing(side, "", " for the team")
            gain = f" for {board.points[land]}, making {score}{whose}."
            return line(who(side), bold(f" claims {board.names[land]}"), gain)
        case ev.Declared(side, score):
            return line(who(side), bold(" declares Propaganda!"), f" on {score}.")
        case ev.Lapsed(side, declarer):
            call = line(who(declarer, "'s"), " call lapses.")
            return line(who(side), " is ahead but does not declare: ", call)
        case ev.Ended(how):
            return line(_ENDINGS[how])
    return []


def consequences(scene: Scene[Position], events: Sequence[Event]) -> Line:
    """Name all the tokens that are whomped in `events`, where they go, and any bounty."""
    sent = joined(" and ", (whomping(scene, victims) for _, victims in whomps_in(events)))
    points = sum(event.points for event in events if isinstance(event, ev.Rewarded))
    return line(sent, f", for {points}" if points else "")
