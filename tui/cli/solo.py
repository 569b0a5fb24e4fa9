"""The commands for the record, the puzzles, the scenarios and the daily deal."""

import os
from typing import Annotated

from typer import Argument, Option

from whomp.ai.roster import built_in_bot
from whomp.core.errors import SetupError
from whomp.core.practice.scenario_files import MAX_BYTES, read_scenario, shipped_scenarios
from whomp.core.registry import GAMES, game_type
from whomp.core.spelling import read_choice
from whomp.core.text import sanitized, shortened
from whomp.saves.club.records import Rating
from whomp.tui.cli import launch
from whomp.tui.cli import options as opt
from whomp.tui.cli.output import print_json, print_table
from whomp.tui.client.games.record import rating_text
from whomp.tui.protocol import solo as ask
from whomp.tui.protocol.updates import DailyStatus


def stats(as_json: opt.AsJson = False) -> None:
    """Print your record at each game, and your rating against bots."""
    profile = launch.answer(ask.GetProfile())
    facts = {
        record.game: {
            "played": record.played,
            "won": record.won,
            "rating": round(record.against_bots.value),
            "rated": record.against_bots.games,
            "streak": record.streak,
            "best_streak": record.best_streak,
            "puzzles_solved": practice.solved,
        }
        for record, practice in zip(profile.records, profile.practice, strict=True)
    }
    if as_json:
        return print_json(facts)
    rows = [
        (
            *(record.game, record.played, record.won),
            _rating_cell(record.against_bots),
            *(record.streak, record.best_streak, f"{practice.solved} of {practice.total}"),
        )
        for record, practice in zip(profile.records, profile.practice, strict=True)
    ]
    return print_table([("GAME", "PLAYED", "WON", "RATING", "STREAK", "BEST", "PUZZLES"), *rows])


def _rating_cell(rating: Rating) -> str:
    return rating_text(rating.value, rating.games) if rating.games else "-"


def puzzles(
    game: Annotated[str | None, Option(metavar="GAME", help=" or ".join(GAMES))] = None,
    as_json: Annotated[bool, Option("--json", help="List them all, with their answers.")] = False,
    plain: opt.Plain = False,
) -> int:
    """Open the next puzzle."""
    games = list(GAMES) if game is None else [game_type(game).name]
    if not as_json:
        return launch.run(ask.StartPuzzle(game or ""), plain=plain)
    fields = "id", "game", "kind", "rating", "position", "goal", "solution"
    print_json(
        [
            {field: getattr(puzzle, field) for field in fields} | {"solved": solved}
            for name in games
            for puzzle, solved in launch.answer(ask.ListPuzzles(name))
        ]
    )
    return 0


def scenarios(as_json: opt.AsJson = False) -> None:
    """List the scenarios, with your stars."""
    headings = "id", "game", "title", "stars", "goal"
    rows = [
        (each.scenario.id, each.game, each.scenario.title, each.stars, each.goal)
        for each in launch.answer(ask.ListScenarios())
    ]
    if as_json:
        print_json([dict(zip(headings, row, strict=True)) for row in rows])
    else:
        print_table([[heading.upper() for heading in headings], *rows])


def scenario(
    name: Annotated[
        str, Argument(metavar="ID|FILE", help="As whomp scenarios lists them, or your own.")
    ],
    plain: opt.Plain = False,
) -> int:
    """Play a scenario."""
    path, content = opt.full_path(name), None
    is_file = os.path.isfile(path) or "." in name or os.sep in name  # noqa: PTH113  (it never raises)
    if is_file and name not in shipped_scenarios():
        name = sanitized(shortened(name), 200)
        try:
            with path.open("rb") as stream:
                content = stream.read(MAX_BYTES + 1)
        except OSError as error:
            raise SetupError(f"{name}: {error.strerror}") from None
        read_scenario(content, name, opt.library().board, built_in_bot)  # before a screen opens
    else:
        name = read_choice("scenario", name, shipped_scenarios())
    return launch.run(ask.StartScenario(name, content), plain=plain)


def daily(
    game: opt.GameName,
    date: Annotated[str, Option(metavar="YYYY-MM-DD", help="By default today, in UTC.")] = "",
    plain: opt.Plain = False,
) -> int:
    """Play the deal that everyone has on one date, and print your result."""
    name = game_type(game).name
    deal = next(deal for deal in launch.answer(ask.GetDailies(date)) if deal.game == name)
    if not deal.par and not deal.is_under_way:
        print("Choosing the deal, which takes a few seconds.", flush=True)
    status = launch.run(ask.StartDaily(name, deal.day), plain=plain)
    deal = next(deal for deal in launch.answer(ask.GetDailies(deal.day)) if deal.game == name)
    if deal.own_try and deal.own_try.score:
        print(DailyStatus(name, deal.day, deal.own_try.score, par=deal.par).to_share)
    return status
