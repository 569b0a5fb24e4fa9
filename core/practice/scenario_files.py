"""Reading a scenario's file, and the scenarios that ship with Whomp."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast, get_args

from whomp.core.board.files import builtin_map
from whomp.core.board.model import Board
from whomp.core.encoding import decode_text, guess_encoding
from whomp.core.errors import SetupError, UnreadableText, WhompError
from whomp.core.game import Game, State
from whomp.core.options import PRESETS, split_rules
from whomp.core.practice.scenario import MAX_TEXT, MAX_TITLE, GoalKind, Measure, Scenario, is_met
from whomp.core.registry import GAMES, game_type, new_game
from whomp.core.spelling import find_choice, read_choice
from whomp.core.table import Table
from whomp.core.text import sanitized

SUFFIX, MAX_BYTES, MAX_ROUNDS = ".scenario", 50_000, 99
_TEXTS = {"title": MAX_TITLE, "setting": MAX_TEXT, "idea": MAX_TEXT}  # with their lengths
_KEYS = *_TEXTS, "game", "map", "mode", "rules", "seats", "goal", "rounds", "stars", "position"
_DEFAULTS = {"idea": "", "map": "world", "mode": "campaign", "rules": ""}
_PLAYER = "you"


class ScenarioStart(NamedTuple):
    scenario: Scenario
    game: Game[State]
    position: State
    bots: tuple[str, ...]  # by seat; empty for the player's

    def new_table(self, seed: int | None = None) -> Table[State]:
        return Table(self.game, seed, self.position)


class _Lines:
    """A file's values by key. A fault in one of them is given its line."""

    def __init__(self, text: str, file: str) -> None:
        self._file, self._values, self._numbers, key = file, dict(_DEFAULTS), dict[str, int](), ""
        for number, line in enumerate(text.split("\n"), 1):
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            typed, value = [*re.split("[:=]", line, maxsplit=1), ""][:2]
            names_a_key = line.startswith(f"{typed}:") and find_choice(typed, _KEYS)
            if key and line[0].isspace() and not names_a_key:
                self._values[key] += " " + line.strip()
                continue
            with self._at(number):
                if typed == line:
                    raise SetupError(
                        "expected key: value; indent a line that goes on from the last"
                    )
                if (key := read_choice("key", typed.strip(), _KEYS)) in self._numbers:
                    raise SetupError(f"{key} is also on line {self._numbers[key]}")
            self._values[key], self._numbers[key] = value.strip(), number

    @contextmanager
    def _at(self, number: int | None) -> Iterator[None]:
        try:
            yield
        except WhompError as error:
            place = f"{self._file}, line {number}" if number else self._file
            raise SetupError(f"{place}: {sanitized(str(error), 400)}") from None

    @contextmanager
    def value(self, key: str, otherwise_at: str = "") -> Iterator[str]:
        with self._at(self._numbers.get(key, self._numbers.get(otherwise_at))):
            if not self._values.get(key) and key not in _DEFAULTS:
                raise SetupError(f"a scenario needs its {key}, as in {key}: ...")
            yield self._values[key] or _DEFAULTS[key]

    def text(self, key: str, most: int) -> str:
        with self.value(key) as text:
            if len(clean := sanitized(text, most + 1)) > most:
                raise SetupError(f"the {key} may have {most} characters")
            return clean


