"""The settings on disk. A change touches only its own key, so nothing typed there is lost."""

import errno
import json
import os
import time
from pathlib import Path

from msgspec.structs import asdict

from whomp.core.spelling import find_choice
from whomp.saves.atomic import write_atomically
from whomp.saves.settings import Settings
from whomp.saves.settings_text import read_document, setting_named, understand

_MAX_BYTES = 100_000


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            raw = stream.read(_MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return b"{}"
    if len(raw) > _MAX_BYTES:
        raise OSError(errno.EFBIG, "it is larger than 100 kB")
    return raw


def read_settings(path: Path) -> tuple[Settings, list[str]]:
    """The settings, and a line about each part of the file that could not be used."""
    try:
        raw = _read(path)
    except OSError as error:
        return Settings(), [f"{path.name}: {error.strerror}"]
    settings, faults = understand(read_document(raw))
    return settings, [f"{path.name}: {fault}" for fault in faults]


def write_settings(path: Path, before: Settings, after: Settings) -> None:
    """Store what changed from `before` to `after`. Raises `OSError`.

    A file that is not valid JSON is first copied to NAME.broken-TIME.
    """
    path = Path(os.path.realpath(path))  # a link to the file stays a link
    raw = _read(path)
    fields, damage = read_document(raw)
    if damage:
        write_atomically(path.with_name(f"{path.name}.broken-{time.time_ns()}"), raw)
    as_typed = {setting_named(typed): typed for typed in fields}
    for key, value in asdict(after).items():
        old = getattr(before, key)
        if key not in as_typed:
            fields[key] = value
        elif value != old:
            stored = fields[as_typed[key]]
            if isinstance(stored, dict) and isinstance(value, dict):
                changes = dict(value.items() - old.items())
                value = {k: v for k, v in stored.items() if not find_choice(k, changes)} | changes
            fields[as_typed[key]] = value
    text = json.dumps(fields, indent=2, ensure_ascii=False) + "\n"
    write_atomically(path, text.encode("utf-8", "backslashreplace"))
