"""The commands that list and print saves."""

import contextlib
import shlex
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec

from whomp.core.folders import data_folder
from whomp.core.game import State
from whomp.saves.envelope import RecoverableSave, SaveError
from whomp.saves.files import previous_copy, read_save
from whomp.saves.placing import winners_of
from whomp.saves.schema import FORMAT
from whomp.saves.store import Store
from whomp.tui.cli import options as opt
from whomp.tui.cli.output import print_json, print_table, warn
from whomp.tui.client.games.listing import age, stage_of
from whomp.tui.client.games.log import Log
from whomp.tui.client.games.registry import presenter_for
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import text_of
from whomp.tui.protocol.permissions import Permissions
from whomp.tui.server.table.reports import spectator_report


def find_save(name: str | None, finished: bool = False) -> Path:
    """A save by its name or path; by default, the latest game that is `finished` or not.

    Raises `SaveError`.
    """
    with contextlib.closing(Store(data_folder() / "saves")) as store:
        if name is not None:
            return store.find(name)
        if entry := store.latest_finished() if finished else store.latest_unfinished(damaged=True):
            return store.folder / entry.file
    kind = "finished" if finished else "unfinished"
    raise SaveError(f"there is no {kind} game; start one with whomp play")


@contextlib.contextmanager
def explained(path: Path) -> Iterator[None]:
    """Make a `SaveError` in the block name `path`, and offer its previous copy if whole."""
    try:
        yield
    except SaveError as error:
        message = f"{path} cannot be opened: {error}"
        if isinstance(error, RecoverableSave):
            copy = shlex.quote(str(previous_copy(path)))
            message += f"\nits previous copy is whole: whomp resume {copy}"
        raise SaveError(message) from None


def saves(as_json: opt.AsJson = False) -> None:
    """List the saved games, newest first."""
    with contextlib.closing(Store(data_folder() / "saves")) as store:
        entries, listed = store.entries(), []
    for entry in entries:
        if entry.summary:
            listed.append((store.folder / entry.file, entry.summary))
        else:
            warn(f"{store.folder / entry.file} cannot be opened: {entry.fault}")
    if as_json:
        fields = ["kind", "game", "map", "round", "finished", "players", "standing", "saved"]
        fields += ("scores", "winners")
        facts = [(path, s, {field: getattr(s, field) for field in fields}) for path, s in listed]
        print_json([{"name": s.name, "path": str(path), **rest} for path, s, rest in facts])
    elif listed:
        rows = []
        for _, s in listed:
            scores = ", ".join(map("{} {}".format, s.players, s.scores))
            stage = stage_of(s) if s.finished else s.round
            rows.append((s.name, s.kind, s.game, stage, age(time.time() - s.saved), scores, s.map))
        print_table([("NAME", "KIND", "GAME", "ROUND", "SAVED", "SCORES", "MAP"), *rows])
    else:
        warn("there are no saves yet; start a game with whomp play")


def show(save: opt.SaveName, as_json: opt.AsJson = False) -> None:
    """Print a saved game's position and moves, as a spectator may see them."""
    path = find_save(save)
    with explained(path):
        match, _ = read_save(path)
    table, game = match.table, match.table.game
    if as_json:
        print_json(
            {
                "game": game.name,
                "format": FORMAT,
                "round": table.state.round,
                "finished": table.state.over,
                "winners": winners_of(match),
                "actions": len(table.history.steps),
                "position": msgspec.to_builtins(table.view(None).state),
                "position_text": game.format_position(table.view(None).state),
                "seats": [{"name": seat.name, "bot": seat.bot} for seat in match.seats],
                "rules": game.rules,
                "map": game.board.name,
                "territories": game.board.names,
            }
        )
        return
    presenter = presenter_for(Scene[State](spectator_report(match, Permissions(), history=True)))
    log, rules = Log(presenter), " ".join(f"{key}={value}" for key, value in game.rules.items())
    lines = [*presenter.army(76, 100), *presenter.hands(100), presenter.turn_row(76), []]
    view = presenter.views()[0]
    lines += [view.describe(land)[0] for land in range(game.board.size)] + [[]]
    lines += [said for number in range(log.turns + 1) for said in log.turn(number)]
    print(f"{game.name.title()} on {game.board.name}: {rules}\n")
    print("\n".join(text_of(said).rstrip() for said in lines))