def read_scenario(
    raw: bytes,
    file: str,
    find_map: Callable[[str], Board] = builtin_map,
    find_bot: Callable[[str], str] = str,
    scenario_id: str = "",
) -> ScenarioStart:
    """Raises `SetupError`, with the line and the cause. So may the two that look up names."""
    if len(raw) > MAX_BYTES:
        raise SetupError(f"{file}: larger than {MAX_BYTES // 1000} kB, which no scenario is")
    try:
        lines = _Lines(decode_text(raw, guess_encoding(raw)), file)
    except UnreadableText as error:
        raise SetupError(f"{file}, line {error.line}: {error}") from None
    title, setting, idea = (lines.text(key, most) for key, most in _TEXTS.items())
    with lines.value("seats") as text:
        names = [name.strip() for name in re.split("[,;]", text) if name.strip()]
        bots = tuple("" if find_choice(name, [_PLAYER]) else find_bot(name) for name in names)
        if bots.count("") != 1:
            raise SetupError(f"one seat must be {_PLAYER}, as in seats: {_PLAYER}, mule")
    game = _game(lines, len(bots), find_map)
    with lines.value("position") as text:
        state = game.parse_position(re.sub(r"(?<=[,;]) +(?![\w-]+=)", "", text))
        if not state.round or state.over:
            raise SetupError("the position must be one in play, after set-up")
    with lines.value("rounds") as text:
        if not 1 <= (rounds := _number(text)) <= MAX_ROUNDS:
            raise SetupError(f"a scenario lasts 1 to {MAX_ROUNDS} rounds")
    with lines.value("stars") as text:
        stars = _stars(text)
    with lines.value("goal") as text:
        seat, goal = bots.index(""), _goal(text, game.board)
        span = state.round, state.round + rounds - 1
        scenario = Scenario(scenario_id, title, setting, idea, seat, *goal, *span, *stars)
        if (met := is_met(scenario, game, state)) is not None:
            raise SetupError(f"in the position, the goal is {'met' if met else 'missed'} already")
    return ScenarioStart(scenario, game, state, bots)


def _game(lines: _Lines, players: int, find_map: Callable[[str], Board]) -> Game[State]:
    with lines.value("game") as text:
        name = game_type(text).name
    with lines.value("map") as text:
        board = find_map(text)
    with lines.value("mode") as text:
        preset = read_choice("mode", text, PRESETS)
    with lines.value("seats"):
        new_game(name, players, board=board, preset=preset)
    with lines.value("rules") as text:
        rules = split_rules(pair.rstrip(",;") for pair in re.sub(" *= *", "=", text).split())
        return new_game(name, players, board=board, preset=preset, rules=rules)


def _number(word: str) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,6}", word := word.strip()):
        raise SetupError(f"expected a whole number, not {word[:30]!r}")
    return int(word)


def _goal(text: str, board: Board) -> tuple[GoalKind, int, tuple[int, ...]]:
    word, _, rest = text.rstrip(".").partition(" ")
    kind = cast(GoalKind, read_choice("goal", word, get_args(GoalKind), {"claim": "take"}))
    if kind in ("win", "survive"):
        if rest:
            raise SetupError(f"nothing follows {kind}; the time goes under rounds")
        return kind, 0, ()
    if kind == "score":
        return kind, _number(rest), ()
    if kind == "take" and (anywhere := re.fullmatch(r"(?i)(\d+) territor(y|ies)", rest)):
        count, lands = _number(anywhere[1]), tuple[int, ...]()
    else:
        some = re.match(r"(?i)(\d+) of ", rest) if kind == "take" else None
        names = re.split("[,;]", rest[some.end() if some else 0 :])
        lands = tuple(dict.fromkeys(board.find(name.strip()) for name in names))
        count = _number(some[1]) if some else len(lands)
    if count > (len(lands) or board.size):
        raise SetupError(f"there are not {count} such territories")
    return kind, count, lands


def _stars(text: str) -> tuple[Measure, tuple[int, int]]:
    if len(words := re.findall("[^ ,;]+", text)) != 3:
        raise SetupError("expected a measure and two marks, as in stars: rounds 5 3")
    measure = cast(Measure, read_choice("measure", words[0], get_args(Measure)))
    two, three = map(_number, words[1:])
    if three >= two if measure == "rounds" else three <= two:
        raise SetupError("the mark for three stars, which comes last, must be the harder")
    return measure, (two, three)


@cache
def shipped_scenarios() -> dict[str, ScenarioStart]:
    """Return them by id: each game's in turn, the easiest first."""
    folders = (Path(__file__).parents[1] / game / "scenarios" for game in GAMES)
    # A file's number gives its order, and may change. The id is what stars are kept by.
    files = {
        path.stem.partition("-")[2]: path
        for each in folders
        for path in sorted(each.glob(f"*{SUFFIX}"))
    }
    return {
        key: read_scenario(path.read_bytes(), path.name, scenario_id=key)
        for key, path in files.items()
    }
