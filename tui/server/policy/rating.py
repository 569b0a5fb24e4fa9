"""Whether a game is rated. That is settled here as it begins; afterwards it can only be lost."""

from msgspec.structs import replace

from whomp.ai.roster import BOT_TITLES
from whomp.core.registry import is_a_mode
from whomp.saves.match import Match, Unrated

UNRATED_SINCE: dict[Unrated, str] = {
    "hint": "a hint was taken",
    "load": "a save was loaded",
    "copy": "a copy of it was opened",
    "seed": "its dice or its position were chosen",
    "branch": "it went on from a replay",
    "seats": "the players were changed",
    "bot": "a bot of your own has no rating",
    "rules": "it has house rules",
    "think": "its bots had too little time to think",
    "stand-in": "a bot stood in for a player",
    "no-turn": "a player was out before their first turn",
    "two-seats": "several people play at one terminal",
    "terms": "it allows hints or loading",
    "daily": "a daily deal has its own ranking",
    "uneven": "its teams are of different sizes",
    "scenario": "it is a scenario",
}
_SEARCHING_BOTS = "owl", "mcts"
_LEAST_THINK = 0.25  # seconds; with less, a bot that searches is weaker than its rating


def settle_rating(match: Match) -> None:
    """Mark a game that is new, or only now begins. While a seat is open it counts as a person's."""
    reason, has_people = _objection(match), any(seat.is_person for seat in match.seats)
    rated, reason = has_people and not reason, reason if has_people else ""
    match.terms = replace(match.terms, rated=rated, unrated_by=reason)


def _objection(match: Match) -> Unrated:
    terms, people = match.terms, [seat for seat in match.seats if seat.is_person]
    holders = [seat.owner for seat in people if seat.owner or terms.begun]
    bots = {seat.bot for seat in match.seats if seat.bot}
    is_alone = len(people) == 1  # among several, only the people's own order is rated
    game = match.table.game
    against_bots = game.has_teams or is_alone  # whether the bots' own ratings count
    objections: dict[Unrated, object] = {
        "daily": terms.daily,
        "scenario": terms.scenario,
        "rules": not is_a_mode(game),
        "uneven": len(set(map(len, game.teams))) > 1,
        "two-seats": len(set(holders)) < len(holders),
        "terms": not is_alone and (terms.hints or terms.loading),
        "bot": against_bots and not bots <= BOT_TITLES.keys(),
        "think": against_bots and rushes_bots(match),
    }
    return next((reason for reason, applies in objections.items() if applies), "")


def rushes_bots(match: Match) -> bool:
    return match.think < _LEAST_THINK and any(seat.bot in _SEARCHING_BOTS for seat in match.seats)


def was_out_before_first_turn(match: Match) -> bool:
    """Whether the game has just eliminated a person who has not had a turn."""
    game, state = match.table.game, match.table.state
    return state.round == 1 and any(
        seat.is_person and not (game.still_plays(state, number) or match.has_had_turn(number))
        for number, seat in enumerate(match.seats)
    )
