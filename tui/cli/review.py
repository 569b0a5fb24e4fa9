"""The command that prints a game's review."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from whomp.core.game import State
from whomp.core.notation import read_seat
from whomp.core.practice.review import Fork, Review
from whomp.core.practice.turns import up_to_chance
from whomp.saves.files import read_save
from whomp.saves.match import Match
from whomp.tui.cli import launch
from whomp.tui.cli import options as opt
from whomp.tui.cli.output import print_json
from whomp.tui.cli.saves import explained, find_save
from whomp.tui.client.games.coaching import Way, chances_of, other_way, when_of, why
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.games.registry import presenter_for
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import capitalised, text_of
from whomp.tui.protocol.link import Link
from whomp.tui.protocol.permissions import Permissions
from whomp.tui.protocol.requests import OpenReplay
from whomp.tui.protocol.solo import GetReview
from whomp.tui.server.table.reports import spectator_report


def review(
    save: opt.OptionalSaveName = None,
    seat: Annotated[
        str | None, Option(metavar="LETTER", help="Whose turns; by default, every person's.")
    ] = None,
    as_json: opt.AsJson = False,
) -> None:
    """Print the worst mistakes of a finished game, by default the latest, and the better ways."""
    path = find_save(save, finished=True)
    with explained(path):
        match, _ = read_save(path)
    everyone = range(len(match.seats))
    seats = [number for number in everyone if match.seats[number].is_person] or list(everyone)
    if seat is not None:
        seats = [read_seat(seat.strip(), len(everyone))]
    reviews = launch.consult(partial(_fetch, path, seats))
    presenter = presenter_for(Scene[State](spectator_report(match, Permissions(), history=True)))
    if not as_json:
        print("\n\n".join(_in_words(presenter, match, each) for each in reviews))
        return
    mistakes = sorted((fork for each in reviews for fork in each.mistakes), key=lambda f: -f.cost)
    print_json(
        {
            "mistakes": [_facts(presenter, match, fork) for fork in mistakes],
            "seats": [
                {"seat": each.seat, "accuracy": each.accuracy and round(each.accuracy, 1)}
                for each in reviews
            ],
        }
    )


async def _fetch(path: Path, seats: list[int], link: Link) -> list[Review]:
    await link.call(OpenReplay(str(path.absolute())))
    reviews = [Review(seat) for seat in seats]
    for place, seat in enumerate(seats):
        while not reviews[place].is_done:
            _show_progress(f"Reviewing: {(place + reviews[place].progress) / len(seats):.0%}")
            reviews[place] = await link.call(GetReview(seat, reviews[place].progress))
    _show_progress("")
    return reviews


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(text.ljust(20), end="\r", file=sys.stderr, flush=True)


def _facts(presenter: Presenter[State], match: Match, fork: Fork) -> dict[str, object]:
    game, start = match.table.game, match.table.position(fork.step)[1]
    return {
        "round": fork.round,
        "seat": fork.seat,
        "cost": round(100 * fork.cost, 1),
        "position": game.format_position(game.redact(start, fork.seat)),
        "played": up_to_chance(game, start, fork.played),
        "better": up_to_chance(game, start, fork.other),
        "why": why(presenter, start, fork),
    }


def _in_words(presenter: Presenter[State], match: Match, found: Review) -> str:
    assert found.seat is not None
    accuracy = "played no turn" if found.accuracy is None else f"accuracy {found.accuracy:.0f}%"
    none = "" if found.mistakes else " No mistake made a clear difference."
    parts = [f"{presenter.scene.name(found.seat)}: {accuracy}.{none}"]
    for fork in (*found.mistakes, *filter(None, [found.best])):
        start = match.table.position(fork.step)[1]
        kind = presenter.mistake_names[fork.kind] if fork.cost > 0 else "your best turn"
        title = f"{when_of(fork)}, {kind}: {chances_of(fork)}."
        ways = ("As you played", fork.played), (capitalised(other_way(fork)), fork.other)
        told = (f"  {name}: {text_of(Way(presenter, start, m).in_words())}" for name, m in ways)
        parts.append("\n".join([title, f"  {why(presenter, start, fork)}", *told]))
    return "\n\n".join(parts)
