"""The tables that a player last set up, kept beside their settings."""

import contextlib
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from whomp.ai.roster import BOT_TITLES, STAND_IN
from whomp.core.errors import WhompError
from whomp.core.options import PRESETS
from whomp.core.registry import game_type, new_game
from whomp.core.spelling import read_choice
from whomp.saves.atomic import write_atomically
from whomp.tui.protocol.tables import BotSeat, LastTables, Person, TableSpec
from whomp.tui.server.policy.players import Player


def _file(player: Player) -> Path:
    return player.settings_file.with_suffix(".tables.json")


def read_last_tables(player: Player) -> LastTables:
    """Read the player's last tables. They are a mere convenience, so a bad file counts as empty."""
    try:
        tables = msgspec.json.decode(_file(player).read_bytes(), type=LastTables)
        return LastTables(*(spec and _checked(spec) for spec in (tables.alone, tables.shared)))
    except (OSError, ValueError, RecursionError, msgspec.DecodeError, WhompError):
        return LastTables()


def _checked(spec: TableSpec) -> TableSpec:
    """Return `spec` checked, with stand-ins for custom bots: like a save, it never runs a file."""
    rules = new_game(spec.game, len(spec.seats), preset=spec.preset, rules=spec.rules).rules
    seats = tuple(
        BotSeat(STAND_IN) if isinstance(seat, BotSeat) and seat.bot not in BOT_TITLES else seat
        for seat in spec.seats
    )
    chosen = {key: value for key, value in rules.items() if key in spec.rules}
    game, preset = game_type(spec.game).name, read_choice("preset", spec.preset, PRESETS)
    return replace(spec, game=game, preset=preset, seats=seats, rules=chosen)


def remember_table(player: Player, spec: TableSpec, kind: Literal["alone", "shared"]) -> None:
    """Store `spec` as the last table, without the player's name so that a later rename holds."""
    seats = tuple(Person() if seat == Person(player.name) else seat for seat in spec.seats)
    kept = replace(spec, seats=seats, seed=None, position=None)
    tables = replace(read_last_tables(player), **{kind: kept})
    with contextlib.suppress(OSError):
        write_atomically(_file(player), msgspec.json.encode(tables))
