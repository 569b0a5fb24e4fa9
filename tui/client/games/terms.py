"""A table's rules and terms, in words."""

from whomp.core.game import Game, State
from whomp.core.registry import with_preset

MODE_TITLES = {"campaign": "Campaign", "balanced": "Balanced", "written": "As written"}
TURN_LIMITS = {None: "live", 1: "1 day", 3: "3 days", 0: "no limit"}  # by `Terms.days`


def rules_in_short(game: Game[State]) -> str:
    """Name the nearest mode and how the table departs from it: "Campaign, with crowns=9"."""

    def departures(preset: str) -> list[str]:
        usual = with_preset(game.name, game.players, game.board.size, preset, {})
        return [f"{key}={value}" for key, value in game.rules.items() if value != usual[key]]

    # Where two modes are the same at this table, the plainer names it.
    preset = min(reversed(MODE_TITLES), key=lambda preset: len(departures(preset)))
    changed = ", ".join(departures(preset))
    return MODE_TITLES[preset] + (f", with {changed}" if changed else "")


def terms_in_short(days: int | None, rated: bool) -> str:
    return TURN_LIMITS.get(days, "") + (", rated" if rated else "")
