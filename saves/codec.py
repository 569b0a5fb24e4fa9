"""Encoding a match as the bytes of a save, and decoding it."""

import contextlib
import operator
import time
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any, get_type_hints

import msgpack
import msgspec
from msgspec.structs import replace

from whomp.core.board.model import Board, MapData
from whomp.core.errors import NotationError, WhompError, require
from whomp.core.game import CHANCE, Event, Game, Land, Side, State
from whomp.core.history import Checkpoint, History, Step
from whomp.core.options import resolve_rules
from whomp.core.practice.scenario import MAX_TEXT, MAX_TITLE, Scenario
from whomp.core.registry import Setup, event_type
from whomp.core.table import Table
from whomp.core.text import sanitized
from whomp.saves import envelope
from whomp.saves.envelope import DAMAGED_START, DamagedSave
from whomp.saves.match import MAX_NAME, MAX_NOTE, MAX_SAVE_NAME, Kind, Match, bot_name
from whomp.saves.placing import winners_of
from whomp.saves.schema import Header, Summary


def _pack(value: object) -> bytes:
    return envelope.pack(msgspec.to_builtins(value, builtin_types=(bytes,)))


def _array_header(length: int) -> bytes:
    header: bytes = msgpack.Packer().pack_array_header(length)
    return header


class _GrowingArray:
    """Packs a list whose front never changes without packing the front again."""

    def __init__(self) -> None:
        self._count, self._front = 0, bytearray()

    def pack(self, items: Sequence[object], settled: int) -> bytes:
        self._front += self._elements(items[self._count : settled])
        self._count = settled
        return b"".join((_array_header(len(items)), self._front, self._elements(items[settled:])))

    @staticmethod
    def _elements(items: Sequence[object]) -> bytes:
        return _pack(items)[len(_array_header(len(items))) :]


class Encoder:
    """Saves one match again and again, paying only for the turns that are new."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._setup = _pack(Setup.of(match.table.game))
        self._steps, self._checkpoints = _GrowingArray(), _GrowingArray()

    def encode(self, kind: Kind, name: str = "") -> bytes:
        match, table = self._match, self._match.table
        steps, checkpoints = table.history.steps, table.history.checkpoints
        return envelope.seal(
            {
                "summary": _pack(summary_of(match, kind, name)),
                "title": _pack(match.title),
                "setup": self._setup,
                "seats": _pack(match.seats),
                "think": _pack(match.think),
                "terms": _pack(match.terms),
                "time": _pack(match.time),
                "notes": _pack(match.notes),
                "rematch_id": _pack(match.rematch_id),
                "unlisted_by": _pack(match.unlisted_by),
                "seed": _pack(table.seed),
                "rolls": _pack(table.rolls),
                "position": _pack(table.state),
                "checkpoints": self._checkpoints.pack(checkpoints, len(checkpoints)),
                # Undo never reaches back past the last checkpoint.
                "steps": self._steps.pack(steps, checkpoints[-1].step),
            }
        )


def summary_of(match: Match, kind: Kind = "auto", name: str = "") -> Summary:
    table, waiting = match.table, match.open_seats
    return Summary(
        id=match.id,
        name=name or (match.quick_save_name if kind == "quick" else match.name),
        kind=kind,
        game=table.game.name,
        map=table.game.board.name,
        round=table.state.round,
        actions=len(table.history.steps),
        finished=table.state.over,
        saved=time.time(),
        players=tuple(seat.name for seat in match.seats),
        standing=tuple(table.game.standing(table.state)),
        owners=match.owners,
        code=match.terms.code,
        begun=match.terms.begun,
        days=match.terms.days,
        rated=match.terms.rated,
        people=tuple(number for number, seat in enumerate(match.seats) if seat.owner),
        open_seats=len(waiting),
        invited=tuple(seat.invited for seat in waiting if seat.invited),
        quitters=tuple(seat.quitter for seat in match.seats if seat.quitter),
        awaited=match.awaited,
        deadline=match.time.deadline,
        due=match.due,
        contest=match.is_contest,
        teams=table.game.teams if table.game.has_teams else (),
        bots=tuple(bot_name(seat.bot) for seat in match.seats),
        daily=match.terms.daily,
        scored=match.terms.scored,
        scenario=match.terms.scenario.title if match.terms.scenario else "",
        scores=tuple(table.game.scores(table.state)),
        winners=winners_of(match),
        void=match.terms.void,
        unrated_by=match.terms.unrated_by,
        copy_of=match.terms.copy_of,
    )


def checked_summary(fields: object) -> Summary:
    try:
        return _cleaned(msgspec.convert(fields, Summary))
    except msgspec.ValidationError:
        raise DamagedSave(DAMAGED_START) from None


def _cleaned(summary: Summary) -> Summary:
    return replace(
        summary,
        name=sanitized(summary.name, MAX_SAVE_NAME + len("-quick")) or summary.id,
        game=sanitized(summary.game, MAX_NAME),
        map=sanitized(summary.map, MAX_SAVE_NAME),
        scenario=sanitized(summary.scenario, MAX_TITLE),
        players=tuple(sanitized(name, MAX_NAME) for name in summary.players),
        bots=tuple(sanitized(name, MAX_NAME) for name in summary.bots),
    )


def decode(data: bytes) -> tuple[Match, Summary]:
    """Return a save's match and summary. Raises `SaveError` unless it holds a playable game."""
    fields = envelope.unseal(data)
    try:
        header = msgspec.convert(fields, Header)
        return _match(header), _cleaned(header.summary)
    except msgspec.ValidationError as error:
        raise DamagedSave(f"a field is wrong: {sanitized(str(error), 160)}") from None
    except WhompError as error:
        raise DamagedSave(f"it holds an impossible game: {sanitized(str(error), 160)}") from None


