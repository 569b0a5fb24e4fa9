"""The table that the menu and the new-game form offer."""

from collections.abc import Collection
from itertools import accumulate, chain, combinations_with_replacement, pairwise

from msgspec.structs import replace

from whomp.ai.rivals import RIVALS, rivals_near
from whomp.core.registry import GAMES
from whomp.core.teams import NO_TEAMS, Teams, read_teams, write_teams
from whomp.core.text import sanitized
from whomp.saves.club.ratings import Skill
from whomp.saves.match import MAX_NAME, Terms
from whomp.tui.client.games.terms import split_in_words
from whomp.tui.protocol.solo import SoloSummary
from whomp.tui.protocol.tables import BotSeat, Holder, OpenSeat, Person, TableSpec

SUGGESTED_PRESET = "campaign"
_USUAL_GAME, _USUAL_RIVALS = next(iter(GAMES)), 2


def suitable_rivals(game: str, summary: SoloSummary, players: int) -> list[BotSeat]:
    """Return every rival, those first who suit the player at a table of that size."""
    rating = summary.rivals_near.get(game, Skill().modest_rating)
    return list(map(BotSeat, rivals_near(game, players, rating)))


def usual_seats(game: str, name: str, shared: bool, summary: SoloSummary) -> tuple[Holder, ...]:
    me = Person(sanitized(name, MAX_NAME))
    rivals = suitable_rivals(game, summary, 1 + _USUAL_RIVALS)[:_USUAL_RIVALS]
    return (me, OpenSeat(), OpenSeat()) if shared else (me, *rivals)


def offered_table(
    last: TableSpec | None,
    maps: Collection[str],
    name: str,
    shared: bool,
    summary: SoloSummary,
    game: str = "",
) -> TableSpec:
    """Return the `last` table if its map still exists, or else the usual table for `game`."""
    if last is None or last.map not in list(maps):
        game = game or _USUAL_GAME
        seats, terms = usual_seats(game, name, shared, summary), Terms(hints=False, loading=False)
        return TableSpec(game, seats, preset=SUGGESTED_PRESET, terms=terms)
    seats, me = last.seats, Person(sanitized(name, MAX_NAME))
    if Person() in seats and me not in seats:
        at = seats.index(Person())
        seats = (*seats[:at], me, *seats[at + 1 :])
    return replace(last, seats=seats)


def with_a_friend(spec: TableSpec, name: str, shared: bool, summary: SoloSummary) -> TableSpec:
    """Return `spec` for two people, who play as a team against two rivals that suit the first."""
    friend, me = OpenSeat() if shared else Person(), Person(sanitized(name, MAX_NAME))
    seats = me, friend, *suitable_rivals(spec.game, summary, 4)[:2]
    rules = {"teams": write_teams(((0, 1), (2, 3)))}
    return replace(spec, seats=seats, preset=SUGGESTED_PRESET, rules=rules, private=shared)


def team_splits(players: int) -> list[Teams]:
    """Return each way to split the seats into teams of neighbours, the even ones first."""
    counts = (combinations_with_replacement(range(1, players), n) for n in range(2, players))
    splits = [sizes for sizes in chain(*counts) if sum(sizes) == players]
    splits.sort(key=lambda sizes: (len(set(sizes)) > 1, len(sizes)))
    bounds = (pairwise(accumulate(sizes, initial=0)) for sizes in splits)
    return [tuple(tuple(range(*each)) for each in pairs) for pairs in bounds]


def with_suitable_rivals(spec: TableSpec, summary: SoloSummary) -> TableSpec:
    """Return `spec` with other bots, unless it has teams: then they were chosen for each other."""
    if spec.rules.get("teams", NO_TEAMS) != NO_TEAMS:
        return spec
    rivals = iter(suitable_rivals(spec.game, summary, len(spec.seats)))
    seats = (next(rivals) if isinstance(seat, BotSeat) else seat for seat in spec.seats)
    return replace(spec, seats=tuple(seats))


def quick_table_in_words(last: TableSpec | None, summary: SoloSummary) -> str:
    spec = offered_table(last, [str(last.map)] if last else [], "", False, summary)
    teams = read_teams(spec.rules.get("teams", NO_TEAMS), len(spec.seats))
    if len(teams) < len(spec.seats):
        return f"{spec.game.title()}, {split_in_words(teams)}"
    seats = with_suitable_rivals(spec, summary).seats
    rivals = [RIVALS[seat.bot].title for seat in seats if isinstance(seat, BotSeat)]
    company = f"v {', '.join(rivals)}" if rivals else f"for {len(seats)}"
    return f"{spec.game.title()}, {company}"
