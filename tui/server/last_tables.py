"""The tables that a player last set up, kept beside their settings."""

import contextlib
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from whomp.saves.atomic import write_atomically
from whomp.tui.protocol.tables import LastTables, Person, TableSpec
from whomp.tui.server.players import Player


def _file(player: Player) -> Path:
    return player.settings_file.with_suffix(".tables.json")


def read_last_tables(player: Player) -> LastTables:
    """They are only a convenience, so a file that is missing or damaged counts as empty."""
    try:
        return msgspec.json.decode(_file(player).read_bytes(), type=LastTables)
    except (OSError, ValueError, msgspec.DecodeError):
        return LastTables()


def remember_table(player: Player, spec: TableSpec, kind: Literal["alone", "shared"]) -> None:
    """The player's own name is left out, so that a later change of it holds."""
    seats = tuple(Person() if seat == Person(player.name) else seat for seat in spec.seats)
    kept = replace(spec, seats=seats, seed=None, position=None)
    tables = replace(read_last_tables(player), **{kind: kept})
    with contextlib.suppress(OSError):
        write_atomically(_file(player), msgspec.json.encode(tables))
