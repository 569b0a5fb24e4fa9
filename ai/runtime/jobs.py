"""The work that is sent to a bot's process, as plain data."""

import traceback
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from random import Random
from time import perf_counter
from typing import ClassVar, TypeGuard

import msgspec
from msgspec import Struct

from whomp.ai.bot import Bot, Budget, Notes
from whomp.ai.challenge import Challenge, choose_challenge
from whomp.ai.coach.judging import Candidate, TurnSurvey, Weighing, chances_at, survey, weigh
from whomp.ai.roster import BOT_TITLES, COMPILED, HARD, STAND_IN, load_bot, planner_of
from whomp.core.errors import WhompError
from whomp.core.game import Game, State, View
from whomp.core.packing import unpack_state
from whomp.core.practice.review import Moves
from whomp.core.registry import Setup
from whomp.core.text import sanitized


class Decide(Struct, tag=True):
    setup: bytes
    state: bytes  # already redacted for the deciding seat
    bot: str
    seed: int
    seconds: float
    simulations: int | None
    notes: Notes
    pointer: int | None = None


class Prepare(Struct, tag=True):
    """Load a bot before its clock starts."""

    setup: bytes
    bot: str


class Chart(Struct, tag=True):
    setup: bytes
    states: list[bytes]
    bot: ClassVar[str] = HARD


class SurveyTurn(Struct, tag=True):
    setup: bytes
    state: bytes  # at the start of the turn
    moves: Moves
    bot: ClassVar[str] = HARD


class WeighCandidate(Struct, tag=True):
    turn: SurveyTurn
    candidate: Candidate
    sign: int
    bot: ClassVar[str] = HARD

    @property
    def setup(self) -> bytes:
        return self.turn.setup


class ChooseChallenge(Struct, tag=True):
    setup: bytes
    rivals: list[str]
    key: str
    bot: ClassVar[str] = STAND_IN


Job = Decide | Prepare | Chart | SurveyTurn | WeighCandidate | ChooseChallenge


class Outcome(Struct):
    move: str = ""
    notes: Notes = msgspec.field(default_factory=dict)
    seconds: float = 0.0
    then: tuple[str, ...] = ()  # what the search means to do next, if it knows
    chances: Sequence[Sequence[float]] = ()
    survey: TurnSurvey | None = None
    verdict: Weighing | None = None
    challenge: Challenge | None = None
    error: str = ""
    timed_out: bool = False


@lru_cache(maxsize=64)
def pack_game(game: Game[State]) -> bytes:
    return msgspec.msgpack.encode(Setup.of(game))


@lru_cache(maxsize=16)
def _unpack_game(setup: bytes) -> Game[State]:
    return msgspec.msgpack.decode(setup, type=Setup).build()


@lru_cache(maxsize=64)
def _bot(name: str, game: Game[State]) -> Bot:
    if name in COMPILED:
        planner_of(game).warm_up()
    return load_bot(name, game.name)


def perform(job: Job) -> Outcome:
    """Do `job` and return its outcome. It never raises: a bot's failure comes back as `error`."""
    try:
        game = _unpack_game(job.setup)
        if isinstance(job, Prepare):
            _bot(job.bot, game)
            return Outcome()
        if isinstance(job, ChooseChallenge):
            return Outcome(challenge=choose_challenge(game, job.rivals, job.key))
        if not isinstance(job, Decide):
            return _review(job, game)
        state = unpack_state(game, job.state)
        bot, budget = _bot(job.bot, game), Budget(job.seconds, Random(job.seed), job.simulations)
        budget.notes, budget.pointer, started = job.notes, job.pointer, perf_counter()
        move = bot.choose(View(game, state, state.actor), budget)
        seconds = perf_counter() - started
        action = game.as_action(move, state)
        game.check(state, action)
        plan = budget.notes.get("plan") if job.bot in BOT_TITLES else None
        then = tuple(plan) if isinstance(plan, list) else ()
        return Outcome(game.format(action), budget.notes, seconds, then)
    except WhompError as error:
        return Outcome(error=sanitized(str(error), 200))
    except (Exception, SystemExit) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{Path(frame.filename).name}, line {frame.lineno}"
        return Outcome(error=sanitized(f"{type(error).__name__}: {error} ({where})", 200))


def _review(job: Chart | SurveyTurn | WeighCandidate, game: Game[State]) -> Outcome:
    planner = planner_of(game)
    if isinstance(job, Chart):
        return Outcome(chances=[chances_at(planner, unpack_state(game, s)) for s in job.states])
    if isinstance(job, SurveyTurn):
        return Outcome(survey=survey(planner, unpack_state(game, job.state), job.moves))
    start = unpack_state(game, job.turn.state)
    return Outcome(verdict=weigh(planner, start, job.turn.moves, job.candidate, job.sign))


def compiled_game(job: Job) -> str | None:
    """The name of the game whose machine code `job` needs, if it needs any."""
    return _game_name(job.setup) if job.bot in COMPILED else None


@lru_cache(maxsize=64)
def _game_name(setup: bytes) -> str:
    return msgspec.msgpack.decode(setup, type=Setup).game


def needs_own_process(job: Job) -> TypeGuard[Decide | Prepare]:
    """Whether `job` runs a user's bot, which must not share a process with any other."""
    return job.bot not in BOT_TITLES
