"""A player's record at one game, in words."""

from statistics import fmean

from whomp.core.text import counted
from whomp.saves.club.ratings import PROVISIONAL_GAMES
from whomp.saves.club.records import PlayerRecord as PlayerRecord
from whomp.saves.club.records import Rating
from whomp.saves.club.reviews import RECENT_GAMES
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.client.lines import Line, Span, bold, dim, line
from whomp.tui.protocol.solo import PracticeRecord as PracticeRecord
from whomp.tui.protocol.solo import Profile as Profile

_LEAST_RANGE = 100  # of the chart, so that a small change looks small


def rating_text(rating: float, games: int) -> str:
    return f"{rating:.0f}{'?' if games < PROVISIONAL_GAMES else ''}"


def charted_course(record: PlayerRecord) -> tuple[float, ...]:
    return record.against_people.course or record.against_bots.course


def chart_range(course: tuple[float, ...]) -> tuple[float, float]:
    return min(min(course), max(course) - _LEAST_RANGE), max(course)


def record_rows(record: PlayerRecord, practice: PracticeRecord) -> list[Line]:
    """The whole of it in words, for a face that draws no chart among them."""
    rows, accuracies = result_rows(record, practice), record.improvement.accuracies
    if accuracies:
        mean = dim(f", {fmean(accuracies[-RECENT_GAMES:]):.0f}% lately")
        rows.append(line(last_accuracy(record), " last time", mean))
    if mistake := usual_mistake(record):
        rows.append(line(*mistake))
    return rows + reviews_to_come(record)


def result_rows(record: PlayerRecord, practice: PracticeRecord) -> list[Line]:
    kinds = ("people", record.against_people), ("bots", record.against_bots)
    ratings = [_rating_row(rating, against) for against, rating in kinds if rating.games]
    streaks = f" · streak {record.streak}, best {record.best_streak}" if record.won else ""
    games = f"Won {record.won} of {record.played}" if record.played else "No game finished yet"
    solved = f"{practice.solved} of {counted(practice.total, 'puzzle')}"
    return [
        line(Span(record.game.title(), "title"), dim("" if ratings else "  unrated")),
        *ratings,
        line(games, dim(streaks)),
        line(solved, dim(f" · rated {practice.rating:.0f}" if practice.tried else "")),
        *([line(counted(practice.stars, "star"), " in scenarios")] if practice.stars else []),
    ]


def _rating_row(rating: Rating, against: str) -> Line:
    unsure = ", provisional" if rating.games < PROVISIONAL_GAMES else ""
    return line(bold(rating_text(rating.value, rating.games)), dim(f" against {against}{unsure}"))


def last_accuracy(record: PlayerRecord) -> Line:
    return line("Accuracy ", bold(f"{record.improvement.accuracies[-1]:.0f}%"))


def usual_mistake(record: PlayerRecord) -> list[Line]:
    """How often it was made, and then its name; nothing if there is none."""
    found = record.improvement
    if not found.usual_mistake:
        return []
    name = PRESENTERS[record.game].mistake_names.get(found.usual_mistake, found.usual_mistake)
    return [[dim(f"Commonest mistake, {found.usual_count} of {found.mistakes}: ")], line(name)]


def reviews_to_come(record: PlayerRecord) -> list[Line]:
    count = record.improvement.unreviewed
    return [[dim(f"Reviewing {counted(count, 'game')}…")]] if count else []
