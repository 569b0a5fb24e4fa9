"""What a player may ask on their own, here or on a host: from the record to the daily deal."""

from typing import Annotated

from msgspec import Meta, Struct

from whomp.core.practice.puzzle import Puzzle
from whomp.core.practice.review import Fork, Review
from whomp.core.practice.scenario import Scenario
from whomp.saves.club.dailies import DailyTry
from whomp.saves.club.records import PlayerRecord
from whomp.saves.club.results import Result, Rivalry
from whomp.tui.protocol.requests import R, Request, Text

RESULTS_A_PAGE = 100
Skip = Annotated[int, Meta(ge=0, le=10**9)]


class SoloRequest(Request[R], frozen=True):
    """A request that is answered from the database, and needs no table."""


# The record


class PracticeRecord(Struct, frozen=True):
    """A player's puzzles and scenarios of one game."""

    game: str
    solved: int
    tried: int
    total: int
    rating: float
    stars: int


class Profile(Struct, frozen=True):
    account_id: str
    records: list[PlayerRecord]
    practice: list[PracticeRecord]
    rivalries: list[Rivalry]


class GetProfile(SoloRequest[Profile], frozen=True):
    name: Text = ""  # empty for one's own


class ListResults(SoloRequest[list[Result]], frozen=True):
    """A page of a player's games or, for None, of the archive of public ones."""

    name: Text | None = ""
    skip: Skip = 0


class SoloSummary(Struct, frozen=True):
    """What the menu shows of a player's ratings, puzzles and daily deals."""

    rivals_near: dict[str, float] = {}  # by game: the rating that suits the player's rivals
    puzzles_solved: int = 0
    stars: int = 0
    dailies_new: int = 0  # how many of today's deals are untried
    dailies_under_way: int = 0
    days_in_a_row: int = 0


class GetSoloSummary(SoloRequest[SoloSummary], frozen=True):
    pass


# Puzzles


class ListPuzzles(SoloRequest[list[tuple[Puzzle, bool]]], frozen=True):
    """List a game's puzzles, each with whether the player has solved it."""

    game: Text


class StartPuzzle(Request[None], frozen=True):
    """Start the puzzle `id`, or else the next one of `game` or of the game tried last."""

    game: Text = ""
    id: Text = ""
    with_answer: bool = False  # to be played out at once


# Scenarios


class ScenarioInfo(Struct, frozen=True):
    scenario: Scenario
    game: str
    map: str
    goal: str
    stars: int


class ListScenarios(SoloRequest[list[ScenarioInfo]], frozen=True):
    pass


class StartScenario(Request[None], frozen=True):
    name: Text  # its id, or the name of its file
    content: bytes | None = None  # of that file


# Reviews


class GetReview(Request[Review], frozen=True):
    """Review the open replay. The answer comes once it has got further than `progress`."""

    seat: int | None = None  # by default the player's first, if they have one
    progress: float = 0.0


class ReviewRecentGames(Request[None], frozen=True):
    """Start on those that have no accuracy yet. It stops when the player goes to a table."""


class RetryTurn(Request[None], frozen=True):
    step: int | None = None  # of a fork in the review; None for the turn that is being tried


class JudgeRetry(Request[Fork | None], frozen=True):
    """Find any mistake in a second try, once it is finished."""


# The daily deal


class DailyDeal(Struct, frozen=True):
    game: str
    day: str
    map: str
    rivals: tuple[str, ...]
    par: int  # 0 until the deal has been chosen
    days_in_a_row: int
    own_try: DailyTry | None
    is_under_way: bool
    seconds_left: float  # until the next day's deal
    ranking: list[tuple[int, DailyTry]]  # on a host: each try with its place


class GetDailies(SoloRequest[list[DailyDeal]], frozen=True):
    day: Text = ""  # empty for today


class ChooseDaily(Request[None], frozen=True):
    """Wait until a daily deal has been chosen, which `StartDaily` would otherwise do."""

    game: Text
    day: Text = ""


class StartDaily(Request[None], frozen=True):
    """Start a daily deal, or resume its scored try. Any try after that one is for practice."""

    game: Text
    day: Text = ""
