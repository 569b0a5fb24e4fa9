"""What someone brings: a map file and the files beside it, in a folder or in a zip."""

import os
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from whomp.core.board.source import Source, listed
from whomp.core.text import folded, sanitized

MAX_FILE_BYTES, MAX_UNPACKED_BYTES, MAX_ZIP_FILES = 50_000_000, 100_000_000, 2000
PICTURE_SUFFIXES = (".gif", ".bmp", ".png", ".jpg", ".jpeg")
_MAP_SUFFIXES = (".map", ".geojson", ".json")  # in a folder or a zip, the first kind found counts
_CONVERT = "save it as GeoJSON first, as geojson.io, mapshaper and QGIS can"
_OTHER_FORMATS = {".shp": "a shapefile", ".kml": "KML", ".gpkg": "a GeoPackage"}
Files = Mapping[str, Callable[[], bytes]]  # by name; each call reads one, or raises `OSError`


class Bundle(NamedTuple):
    name: str  # of the map's file
    raw: bytes
    list_beside: Callable[[], Files]  # only a map that may have a picture needs them


def stem_of(name: str) -> str:
    return PureWindowsPath(name).stem  # it takes either slash for the end of a folder


def suffix_of(name: str) -> str:
    return PureWindowsPath(name).suffix.lower()


def open_bundle(path: Path, source: Source) -> Bundle:
    """Find the map that `path` is or holds. Raises `MapError`."""
    with _explained(source):
        if path.is_dir():
            return _only_map(_files_in(path), path.name, source)
        if path.exists() and not path.is_file():
            raise source.fault("not a file")
        raw = _read_file(path)
    return bundle_of(path.name, raw, source, partial(_files_in, path.parent))


def bundle_of(
    name: str, raw: bytes, source: Source, list_beside: Callable[[], Files] = dict
) -> Bundle:
    """Find the map that a file's content is or holds. Raises `MapError`."""
    _check_size(raw, source)
    if raw.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with _explained(source):
            return _only_map(_files_in_zip(raw, source), stem_of(name), source)
    if suffix_of(name) in PICTURE_SUFFIXES or raw.startswith((b"GIF8", b"\x89PNG", b"\xff\xd8")):
        raise source.fault("this is a picture; give the .map file that goes with it")
    if kind := _OTHER_FORMATS.get(suffix_of(name)):
        raise source.fault(f"this is {kind}; {_CONVERT}")
    return Bundle(name, raw, list_beside)


def _check_size(raw: bytes, source: Source) -> None:
    if len(raw) > MAX_FILE_BYTES:
        raise source.fault(f"larger than {MAX_FILE_BYTES // 10**6} MB")


@contextmanager
def _explained(source: Source) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise source.fault(error.strerror or str(error)) from None


def _read_file(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(MAX_FILE_BYTES + 1)


def _files_in(folder: Path) -> Files:
    """Names are only ever looked up among these, so a map cannot lead to a file elsewhere."""
    kinds = (*_MAP_SUFFIXES, *PICTURE_SUFFIXES, *_OTHER_FORMATS)
    paths = (path for path in sorted(folder.glob("*")) if path.suffix.lower() in kinds)
    return {path.name: partial(_read_file, path) for path in paths if os.path.isfile(path)}  # noqa: PTH113  (it never raises)


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # zipfile and its decompressors raise a dozen kinds
        raise OSError("the zip is damaged, or needs a password") from error


def _files_in_zip(raw: bytes, source: Source) -> Files:
    """Nothing is unpacked to disk, so the names in a zip are never paths."""
    if raw.count(b"PK\x01\x02") > MAX_ZIP_FILES:  # counted before zipfile makes a list of them
        raise source.fault(f"the zip holds more than {MAX_ZIP_FILES:,} files")
    with _unzipping():
        archive = zipfile.ZipFile(BytesIO(raw))
    members = [member for member in archive.infolist() if member.file_size]
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise source.fault(f"unpacked, it is larger than {MAX_UNPACKED_BYTES // 10**6} MB")

    def read(member: zipfile.ZipInfo) -> bytes:
        # For the other methods, zipfile sets no limit to what it unpacks at once.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise OSError("the zip is not packed in the usual way (deflate); unpack it first")
        with _unzipping(), archive.open(member) as stream:
            return stream.read(MAX_FILE_BYTES + 1)

    return {member.filename: partial(read, member) for member in members}


def _only_map(files: Files, called: str, source: Source) -> Bundle:
    """Return the one map among `files`, or of several the one that is `called` so."""
    # macOS adds a hidden twin of each file.
    names = [name for name in files if not PureWindowsPath(name).name.startswith(".")]
    for suffix in _MAP_SUFFIXES:
        maps = [name for name in names if suffix_of(name) == suffix]
        chosen = [name for name in maps if folded(stem_of(name)) == folded(called)] or maps
        if len(chosen) > 1:
            choices = listed([sanitized(name, 60) for name in chosen])
            raise source.fault(f"it holds several maps; give one of them: {choices}")
        if chosen:
            source.file += f"/{sanitized(chosen[0], 100)}"
            home = PureWindowsPath(chosen[0]).parent
            names.sort(key=lambda name: PureWindowsPath(name).parent != home)
            _check_size(raw := files[chosen[0]](), source)
            return Bundle(chosen[0], raw, lambda: {name: files[name] for name in names})
    if kinds := [_OTHER_FORMATS[kind] for kind in map(suffix_of, names) if kind in _OTHER_FORMATS]:
        raise source.fault(f"it holds {kinds[0]}; {_CONVERT}")
    raise source.fault("it holds no .map, .geojson or .json file")
