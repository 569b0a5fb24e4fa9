"""A club's leagues: their list, starting one, and each one's standings and games."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from whomp.core.game import MAX_PLAYERS, MIN_PLAYERS
from whomp.core.registry import GAMES
from whomp.core.text import counted
from whomp.saves.club.codes import MAX_CODE
from whomp.saves.club.leagues import MAX_ENTRANTS, MAX_LEAGUE_NAME, MIN_ENTRANTS, LeagueTerms
from whomp.tui.client.games.terms import MODE_TITLES, TURN_LIMITS, away_in_words
from whomp.tui.client.lines import Line, Span, cell, dim, line
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.forms import choice
from whomp.tui.client.model.pages import Field, Form, Listing, PageAction, Row, words
from whomp.tui.client.model.people import ask_whom_to_invite, share_link
from whomp.tui.client.model.replay import open_replay
from whomp.tui.protocol import club as ask
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.requests import Join, ListMaps, OpenReplay

_ABOUT = (
    f"A league is a season of slow games for {MIN_ENTRANTS} to {MAX_ENTRANTS} players. Whomp makes "
    "the fixtures, and opens each round when the last has ended."
)
_SCORING = (
    "2 points for each player that you finish ahead of, 1 if level. Ties go by wins, then points "
    "from each other, then the points of those beaten."
)


def _stage(league: ask.LeagueInfo) -> str:
    if league.is_finished:
        return f"won by {' and '.join(league.champions) or 'nobody'}"
    joined = f"{len(league.standings)} joined, not begun"
    return f"round {league.round} of {league.rounds}" if league.round else joined


async def open_leagues(client: Client, code: str = "") -> None:
    def row(league: ask.LeagueInfo) -> Row:
        role = {"": "", "invited": "invites you"}.get(league.role, "yours")
        cells = league.terms.name, league.terms.game.title(), _stage(league), role
        return Row(league.id, cells, [PageAction("open", partial(_open_league, client, league.id))])

    async def ask_for_code() -> None:
        client.ask("League code", partial(_open_league, client), MAX_CODE)

    async def page() -> Listing:
        actions = (
            PageAction("new", partial(_new_league, client), "n"),
            PageAction("code", ask_for_code, "c"),
        )
        rows = list(map(row, await client.call(ask.ListLeagues())))
        return Listing(title="Leagues", rows=rows, text=[[dim(_ABOUT)]], actions=actions)

    await (_open_league(client, code) if code else client.open(page))


async def _new_league(client: Client) -> None:
    maps = await client.call(ListMaps())
    # Not named after its organiser, as it outlasts an account that is deleted.
    number = len(await client.call(ask.ListLeagues())) + 1
    terms = LeagueTerms(f"League {number}", next(iter(GAMES)))

    async def change(key: str, value: object) -> None:
        nonlocal terms
        terms = replace(terms, **{key: value})

    async def create() -> None:
        league_id = await client.call(ask.CreateLeague(terms))
        client.close(form)
        await _open_league(client, league_id)

    def field(key: str, options: Mapping[Any, str], about: str = "", label: str = "") -> Field:
        return choice(label or key, options, getattr(terms, key), partial(change, key), about)

    async def page() -> Form:
        sizes = {n: f"{n} seats" for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)} | {2: "duels"}
        days = {number: TURN_LIMITS[number] for number in (1, 3)}
        name, named_create = partial(change, "name"), partial(client.once_named, create)
        rows: list[Field | PageAction] = [
            PageAction("Create, and invite the others", named_create, help=_ABOUT),
            Field("name", line("Name"), terms.name, name, "All can see it.", limit=MAX_LEAGUE_NAME),
            field("game", {game: game.title() for game in GAMES}),
            field("mode", MODE_TITLES),
            field("map", words(*maps)),
            field(
                "seats", sizes, "In duels all meet once. Bigger tables take fewer rounds.", "tables"
            ),
            field("days", days, "The time for each turn.", "turns"),
        ]
        return Form(title="New league", rows=rows)

    await client.open(page)
    form = client.pages[-1]


async def _open_league(client: Client, key: str) -> None:
    async def page() -> Listing:
        league = await client.call(ask.GetLeague(key))
        headings = "", cell("Player", 16), "Played", "Won", "Points", ""
        return Listing(
            title=league.terms.name,
            remark=[dim(_stage(league))],
            headings=headings,
            rows=[_standing(client, league, row) for row in league.standings],
            text=_about(league),
            actions=_actions(client, league, key),
            address={"league": league.code or key},
        )

    await client.open(page)


def _standing(client: Client, league: ask.LeagueInfo, row: ask.StandingRow) -> Row:
    away = away_in_words(row.away_until) if row.away_until else ""
    remark = "champion" if row.name in league.champions else "has left" if row.has_left else away
    cells = row.place if league.round else "", row.name, row.played, row.won, row.points, remark
    games = PageAction("their games", partial(_open_games, client, league.id, row.name))
    return Row(row.name, list(map(str, cells)), [games])


def _about(league: ask.LeagueInfo) -> list[Line]:
    terms = league.terms
    tables = "in duels" if terms.seats == 2 else f"at tables of {terms.seats}"
    mode, days = MODE_TITLES[terms.mode], counted(terms.days, "day")
    said = [line(f"{terms.game.title()} on {terms.map}, {mode}, {tables}, {days} a turn.")]
    if league.code:
        invited = f" Invited: {', '.join(league.invited)}." if league.invited else ""
        said.append(line("Friends join by the code ", Span(league.code, "title"), ".", invited))
    if not league.round and len(league.standings) < terms.least_entrants:
        said.append(line(f"It takes {terms.least_entrants} players to start."))
    elif not league.round and league.role != "organiser":
        said.append(line(f"{league.standings[0].name} will start it."))
    if not (league.round or league.role):
        said.append(line(f"To join, ask {league.standings[0].name} for its link or code."))
    return [*said, [dim(_SCORING)]]


def _actions(client: Client, league: ask.LeagueInfo, key: str) -> list[PageAction]:
    async def invite() -> None:
        await ask_whom_to_invite(client, lambda name: client.call(ask.InviteToLeague(key, name)))

    async def link() -> None:
        share_link(client, league.terms.name, league.url)

    async def ask_to_begin(confirmed: bool) -> None:
        await client.call(ask.BeginLeague(key, confirmed))

    async def ask_to_leave(confirmed: bool) -> None:
        await client.call(ask.LeaveLeague(key, confirmed))
        client.close(client.in_sight[0])

    begin = partial(client.confirm_if_costly, "Start the league", "Start", ask_to_begin)
    leave = partial(client.confirm_if_costly, "Leave the league", "Leave", ask_to_leave)
    join = partial(client.once_named, partial(client.call, ask.JoinLeague(key)))
    is_in = league.role in ask.PLAYING_ROLES
    offers = (
        (PageAction("join", join, "j"), league.role == "invited"),
        (PageAction("decline", leave, "d"), league.role == "invited"),
        (PageAction("start", begin, "s"), league.role == "organiser"),
        (PageAction("invite", invite, "i"), is_in and not league.round),
        (PageAction("link", link, "@"), is_in and league.url),
        (PageAction("games", partial(_open_games, client, league.id, ""), "g"), league.round),
        (PageAction("withdraw", leave, "w"), is_in and not league.is_finished),
    )
    return [action for action, applies in offers if applies]


async def _open_games(client: Client, league_id: str, name: str) -> None:
    """List the games of the player called `name`, or else all."""

    def row(number: int, game: ask.FixtureRow) -> Row:
        async def open_game() -> None:
            if game.stage == "played":
                await open_replay(client, OpenReplay(result=game.match_id))
            elif game.stage == "in play":
                await client.call(Join(game.match_id, watch=True))
            else:
                raise Refused(f"that game is {game.stage}")

        won = f"{' and '.join(game.winners)} won" + " by forfeit" * (game.stage == "forfeited")
        cells = f"Round {game.round}", won if game.winners else game.stage, " v ".join(game.players)
        return Row(str(number), cells, [PageAction("open", open_game)])

    async def page() -> Listing:
        league = await client.call(ask.GetLeague(league_id))
        games = [(n, game) for n, game in enumerate(league.fixtures) if name in ("", *game.players)]
        now = sorted(games, key=lambda each: (each[1].stage != "in play", not each[1].is_mine))
        return Listing(
            title=f"{league.terms.name}: {name or 'all games'}",
            remark=[dim("in the order of play" if games else "Fixtures are drawn at the start.")],
            rows=[row(*each) for each in games],
            first_row=str(now[0][0]) if now else "",
        )

    await client.open(page)
