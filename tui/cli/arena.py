"""The command that plays bots against each other."""

import contextlib
import secrets
from pathlib import Path
from typing import Annotated

import msgspec
from typer import Option

from whomp.ai.arena import ROUND_CAP, Arena, GameResult
from whomp.ai.roster import COMPILED, checked_bot, find_bot
from whomp.ai.runtime.clock import DEFAULT_THINK, checked_think
from whomp.ai.standings import Report, Totals
from whomp.core.notation import SEAT_NAMES
from whomp.core.options import split_rules
from whomp.core.registry import new_game
from whomp.saves.codec import Encoder
from whomp.saves.entry import SUFFIX
from whomp.saves.files import write_save
from whomp.saves.match import Match, Seat
from whomp.tui.cli import options as opt
from whomp.tui.cli.output import print_json, print_table, warn
from whomp.tui.cli.prepare import compile_with_progress


def arena(
    game: opt.GameName,
    seats: opt.Seats = "mcts,heuristic",
    games: Annotated[int, Option(min=1, max=1_000_000, help="How many games.")] = 100,
    map_name: opt.MapName = "world",
    preset: opt.Preset = "written",
    rule: opt.Rules = None,
    seed: opt.Seed = None,
    think: opt.Think = DEFAULT_THINK,
    simulations: Annotated[
        int | None, Option(min=0, help="Search this much instead of by the clock, repeatably.")
    ] = None,
    round_cap: Annotated[int, Option(min=1, help="A longer game is nobody's win.")] = ROUND_CAP,
    jobs: Annotated[
        int | None,
        Option(min=1, max=256, help="Games at once; by default one for each usable core."),
    ] = None,
    save_to: Annotated[Path | None, Option(metavar="DIR", help="Keep every game there.")] = None,
    as_json: opt.AsJson = False,
) -> int:
    """Play bots against each other, with rotated seats and paired seeds."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    names = [find_bot(name) or name for name in opt.split_seats(seats or "")]
    board, house_rules = opt.find_board(map_name), split_rules(rule or ())
    rules = new_game(game, len(names), board=board, preset=preset, rules=house_rules)
    bots, seed = list(map(checked_bot, names)), secrets.randbelow(10**9) if seed is None else seed
    contest = Arena(rules, bots, checked_think(think), seed, simulations, round_cap)
    if not set(bots).isdisjoint(COMPILED):
        compile_with_progress([rules.name])
    standings, console = Totals(names), Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    try:
        with progress, contextlib.closing(contest.play(games, jobs)) as results:
            for result in progress.track(results, games, description="Playing"):
                standings.add(result)
                if save_to:
                    _keep(result, bots, think, opt.full_path(save_to))
    except KeyboardInterrupt:
        warn(f"stopped after {standings.games} of {games} games")
    report = standings.report(round_cap, seed)
    for score in standings.scores:
        if score.errors:
            warn(f"{score.bot} failed {len(score.errors)} times, first with: {score.errors[0]}")
    print_json(msgspec.to_builtins(report)) if as_json else _print(report)
    return 130 if standings.games < games else 0


def _keep(result: GameResult, bots: list[str], think: float, folder: Path) -> None:
    seats = [Seat(SEAT_NAMES[seat], bots[result.seats.index(seat)]) for seat in range(len(bots))]
    match = Match(result.table, seats, think)
    path = folder / f"{result.number + 1:04}-{match.name}{SUFFIX}"
    write_save(path, Encoder(match).encode("named"))


def _print(report: Report) -> None:
    rows: list[tuple[object, ...]] = [
        ("BOT", "WINS", "RATE", "95% INTERVAL", "ERRORS", "SLOWEST TURN")
    ]
    for s in report.seats:
        interval, slowest = f"{s.low:.1%} to {s.high:.1%}", f"{s.slowest_turn_s:.2f} s"
        rows.append((s.bot, f"{s.wins:g}", f"{s.rate:.1%}", interval, s.errors, slowest))
    print_table(rows)
    print()
    rows = [("PLACE IN ORDER", "WINS", "RATE", "95% INTERVAL")]
    for p in report.places:
        rows.append((p.place, f"{p.wins:g}", f"{p.rate:.1%}", f"{p.low:.1%} to {p.high:.1%}"))
    print_table(rows)
    spread = ", ".join(f"{rank}% by {last}" for rank, last in report.round_percentiles.items())
    print(
        f"\n{report.games} games from seed {report.seed}; {report.unfinished} unfinished at the "
        f"cap of {report.round_cap} rounds.\n"
        f"Rounds: median {report.median_rounds:g}, longest {report.longest_rounds}. Over: {spread}."
    )
