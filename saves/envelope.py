"""The outside of a save: one msgpack map, sealed with a checksum, within limits."""

import gc
import hashlib
from collections.abc import Mapping
from typing import Any

import msgpack

from whomp.core.errors import WhompError
from whomp.saves.schema import FORMAT, MIGRATIONS

MAX_BYTES = 32_000_000
MAX_DEPTH = 16
MAX_VALUES = 8_000_000
DAMAGED_START = "the start of the file is damaged"
_DIGEST = 32
_MAGIC = b"\xa5whomp\xc3\xa6format"  # after the map's own header: "whomp": true, "format":
_LONG_MAP = 0xDE  # starts a map header of three bytes; a short map's header is one byte
_SEAL = b"\xa8checksum\xc4\x20"


class SaveError(WhompError):
    """A save that cannot be read or written."""


class DamagedSave(SaveError):
    """The file is no longer as it was written, so its previous copy may help."""


class RecoverableSave(DamagedSave):
    """A damaged save whose previous copy is whole."""


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(value)
    return packed


def seal(fields: Mapping[str, bytes]) -> bytes:
    """Return a save of the already packed `fields`, ending in a checksum of all before it."""
    entries = {"whomp": pack(True), "format": pack(FORMAT), **fields}
    head = msgpack.Packer().pack_map_header(len(entries) + 1)
    body = b"".join([head, *(part for k, v in entries.items() for part in (pack(k), v)), _SEAL])
    return body + hashlib.sha256(body).digest()


def is_whole(data: bytes) -> bool:
    return hashlib.sha256(memoryview(data)[:-_DIGEST]).digest() == data[-_DIGEST:]


def _reader(data: bytes) -> tuple[int, Any]:
    """Check that `data` is a save in a known format. Return that, and a reader of what follows."""
    if not data:
        raise DamagedSave("the file is empty")
    if _MAGIC not in data[: len(_MAGIC) + 3]:
        cut = data[3 if data[0] == _LONG_MAP else 1 :] in _MAGIC
        raise DamagedSave("the file is cut short" if cut else "not a Whomp save")
    reader = msgpack.Unpacker(use_list=False, max_buffer_size=MAX_BYTES)
    reader.feed(data[:8192])
    try:
        reader.read_map_header()
        version = [reader.unpack() for _ in range(4)][-1]
    except (ValueError, TypeError, msgpack.UnpackException):
        raise DamagedSave(DAMAGED_START) from None
    if type(version) is not int or version < 1:
        raise DamagedSave("its format number is damaged")
    if version > FORMAT:
        raise SaveError(
            f"it is in format {version}, and this Whomp reads up to format {FORMAT}; upgrade Whomp"
        )
    return version, reader


def format_of(head: bytes) -> int:
    return _reader(head)[0]


def peek(head: bytes) -> Any:
    """The summary, from the first few kilobytes of a save. The checksum is not checked."""
    reader = _reader(head)[1]
    try:
        return reader.unpack() if reader.unpack() == "summary" else None
    except (ValueError, TypeError, msgpack.UnpackException):
        raise DamagedSave(DAMAGED_START) from None


def unseal(data: bytes) -> dict[str, Any]:
    """The fields of a save, brought up to the present format."""
    if len(data) > MAX_BYTES:
        raise SaveError(f"it is larger than {MAX_BYTES // 1_000_000} MB")
    _reader(data)
    if not is_whole(data):
        cut = not data[:-_DIGEST].endswith(_SEAL)
        raise DamagedSave("the file is cut short" if cut else "its checksum shows it was altered")
    values = 0

    def count(array: tuple[Any, ...]) -> tuple[Any, ...]:
        nonlocal values
        values += len(array) + 1
        if values > MAX_VALUES:
            raise SaveError(f"it holds more than {MAX_VALUES:,} values")
        return array

    collecting = gc.isenabled()
    gc.disable()  # nothing here can be a cycle, and the collector would take half the time
    try:
        fields: dict[str, Any] = msgpack.unpackb(
            data, use_list=False, list_hook=count, max_array_len=MAX_VALUES, max_map_len=2000
        )
        _check_depth(fields)
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        cause = "it is nested too deeply" if isinstance(error, msgpack.StackError) else error
        raise DamagedSave(f"it is not well-formed: {cause}") from None
    finally:
        if collecting:
            gc.enable()
    if type(fields["format"]) is not int or not 1 <= fields["format"] <= FORMAT:
        raise DamagedSave("its format number is damaged")
    try:
        for version in range(fields["format"], FORMAT):
            fields = MIGRATIONS[version](fields)
    except (KeyError, TypeError, AttributeError):
        raise DamagedSave("a field is missing or wrong") from None
    return fields


def check_size(data: bytes) -> None:
    """Raise `SaveError` if a save is too big to be opened again."""
    if 2 * len(data) > MAX_VALUES:  # no byte counts for more than two values
        try:
            unseal(data)
        except SaveError:
            raise SaveError("could not save: the game has outgrown the limits of a save") from None


def _check_depth(fields: dict[str, Any]) -> None:
    # The history is checked against its exact shape later, which bounds its depth too.
    level = [value for key, value in fields.items() if key not in ("steps", "checkpoints")]
    for _ in range(MAX_DEPTH):
        nested = [v.values() if type(v) is dict else v for v in level if type(v) in (dict, tuple)]
        level = [item for container in nested for item in container]
    if level:
        raise DamagedSave(f"it is nested more than {MAX_DEPTH} deep")
