"""The commands that list and print saves."""

import time

import msgspec

from whomp.saves.schema import FORMAT
from whomp.saves.store import Store, read_save
from whomp.tui.cli import options as opt
from whomp.tui.cli.output import print_json, print_table, warn
from whomp.tui.cli.play import explained
from whomp.tui.games.listing import age
from whomp.tui.games.log import Log
from whomp.tui.games.registry import presenter_for
from whomp.tui.games.scene import Scene
from whomp.tui.home import data_folder
from whomp.tui.host.reports import spectator_report
from whomp.tui.lines import text_of


def saves(as_json: opt.AsJson = False) -> None:
    """List the saved games, newest first."""
    store, listed = Store(data_folder() / "saves"), []
    for entry in store.entries():
        if entry.summary:
            listed.append((store.folder / entry.file, entry.summary))
        else:
            warn(f"{store.folder / entry.file} cannot be opened: {entry.fault}")
    if as_json:
        fields = ("kind", "game", "map", "round", "finished", "players", "standing", "saved")
        print_json(
            [
                {"name": s.name, "path": str(path)} | {f: getattr(s, f) for f in fields}
                for path, s in listed
            ]
        )
    elif listed:
        rows = [
            (
                s.name,
                s.kind,
                s.game,
                "over" if s.finished else s.round,
                age(time.time() - s.saved),
                ", ".join(
                    f"{name} {value}" for name, value in zip(s.players, s.standing, strict=False)
                ),
            )
            for _, s in listed
        ]
        print_table([("NAME", "KIND", "GAME", "ROUND", "SAVED", "STANDING"), *rows])
    else:
        warn("there are no saves yet; start a game with whomp play")


def show(save: opt.SaveName, as_json: opt.AsJson = False) -> None:
    """Print a saved game's position and moves, as a spectator may see them."""
    match, _ = explained(read_save, Store(data_folder() / "saves").find(save))
    table, game = match.table, match.table.game
    if as_json:
        print_json(
            {
                "game": game.name,
                "format": FORMAT,
                "round": table.state.round,
                "finished": table.state.over,
                "winners": table.state.winners,
                "actions": len(table.history.steps),
                "position": msgspec.to_builtins(table.view(None).state),
                "seats": [{"name": seat.name, "bot": seat.bot} for seat in match.seats],
                "rules": game.rules,
                "map": game.board.name,
                "territories": game.board.names,
            }
        )
        return
    presenter = presenter_for(Scene(spectator_report(match, history=True)))
    presenter.scene.has_cursor = False
    log, rules = Log(presenter), " ".join(f"{key}={value}" for key, value in game.rules.items())
    lines = [*presenter.army(100, 100), []]
    lines += [presenter.describe(land) for land in range(game.board.size)] + [[]]
    lines += [said for number in range(log.turns + 1) for said in log.turn(number)]
    print(f"{game.name.title()} on {game.board.name}: {rules}\n")
    print("\n".join(text_of(said).rstrip() for said in lines))
