"""The commands that open a screen."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from typer import Argument, Option

from whomp.ai.clock import DEFAULT_THINK
from whomp.core.options import split_rules
from whomp.core.registry import game_type
from whomp.saves.envelope import DamagedSave, SaveError
from whomp.saves.match import Match
from whomp.saves.store import has_good_previous, latest_unfinished, previous_copy, read_save
from whomp.tui import launch
from whomp.tui.cli import options as opt
from whomp.tui.games.registry import PRESENTERS
from whomp.tui.home import data_folder, settings_file
from whomp.tui.host import messages as m
from whomp.tui.host.hall import Hall
from whomp.tui.host.seating import TableSpec, checked_think, new_match, seat_people
from whomp.tui.settings import Pace
from whomp.tui.settings_file import read_settings

if TYPE_CHECKING:
    from whomp.tui.app import WhompApp

T = TypeVar("T")


def explained(read: Callable[[Path], T], path: Path) -> T:
    """`read(path)`, with any fault naming the file and offering its previous copy."""
    try:
        return read(path)
    except SaveError as error:
        message = f"{path} cannot be opened: {error}"
        if isinstance(error, DamagedSave) and has_good_previous(path):
            copy = shlex.quote(str(previous_copy(path)))
            message += f"\nits previous copy is whole: whomp resume {copy}"
        raise SaveError(message) from None


def _sit_down(hall: Hall, match: Match, pace: Pace | None, remark: str = "") -> int:
    launch.need_terminal()
    room = hall.open(match)

    async def enter(app: "WhompApp") -> None:
        app.notice = remark or app.notice
        room.autosave.touch()
        await app.link.call(m.Join(match.id))

    return launch.run(hall, enter, pace)


def play(
    game: opt.GameName,
    seats: opt.Seats = None,
    map_name: opt.MapName = "world",
    preset: opt.Preset = "written",
    rule: opt.Rules = None,
    seed: opt.Seed = None,
    think: opt.Think = DEFAULT_THINK,
    pace: opt.PaceName = None,
) -> int:
    """Start a game."""
    settings = read_settings(settings_file())[0]
    default = (f"human:{settings.name}", *PRESENTERS[game_type(game).name].default_bots)
    texts = default if seats is None else opt.split_seats(seats)
    spec = TableSpec(game, texts, preset=preset, rules=split_rules(rule or ()), think=think)
    match = new_match(spec, opt.find_board(map_name), settings.orders, seed=seed, bot_files=True)
    hall = Hall(data_folder())
    hall.trusted_bots.update(seat.bot for seat in match.seats if seat.bot)
    return _sit_down(hall, match, opt.checked_pace(pace))


def resume(
    save: Annotated[
        str | None, Argument(metavar="[SAVE]", help="A name from whomp saves, or a file.")
    ] = None,
    pace: opt.PaceName = None,
    seats: opt.Seats = None,
    think: Annotated[float | None, Option(help="A new thinking time for bots.")] = None,
) -> int:
    """Go on with a saved game: by default, the latest unfinished one."""
    hall, chosen_pace = Hall(data_folder()), opt.checked_pace(pace)
    if save is not None:
        path = hall.store.find(save)
    elif entry := latest_unfinished(hall.store.entries(), damaged_too=True):
        path = hall.store.folder / entry.file
    else:
        raise SaveError("there is no unfinished game; start one with whomp play")
    match, remark = explained(hall.load, path)
    if seats is not None:
        orders = read_settings(settings_file())[0].orders
        texts = opt.split_seats(seats)
        match.seats = seat_people(match.table.game, texts, orders, bot_files=True)
        hall.trusted_bots.update(seat.bot for seat in match.seats if seat.bot)
    if think is not None:
        match.think = checked_think(think)
    return _sit_down(hall, match, chosen_pace, remark)


def replay(save: opt.SaveName) -> int:
    """Step through a saved game, and review a finished one."""
    hall = Hall(data_folder())
    hall.named_by_user = explained(read_save, hall.store.find(save))[0]

    async def enter(app: "WhompApp") -> None:
        from whomp.tui.screens.replay import open_replay

        await open_replay(app)

    return launch.run(hall, enter)
