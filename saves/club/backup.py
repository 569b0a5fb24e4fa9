"""Backing up a host's folder and maps to one zip file, and restoring them."""

import contextlib
import os
import re
import secrets
import shutil
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from whomp.core.folders import HOSTED
from whomp.core.text import sanitized, shortened
from whomp.saves.atomic import replacing
from whomp.saves.club.database import CLUB_FILE, ClubDatabase, require_database
from whomp.saves.entry import is_save_name
from whomp.saves.envelope import SaveError

_COMMENT = b"Whomp backup 1"
_FOLDERS = f"{HOSTED}/players", f"{HOSTED}/saves", "maps"
_HOST_KEY, _DATABASE = f"{HOSTED}/host_key", f"{HOSTED}/{CLUB_FILE}"
_MEMBER = re.compile(rf"{_HOST_KEY}|{re.escape(_DATABASE)}|({'|'.join(_FOLDERS)})/[^./\\][^/\\]*")


def _files(data: Path) -> Iterator[Path]:
    yield data / _HOST_KEY
    for folder in _FOLDERS:
        for path in sorted((data / folder).glob("[!.]*")):
            if path.is_file() and (is_save_name(path.name) or not folder.endswith("saves")):
                yield path


def write_backup(data: Path, target: Path) -> int:
    """Write a backup to `target`, and return the number of saves in it. A server may be running.

    The database is copied first. A save that is newer than it does no harm, since a server that
    starts counts any result, and takes in any player, that it finds only in the saves.
    """
    if not (data / _HOST_KEY).exists():
        raise SaveError(f"nothing has been hosted from {data}; is WHOMP_HOME as the server's?")
    if target.exists() and not _is_backup(target):
        raise SaveError(
            f"{shortened(str(target))} exists, and is not a backup; choose another name"
        )
    require_database(data / HOSTED)
    saves = 0
    try:
        with (
            replacing(target) as stream,
            zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
            tempfile.TemporaryDirectory() as scratch,
            contextlib.closing(ClubDatabase(data / HOSTED)) as database,
        ):
            archive.comment = _COMMENT
            database.copy_to(copy := Path(scratch, CLUB_FILE))
            archive.write(copy, _DATABASE)
            for path in _files(data):
                with contextlib.suppress(FileNotFoundError):  # deleted meanwhile
                    archive.writestr(path.relative_to(data).as_posix(), path.read_bytes())
                    saves += is_save_name(path.name)
    except OSError as error:
        raise SaveError(f"no backup was made: {_cause(error)}") from None
    return saves


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == _COMMENT
    except (OSError, zipfile.BadZipFile):
        return path.is_file() and not path.stat().st_size


def restore_backup(source: Path, data: Path) -> Path | None:
    """Restore a backup into `data`. No server may be running.

    Returns the folder that the replaced files were moved to, or None if there were none.
    """
    name = shortened(str(source))
    aside = data / f"before-restore-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}"
    try:
        data.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".restore-", dir=data) as scratch:
            unpacked = Path(scratch)
            _unpack(source, unpacked)
            _give_to_owner_of(data, *unpacked.rglob("*"), *data.glob(f"{HOSTED}.lock"))
            for path in (unpacked / HOSTED, *sorted(unpacked.glob("maps/*"))):
                _move_in(path, path.relative_to(unpacked), data, aside)
        _give_to_owner_of(data, *data.glob("maps"), *data.glob(aside.name))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise SaveError(f"{name} is not a whole backup: {sanitized(str(error), 200)}") from None
    except OSError as error:
        raise SaveError(f"{name} was not restored: {_cause(error)}") from None
    return aside if aside.exists() else None


def _cause(error: OSError) -> str:
    """A failed write, as on a full disk, names no file."""
    return f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror)


def _give_to_owner_of(data: Path, *paths: Path) -> None:
    """What root restores must belong to the user who runs the server."""
    owner = data.stat()
    for path in paths if os.geteuid() == 0 else ():
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _unpack(source: Path, folder: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        names = archive.namelist()
        if not ({_HOST_KEY, _DATABASE} <= set(names) and all(map(_MEMBER.fullmatch, names))):
            raise zipfile.BadZipFile("it was not made by whomp host backup")
        if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(folder).free:
            raise SaveError("the disk has no room for that backup")
        archive.extractall(folder)
    for name in names:
        if name.startswith(HOSTED):
            (folder / name).chmod(0o600)
    with contextlib.closing(ClubDatabase(folder / HOSTED)) as database:
        if database.value("PRAGMA quick_check") != "ok":
            raise zipfile.BadZipFile("its database is damaged")


def _move_in(path: Path, place: Path, data: Path, aside: Path) -> None:
    old = data / place
    if old.is_file() and path.is_file() and old.read_bytes() == path.read_bytes():
        return
    if old.exists():
        (aside / place).parent.mkdir(parents=True, exist_ok=True)
        old.rename(aside / place)
    old.parent.mkdir(parents=True, exist_ok=True)
    path.rename(old)
