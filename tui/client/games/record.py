"""A player's record at one game, in words and as a chart."""

from statistics import fmean

from whomp.core.text import counted
from whomp.saves.club.ratings import PROVISIONAL_GAMES
from whomp.saves.club.records import PlayerRecord, Rating
from whomp.saves.club.reviews import RECENT_GAMES
from whomp.tui.client.games.charts import band, stretched
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.client.lines import Line, Span, bold, dim, line, width_of
from whomp.tui.protocol.solo import PracticeRecord
from whomp.tui.protocol.solo import Profile as Profile

_AXIS_WIDTH, _WIDEST_STEP = 5, 4
_LEAST_RANGE = 100  # of the chart, so that a small change looks small


def rating_text(rating: float, games: int) -> str:
    return f"{rating:.0f}{'?' if games < PROVISIONAL_GAMES else ''}"


def charted_course(record: PlayerRecord) -> tuple[float, ...]:
    return record.against_people.course or record.against_bots.course


def chart_range(course: tuple[float, ...]) -> tuple[float, float]:
    return min(min(course), max(course) - _LEAST_RANGE), max(course)


def record_rows(
    record: PlayerRecord, practice: PracticeRecord, width: int, chart_rows: int
) -> list[Line]:
    kinds = ("people", record.against_people), ("bots", record.against_bots)
    ratings = [_rating_row(rating, against) for against, rating in kinds if rating.games]
    course = charted_course(record)
    streaks = f" · streak {record.streak}, best {record.best_streak}" if record.won else ""
    games = f"Won {record.won} of {record.played}" if record.played else "No game finished yet"
    solved = f"{practice.solved} of {counted(practice.total, 'puzzle')}"
    return [
        line(Span(record.game.title(), "title"), dim("" if ratings else "  unrated")),
        *ratings,
        line(games, dim(streaks)),
        line(solved, dim(f" · rated {practice.rating:.0f}" if practice.tried else "")),
        *([line(counted(practice.stars, "star"), " in scenarios")] if practice.stars else []),
        *(_chart(course, width, chart_rows) if course and chart_rows else []),
        *_improvement_rows(record, width),
    ]


def _improvement_rows(record: PlayerRecord, width: int) -> list[Line]:
    """With a `width`, the accuracy has its chart beside it, and the mistake two rows."""
    found, rows = record.improvement, list[Line]()
    if accuracies := found.accuracies:
        said = line("Accuracy ", bold(f"{accuracies[-1]:.0f}%"), " " if width else " last time")
        shown = accuracies[-max(1, width - width_of(said)) :]
        chart = band([each / 100 for each in shown], 1, "good")[0]
        mean = dim(f", {fmean(accuracies[-RECENT_GAMES:]):.0f}% lately")
        rows.append(line(said, chart if width else mean))
    if found.usual_mistake:
        name = PRESENTERS[record.game].mistake_names.get(found.usual_mistake, found.usual_mistake)
        count = dim(f"Commonest mistake, {found.usual_count} of {found.mistakes}: ")
        rows += [line(count), line(name)] if width else [line(count, name)]
    if found.unreviewed:
        rows.append([dim(f"Reviewing {counted(found.unreviewed, 'game')}…")])
    return rows


def _rating_row(rating: Rating, against: str) -> Line:
    unsure = ", provisional" if rating.games < PROVISIONAL_GAMES else ""
    return line(bold(rating_text(rating.value, rating.games)), dim(f" against {against}{unsure}"))


def _chart(course: tuple[float, ...], width: int, rows: int) -> list[Line]:
    """Draw a chart of ratings over time, the oldest on the left."""
    low, high = chart_range(course)
    room, floor = width - _AXIS_WIDTH, 1 / (8 * rows)
    step = min(_WIDEST_STEP, room // len(course))
    columns = [at for at in range(len(course)) for _ in range(step)] or stretched(len(course), room)
    shares = [floor + (1 - floor) * (course[at] - low) / (high - low) for at in columns]
    labels = [f"{high:.0f}", *[""] * (rows - 2), f"{low:.0f}"]
    bars = band(shares, rows, "accent")
    return [line(dim(text.ljust(_AXIS_WIDTH)), row) for text, row in zip(labels, bars, strict=True)]
