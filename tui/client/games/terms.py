"""A table's rules and terms, in words."""

import time

from whomp.core.game import Game, State
from whomp.core.registry import rules_of_mode
from whomp.core.teams import Teams
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.updates import DailyStatus, ScenarioStatus, Status

MODE_TITLES = {"campaign": "Campaign", "balanced": "Balanced", "written": "As written"}
TURN_LIMITS = {None: "live", 1: "1 day", 3: "3 days", 0: "no limit"}  # by `Terms.days`
EARLY_ENDINGS: dict[str, str] = {
    "resignation": "The game ended by resignation.",
    "knockout": "The last person was knocked out, so the leader wins.",
    "called-off": "The game was called off.",
    "goal-met": "The goal is met.",
    "goal-missed": "The goal is missed.",
}


def rules_in_short(game: Game[State]) -> str:
    """Name the nearest mode and how the table departs from it: "Campaign, with crowns=9"."""

    def departures(preset: str) -> list[str]:
        usual = rules_of_mode(game, preset)
        return [f"{key}={value}" for key, value in game.rules.items() if value != usual[key]]

    # Where two modes are the same at this table, the plainer names it.
    preset = min(reversed(MODE_TITLES), key=lambda preset: len(departures(preset)))
    changed = ", ".join(departures(preset))
    teams = f", {split_in_words(game.teams)}" if game.has_teams else ""
    return MODE_TITLES[preset] + teams + (f", with {changed}" if changed else "")


def split_in_words(teams: Teams) -> str:
    return " v ".join(str(len(team)) for team in teams)


def away_in_words(until: float) -> str:
    """In UTC, as a player's time zone is not known."""
    day = time.gmtime(until)
    return f"away until {day.tm_mday} {time.strftime('%b', day)}"


def terms_in_short(days: int | None, rated: bool) -> str:
    return TURN_LIMITS.get(days, "") + (", rated" if rated else "")


def way_out_question(status: Status) -> tuple[str, str, str]:
    """Ask whether to quit a table: a title, what that would cost, and the words that agree."""
    if status.way_out == "leave-seat":
        text = "If nobody else has a seat, the table closes."
        return "Give up your seat", text, "Give it up"
    if status.way_out == "call-off":
        cost = "you forfeit it in the league" if status.in_league else "counts for nobody"
        text = f"Not everyone has had a turn, so the game ends and {cost}."
        return "Call it off", text, "Call it off"
    if isinstance(status.activity, ScenarioStatus):
        return "Give up", "This try ends. You keep any stars that you have.", "Give up"
    is_scored = isinstance(status.activity, DailyStatus) and status.activity.is_scored
    cost = "a loss, and is rated" if status.rated else "a loss"
    cost = "a loss, in your one scored try" if is_scored else cost
    has_partner = status.permissions.allows(Right.TEAM_CHAT)
    partner = " A bot plays on in your seat, and your partner loses nothing by it." * has_partner
    return "Resign", f"It counts as {cost}. You cannot come back.{partner}", "Resign"
