"""How the Hard bot's planners become machine code, with numba.

Compiled functions allocate nothing. All that they read and write lies in records of a fixed size,
which are declared like dataclasses and are numpy structures underneath. numba takes no `:=`, and
from Python a field is hidden by a numpy method of the same name, such as `round` or `size`.
"""

import contextlib
from collections.abc import Callable, Iterator
from inspect import get_annotations
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeVar, cast, get_args, get_origin

import numpy as np
from numba import config, njit, types
from numba.core import cgutils, event
from numba.extending import intrinsic, register_jitable

from whomp.ai.code_cache import code_cache

F = TypeVar("F", bound=Callable[..., object])
R = TypeVar("R")

# Spelled out, since `_field_type` reads them and what `NDArray` holds differs by numpy's version.
Ints = np.ndarray[Any, np.dtype[np.int64]]
Flags = np.ndarray[Any, np.dtype[np.int8]]  # numba takes no array of bool in a record
Floats = np.ndarray[Any, np.dtype[np.float32]]
Doubles = np.ndarray[Any, np.dtype[np.float64]]

_FUNCTIONS: set[Callable[..., object]] = set()  # all that are declared as compiled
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
    _FUNCTIONS.add(function)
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
    _FUNCTIONS.add(function)
    settings: Any = config  # numba reads its folder from here, as it decorates
    usual = settings.CACHE_DIR
    settings.CACHE_DIR = str(code_cache(_game_of(function)).folder)
    try:
        return cast(F, njit(cache=True, **_OPTIONS)(function))
    finally:
        settings.CACHE_DIR = usual


def _game_of(function: Callable[..., object]) -> str:
    return function.__module__.split(".")[2]


class _Progress(event.Listener):
    def __init__(self, game: str) -> None:
        self._cache = code_cache(game)
        self._left = {function for function in _FUNCTIONS if _game_of(function) == game}
        self._total = len(self._left) + 1  # the last step joins them up

    def on_start(self, started: event.Event) -> None:
        pass

    def on_end(self, ended: event.Event) -> None:
        self._left.discard(ended.data["dispatcher"].py_func)
        self._cache.note_progress(100 * (self._total - 1 - len(self._left)) // self._total)


@contextlib.contextmanager
def progress_noted(game: str) -> Iterator[None]:
    """Note in the game's cache what share of its functions has been compiled."""
    with event.install_listener("numba:compile", _Progress(game)):
        yield
