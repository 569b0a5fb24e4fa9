"""The folder of saves: finding, writing, renaming, deleting and locking them.

Where a question takes an `owner`, it counts only the saves of those identities; None counts all.
"""

import json
import os
from collections.abc import Collection
from pathlib import Path

import msgspec

from whomp.core.text import sanitized
from whomp.saves import envelope
from whomp.saves.entry import Entry, file_name
from whomp.saves.envelope import DAMAGED_START, DamagedSave, SaveError
from whomp.saves.files import damaged_copy, previous_copy, read_bytes, write_save
from whomp.saves.index import Index, Parameters
from whomp.saves.locks import GameLocks
from whomp.saves.match import Kind
from whomp.saves.schema import Summary

_AUTOSAVE = "SELECT * FROM saves AS auto WHERE auto.game_id = saves.game_id AND auto.kind = 'auto'"
_GAME_IS_FINISHED = f"coalesce((SELECT min(finished) FROM ({_AUTOSAVE})), finished)"
_OWNER = "(SELECT value FROM json_each(:owner))"
Owner = Collection[str]  # one player's identities: more than one, once accounts have been linked


def _owned_by(owner: Owner | None) -> str:
    return "TRUE" if owner is None else f"file IN (SELECT file FROM owners WHERE owner IN {_OWNER})"


