"""The command that plays bots against each other."""

import contextlib
import secrets
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from whomp.ai.arena import ROUND_CAP, Arena, Bout, Standings, interval
from whomp.ai.clock import DEFAULT_THINK
from whomp.ai.roster import checked_bot, find_level
from whomp.core.options import split_rules
from whomp.core.registry import new_game
from whomp.saves.codec import Encoder
from whomp.saves.match import Match, Seat
from whomp.saves.store import SUFFIX, Store
from whomp.tui.cli import options as opt
from whomp.tui.cli.output import print_json, print_table, warn
from whomp.tui.host.seating import COLOUR_NAMES, checked_think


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

    names = [find_level(name) or name for name in opt.split_seats(seats or "")]
    rules = new_game(
        game,
        len(names),
        board=opt.find_board(map_name),
        preset=preset,
        rules=split_rules(rule or ()),
    )
    bots, seed = list(map(checked_bot, names)), secrets.randbelow(10**9) if seed is None else seed
    contest = Arena(
        rules,
        bots,
        think=checked_think(think),
        seed=seed,
        simulations=simulations,
        round_cap=round_cap,
    )
    standings, console = Standings(names), Console(stderr=True)
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    try:
        with progress, contextlib.closing(contest.play(games, jobs)) as bouts:
            for bout in progress.track(bouts, games, description="Playing"):
                standings.add(bout)
                if save_to:
                    _keep(bout, bots, think, opt.full_path(save_to))
    except KeyboardInterrupt:
        warn(f"stopped after {standings.games} of {games} games")
    report = _report(standings) | {"round_cap": round_cap, "seed": seed}
    for score in standings.scores:
        if score.errors:
            warn(f"{score.bot} failed {len(score.errors)} times, first with: {score.errors[0]}")
    print_json(report) if as_json else _print(report)
    return 130 if standings.games < games else 0


def _keep(bout: Bout, bots: list[str], think: float, folder: Path) -> None:
    seats = [Seat(COLOUR_NAMES[seat], bots[bout.seats.index(seat)]) for seat in range(len(bots))]
    match = Match(bout.table, seats, think)
    Store(folder).write(
        f"{bout.number + 1:04}-{match.name}{SUFFIX}", Encoder(match).encode("named")
    )


def _report(standings: Standings) -> dict[str, Any]:
    games, seats = standings.games, []
    for score in standings.scores:
        low, high = interval(score.wins, games)
        turns = sorted(score.turn_seconds) or [0.0]
        seats.append(
            {
                "bot": score.bot,
                "wins": score.wins,
                "rate": score.wins / games if games else 0.0,
                "low": low,
                "high": high,
                "errors": len(score.errors),
                "slowest_turn_s": turns[-1],
                "p99_turn_s": turns[len(turns) * 99 // 100],
            }
        )
    lengths = {
        "median_rounds": standings.median_rounds,
        "longest_rounds": max(standings.rounds, default=0),
    }
    return {"games": games, "unfinished": standings.unfinished, **lengths, "seats": seats}


def _print(report: dict[str, Any]) -> None:
    rows = [
        (
            s["bot"],
            f"{s['wins']:g}",
            f"{s['rate']:.1%}",
            f"{s['low']:.1%} to {s['high']:.1%}",
            s["errors"],
            f"{s['slowest_turn_s']:.2f} s",
        )
        for s in report["seats"]
    ]
    print_table([("BOT", "WINS", "RATE", "95% INTERVAL", "ERRORS", "SLOWEST TURN"), *rows])
    print(
        "\n{games} games from seed {seed}; {unfinished} unfinished at the cap of {round_cap} "
        "rounds.\nRounds: median {median_rounds:g}, longest {longest_rounds}.".format(**report)
    )
