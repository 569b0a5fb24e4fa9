"""How the Hard bot's planners become machine code, with numba.

Compiled functions allocate nothing. All that they read and write lies in records of a fixed size,
which are declared like dataclasses and are numpy structures underneath. numba takes no `:=`, and
from Python a field is hidden by a numpy method of the same name, such as `round` or `size`.
"""

from collections.abc import Callable, Iterator
from functools import cache
from inspect import get_annotations
from pathlib import Path
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeVar, cast, get_args, get_origin
from zlib import crc32

import numpy as np
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable

F = TypeVar("F", bound=Callable[..., object])
R = TypeVar("R")

# Spelled out, since `_field_type` reads them and what `NDArray` holds differs by numpy's version.
Ints = np.ndarray[Any, np.dtype[np.int64]]
Flags = np.ndarray[Any, np.dtype[np.int8]]  # numba takes no array of bool in a record
Floats = np.ndarray[Any, np.dtype[np.float32]]
Doubles = np.ndarray[Any, np.dtype[np.float64]]

_NEVER_COMPILED = {"planner", "conversion", "adversaries", "rivals", "bots"}
_NEVER_COMPILED |= {"puzzles", "enumeration", "marches"}
_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "_nrt": False}


class Records(Protocol[R]):
    """An array of records. One is read in place, and assigned by copying."""

    def __getitem__(self, index: int) -> R: ...
    def __setitem__(self, index: int, record: R) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[R]: ...
    def copy(self) -> Self: ...


class Record:
    """The base of fixed-size records. A field is a number, a record or an `Annotated` array.

    An array is declared as `Annotated[array type, *shape]`.
    """

    dtype: ClassVar[np.dtype[np.void]]
    _as_records: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        fields = [(name, _field_type(hint)) for name, hint in get_annotations(cls).items()]
        cls.dtype = np.dtype(fields, align=True)
        # Made once: numba is slow to recognise a type that is only equal to one that it knows.
        cls._as_records = np.dtype((np.record, cls.dtype))

    @classmethod
    def new(cls) -> Records[Self]:
        """One record of zeros, in an array: numba takes an array faster than a bare record."""
        return cast(Records[Self], np.zeros(1, cls._as_records))


class Inputs:
    """A record of a network's inputs, which can also be read as the one array `values`."""

    values: Floats
    names: ClassVar[tuple[str, ...]]
    dtype: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        offsets, formats, names = {}, [], list[str]()
        for field, hint in get_annotations(cls).items():
            shape = get_args(hint)[1:]
            offsets[field] = 4 * len(names)
            formats.append((np.float32, shape))
            names += [f"{field}[{index}]" for index in range(*shape)] if shape else [field]
        cls.names = tuple(names)
        cls.dtype = np.dtype(
            {
                "names": [*offsets, "values"],
                "formats": [*formats, (np.float32, (len(names),))],
                "offsets": [*offsets.values(), 0],
                "aligned": True,
            }
        )


def _field_type(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        array, *shape = get_args(hint)
        item = get_args(array)[-1]  # a record, or numpy's `dtype[number]`
        return np.dtype((get_args(item)[0] if get_args(item) else item.dtype, tuple(shape)))
    return np.dtype({int: np.int64, float: np.float64, bool: np.bool_}.get(hint) or hint.dtype)


def compiled(function: F) -> F:
    """Let compiled code call `function`. Called from Python, it is only interpreted."""
    register_jitable(**_OPTIONS, no_cfunc_wrapper=True, no_cpython_wrapper=True)(function)
    return function


def machine_code(typing: Callable[..., object]) -> Callable[..., None]:
    """Make a numba intrinsic of `typing`, which returns a signature and an LLVM generator."""
    return cast(Callable[..., None], intrinsic(typing))


@machine_code
def copy_record(_typing: object, source: Any, copy: Any) -> Any:
    """Copy `source` into `copy`, in compiled code only.

    Assigning a large record instead takes numba seconds to compile.
    """

    def generate(context: Any, builder: Any, _signature: object, records: Any) -> None:
        size = context.get_constant(types.intp, source.size)
        cgutils.raw_memmove(builder, records[1], records[0], size, 1)

    return types.void(source, copy), generate


def entry_point(function: F) -> F:
    """Compile `function` for Python to call. That happens at its first call, and is cached."""
    # numba's cache does not notice a change to a callee in another file, but it does go by name.
    function.__qualname__ += f"_{_source_checksum(function.__module__.split('.')[2]):x}"
    return cast(F, njit(cache=True, **_OPTIONS)(function))


@cache
def _source_checksum(game: str) -> int:
    """Return a checksum of the files that hold `game`'s compiled functions and constants."""
    shared = "ai/compiling.py", "ai/network.py", "core/game.py", "core/board/build.py"
    patterns = *shared, f"*/{game}/*.py", f"ai/{game}/hard/*.py"
    files = [file for pattern in patterns for file in Path(__file__).parents[1].glob(pattern)]
    files = [file for file in files if file.stem not in _NEVER_COMPILED]
    return crc32(b"".join(file.read_bytes() for file in sorted(files)))
