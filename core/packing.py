"""States and events as msgpack, to pass between processes."""

from collections.abc import Iterable, Sequence
from types import GenericAlias

import msgspec

from whomp.core.game import Event, Game, S, State
from whomp.core.registry import event_type


def pack_state(state: State) -> bytes:
    return msgspec.msgpack.encode(state)


def unpack_state(game: Game[S], data: bytes) -> S:
    return msgspec.msgpack.decode(data, type=game.state_type)


def pack_events(steps: Iterable[Sequence[Event]]) -> bytes:
    """Encode the events of several steps, as one list for each step."""
    return msgspec.msgpack.encode(list(steps))


def unpack_events(game: Game[S], data: bytes) -> list[tuple[Event, ...]]:
    shape = GenericAlias(list, GenericAlias(tuple, (event_type(game), ...)))
    steps: list[tuple[Event, ...]] = msgspec.msgpack.decode(data, type=shape)
    return steps
