"""The commands that open a screen."""

from typing import Annotated

from typer import Option

from whomp.ai.runtime.clock import DEFAULT_THINK
from whomp.core.folders import settings_file
from whomp.core.game import check_players
from whomp.core.options import split_rules
from whomp.core.position_text import seats_in
from whomp.core.registry import game_type, with_preset
from whomp.saves.settings_file import read_settings
from whomp.tui.cli import launch
from whomp.tui.cli import options as opt
from whomp.tui.cli.saves import explained, find_save
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.protocol.requests import OpenReplay, Resume, Start
from whomp.tui.protocol.tables import BotSeat, Holder, Person, TableSpec


def play(
    game: opt.GameName,
    seats: opt.Seats = None,
    map_name: opt.MapName = "world",
    preset: opt.Preset = "written",
    rule: opt.Rules = None,
    seed: opt.Seed = None,
    think: opt.Think = DEFAULT_THINK,
    pace: opt.PaceName = None,
    position: Annotated[
        str | None, Option(metavar="TEXT", help="Start there; see whomp show --json.")
    ] = None,
    plain: opt.Plain = False,
) -> int:
    """Start a game."""
    name = game_type(game).name
    holders = _usual_seats(name, position) if seats is None else opt.read_seats(seats)
    board, rules = opt.find_board(map_name).data, split_rules(rule or ())
    spec = TableSpec(name, holders, board, preset, rules, think, seed=seed, position=position)
    warnings = _warnings(spec, len(board.territories))
    return launch.run(Start(spec), opt.checked_pace(pace), warnings, plain)


def _warnings(spec: TableSpec, territories: int) -> list[str]:
    """Return a warning if the rules as written are known to make a poor game at this table."""
    table = spec.game, len(spec.seats), territories
    as_written = with_preset(*table, spec.preset, spec.rules) == with_preset(*table, "written", {})
    trouble = PRESENTERS[spec.game].written_rules_warning(len(spec.seats), territories)
    if as_written and trouble and spec.position is None:
        return [f"as written, {trouble}: try --preset campaign"]
    return []


def _usual_seats(game: str, position: str | None) -> tuple[Holder, ...]:
    bots = PRESENTERS[game].default_bots
    if position is not None:
        check_players(players := seats_in(position, game))
        bots = (*bots, *[bots[-1]] * players)[: players - 1]
    return Person(read_settings(settings_file())[0].name), *map(BotSeat, bots)


def resume(
    save: opt.OptionalSaveName = None,
    pace: opt.PaceName = None,
    seats: opt.Seats = None,
    think: Annotated[float | None, Option(help="A new thinking time for bots.")] = None,
    plain: opt.Plain = False,
) -> int:
    """Go on with a saved game: by default, the latest unfinished one."""
    chosen_pace, path = opt.checked_pace(pace), find_save(save)
    holders = None if seats is None else opt.read_seats(seats)
    with explained(path):
        request = Resume(
            str(path.absolute()), seats=holders, think=think, confirmed=True, keeps_tries=True
        )
        return launch.run(request, chosen_pace, plain=plain)


def replay(save: opt.SaveName) -> int:
    """Step through a saved game, and review a finished one."""
    path = find_save(save)
    with explained(path):
        return launch.run(OpenReplay(str(path.absolute())))