def _with(owner: Owner | None, **others: str | bytes | int) -> Parameters:
    return {"owner": json.dumps(list(owner or ())), **others}


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.locks = GameLocks(folder)
        self._index = Index(folder)

    def close(self) -> None:
        self._index.close()

    def autosave_of(self, match_id: str) -> Path:
        return self.folder / file_name(match_id, "auto")

    def entries(self, owner: Owner | None = None, skip: int = 0, limit: int = -1) -> list[Entry]:
        """Return the saves, newest first. A damaged save is listed with its fault."""
        return self._index.entries(_owned_by(owner), _with(owner, skip=skip, limit=limit))

    def count(self, owner: Owner | None = None) -> int:
        return self._index.count(_owned_by(owner), _with(owner))

    def count_held(self, owner: Owner | None) -> int:
        """Count the named saves, and the others of unfinished games but scored daily deals."""
        condition = f"kind IS 'named' OR NOT coalesce(scored OR {_GAME_IS_FINISHED}, FALSE)"
        return self._index.count(f"{_owned_by(owner)} AND ({condition})", _with(owner))

    def count_unfinished(self, opener: Owner) -> int:
        """Count the unfinished games that a player opened, but for scored daily deals."""
        condition = f"opener IN {_OWNER} AND kind = 'auto' AND NOT (finished OR scored)"
        return self._index.count(f"{_owned_by(opener)} AND {condition}", _with(opener))

    def _tables(self, condition: str, parameters: Parameters) -> list[Summary]:
        entries = self._index.entries(f"kind = 'auto' AND {condition}", parameters)
        return [entry.summary for entry in entries if entry.summary]

    def awaiting(self, owner: Owner) -> list[Summary]:
        return self._tables(f"awaited IN {_OWNER}", _with(owner))

    def inviting(self, owner: Owner) -> list[Summary]:
        invited = f"file IN (SELECT file FROM invited WHERE player IN {_OWNER})"
        return self._tables(invited, _with(owner))

    def waiting_tables(self, limit: int) -> list[Summary]:
        """Return the public tables that wait for players, newest first."""
        return self._tables("code = '' AND finished = 0 AND begun = 0", {"limit": limit})

    def slow_tables(self, limit: int) -> list[Summary]:
        condition = "code = '' AND finished = 0 AND begun = 1 AND days IS NOT NULL"
        return self._tables(condition, {"limit": limit})

    def unfinished_tables(self) -> list[Summary]:
        return self._tables("NOT finished", {})

    def given_up_by(self, identities: frozenset[str]) -> set[str]:
        """Return the ids of the games that go on without that player, and are not on their list."""
        naming = "NOT finished AND instr(summary, :identity)"  # so that few need be decoded
        found = (self._tables(naming, {"identity": each.encode()}) for each in identities)
        return {save.id for saves in found for save in saves if identities & {*save.quitters}}

    def copies_of(self, position_id: str, owner: Owner | None) -> list[Summary]:
        """Return the unfinished games that go on from one save, newest first."""
        condition = f"{_owned_by(owner)} AND copy_of = :position AND NOT finished"
        return self._tables(condition, _with(owner, position=position_id))

    def due_times(self) -> dict[str, float]:
        """Each game's `Match.due`, by its id."""
        query = "SELECT game_id, due FROM saves WHERE kind = 'auto' AND due IS NOT NULL"
        return dict(self._index.rows(query, {}))

    def files_with_results(self) -> dict[str, str]:
        """For each game played here that has a result, a file of it. The oldest come first.

        A file that was put into the folder under another name is someone else's game.
        """
        query = """SELECT game_id, file FROM saves WHERE finished AND NOT void AND copy_of = ''
            AND CAST(file AS TEXT) GLOB game_id || '-*' ORDER BY saved"""
        return {match_id: os.fsdecode(file) for match_id, file in self._index.rows(query, {})}

    def latest_of(self, match_id: str) -> Entry | None:
        """A game's autosave, or else the newest save that was made of it."""
        of_game = "game_id = :value"
        auto = self._newest(f"{of_game} AND kind = 'auto'", None, match_id)
        return auto or self._newest(of_game, None, match_id)

    def latest_by_identity(self) -> dict[str, tuple[str, float]]:
        """Map each identity that owns a save to the file and the time of its latest."""
        query = "SELECT owner, file, max(saved) FROM owners JOIN saves USING (file) GROUP BY owner"
        rows = self._index.rows(query, {})
        return {owner: (os.fsdecode(file), saved) for owner, file, saved in rows if owner}

    def _newest(self, condition: str, owner: Owner | None, value: str | bytes = "") -> Entry | None:
        parameters = _with(owner, value=value, limit=1)
        found = self._index.entries(f"{_owned_by(owner)} AND {condition}", parameters)
        return found[0] if found else None

    def entry(self, file: str, owner: Owner | None = None) -> Entry | None:
        return self._newest("file = :value", owner, os.fsencode(file))

    def named(self, name: str, owner: Owner | None = None) -> Entry | None:
        return self._newest("name = :value", owner, name.casefold())

    def with_code(self, code: str) -> Entry | None:
        """The autosave of the table that is joined by `code`."""
        return self._newest("code = :value AND code != '' AND kind = 'auto'", None, code)

    def latest_unfinished(self, owner: Owner | None = None, damaged: bool = False) -> Entry | None:
        """The newest game that is not over: its autosave, if it has one.

        With `damaged`, a newer file that cannot be read is returned instead of passed over.
        """
        unfinished = f"{_GAME_IS_FINISHED} = 0"
        entry = self._newest(f"({unfinished} OR summary IS NULL)" if damaged else unfinished, owner)
        if entry is None or entry.summary is None:
            return entry
        return self._newest("game_id = :value AND kind = 'auto'", owner, entry.summary.id) or entry

    def latest_finished(self) -> Entry | None:
        return self._newest("finished", None)

    def find(self, name: str) -> Path:
        """The save with this name or, failing that, the file at this path. Raises `SaveError`."""
        if entry := self.named(sanitized(name, 200)):
            return self.folder / entry.file
        if os.path.exists(name):  # noqa: PTH110  (it never raises, whatever the name)
            return Path(name)
        names = ", ".join(entry.name for entry in self.entries(limit=5))
        choices = f"the latest are {names}" if names else "there are no saves yet"
        raise SaveError(f"no save or file is named {name[:80]!r}; {choices}")

    def write(self, file: str, data: bytes, is_final: bool = False) -> None:
        write_save(self.folder / file, data, is_final)
        self._index.notice(file)

    def unreadable(self) -> list[Entry]:
        """Return the saves of which not even the summary can be read."""
        return self._index.entries("summary IS NULL", {})

    def go_back_to_previous(self, file: str) -> None:
        """Put a damaged save's previous copy in its place. The damaged file is kept."""
        self.write(file, read_bytes(previous_copy(self.folder / file)))

    def set_aside(self, file: str) -> None:
        """Take a damaged save off the lists, and keep its file."""
        try:
            (self.folder / file).rename(damaged_copy(self.folder / file))
        except OSError as error:
            raise SaveError(f"could not delete it: {error.strerror}") from None
        self._index.notice(file)

    def rename(self, file: str, name: str) -> None:
        """Give a save another name. An autosave's name is its game's from then on."""
        fields = envelope.unseal(read_bytes(self.folder / file))
        try:
            summary = msgspec.convert(fields["summary"], Summary)
        except (KeyError, msgspec.ValidationError):
            raise DamagedSave(DAMAGED_START) from None
        kind: Kind = "auto" if summary.kind == "auto" else "named"
        fields["summary"] |= {"name": name, "kind": kind}
        if kind == "auto":
            fields["title"] = name
        kept = {k: v for k, v in fields.items() if k not in ("whomp", "format", "checksum")}
        target = file if kind == "auto" else file_name(summary.id, kind, name)
        self.write(target, envelope.seal({key: envelope.pack(v) for key, v in kept.items()}))
        if target != file:
            self.delete(file)

    def delete(self, file: str) -> None:
        try:
            for path in (self.folder / file, previous_copy(self.folder / file)):
                path.unlink(missing_ok=True)
        except OSError as error:
            raise SaveError(f"could not delete it: {error.strerror}") from None
        self._index.notice(file)