def _match(header: Header) -> Match:
    game = header.setup.build()
    state = msgspec.convert(header.position, game.state_type)
    game.validate(state)
    require(len(header.seats) == game.players, "the seats do not fit the table")
    shapes: Any = list[Step[event_type(game)]], list[Checkpoint[game.state_type]]  # type: ignore[misc, name-defined]
    steps = msgspec.convert(header.steps, shapes[0])
    history = History(game, steps, msgspec.convert(header.checkpoints, shapes[1]))
    _check_history(history)
    _update_codes(history, header.setup.board)
    seats = [
        replace(
            seat,
            name=sanitized(seat.name, MAX_NAME) or "Player",
            bot=seat.bot if seat.bot is None else sanitized(seat.bot, 1000),
            orders=resolve_rules(game.standing_orders, seat.orders),
        )
        for seat in header.seats
    ]
    notes = [
        replace(
            note, text=sanitized(note.text, MAX_NOTE), speaker=sanitized(note.speaker, MAX_NAME)
        )
        for note in header.notes
    ]
    return Match(
        Table.restore(state, history, header.seed, header.rolls),
        seats,
        header.think,
        replace(header.terms, scenario=_checked_scenario(header.terms.scenario, game)),
        header.summary.id,
        sanitized(header.title, MAX_SAVE_NAME),
        notes,
        header.time,
        header.rematch_id,
        header.unlisted_by,
    )


def _checked_scenario(scenario: Scenario | None, game: Game[State]) -> Scenario | None:
    if scenario is None:
        return None
    fits = scenario.seat < game.players and all(at < game.board.size for at in scenario.lands)
    require(fits, "its scenario does not fit the table")
    texts = {key: sanitized(getattr(scenario, key), MAX_TEXT) for key in ("id", "setting", "idea")}
    return replace(scenario, title=sanitized(scenario.title, MAX_TITLE), **texts)


def _update_codes(history: History[State], saved: MapData) -> None:
    """Rewrite the moves of a save in which a code is another territory's name.

    Such a code is replaced when the board is built, so the old moves would name the wrong land.
    """
    game = history.game
    lands = zip(game.board.data.territories, saved.territories, strict=True)
    as_saved = tuple(replace(land, code=old.code or land.code) for land, old in lands)
    if as_saved == game.board.data.territories:
        return
    board = Board(replace(game.board.data, territories=as_saved))
    old_game, start = type(game)(board, game.players, game.rules), game.start()
    for index, step in enumerate(history.steps):
        with contextlib.suppress(NotationError):
            move = game.format(old_game.parse(step.move, start))
            history.steps[index] = replace(step, move=move)


@cache
def _fields_marked(kind: type[Event], mark: object) -> list[str]:
    hints = get_type_hints(kind, include_extras=True)
    return [name for name, hint in hints.items() if hint == mark]


def _check_history(history: History[State]) -> None:
    """Check that everything the history names exists. Old moves need not be legal today."""
    game = history.game
    marks = [mark.step for mark in history.checkpoints]
    ordered = marks[:1] == [0] and all(a < b for a, b in pairwise(marks))
    require(ordered and marks[-1] <= len(history.steps), "its checkpoints are out of order")
    actors = {step.actor for step in history.steps}
    require(actors <= set(range(CHANCE, game.players)), "a move was made by no seat")
    by_kind: dict[type[Event], list[Event]] = {kind: [] for kind in game.event_types}
    for step in history.steps:
        for event in step.events:
            by_kind[type(event)].append(event)
    for kind, events in by_kind.items():
        for mark, count in ((Land, game.board.size), (Side, game.sides)):
            for name in _fields_marked(kind, mark):
                highest = max(map(operator.attrgetter(name), events), default=0)
                require(highest < count, "its history names a territory or side that is not there")
