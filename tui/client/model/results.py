"""A player's record with their past games, a host's archive, and its leaderboard."""

import time
from collections.abc import Sequence
from functools import partial

from whomp.core.registry import GAMES
from whomp.core.text import round_name
from whomp.saves.club.ratings import PROVISIONAL_GAMES
from whomp.saves.club.results import Result, Rivalry
from whomp.tui.client.games.listing import age
from whomp.tui.client.games.record import rating_text
from whomp.tui.client.lines import bold, cell, cells, column, dim, joined, line, unspoken
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.pages import Listing, PageAction, Paged, Row
from whomp.tui.client.model.replay import open_replay
from whomp.tui.protocol import solo as ask
from whomp.tui.protocol.club import GetLeaderboard, ListLeagues
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.requests import OpenReplay

_WHILE_REVIEWING = 3.0  # seconds between looks at a record


async def open_record(client: Client, name: str | None) -> None:
    """`name` is a player's, "" for one's own games, or None for the archive of public ones."""
    results = Paged(lambda skip: client.call(ask.ListResults(name, skip)), ask.RESULTS_A_PAGE)

    async def page() -> Listing:
        profile = None if name is None else await client.call(ask.GetProfile(name))
        rows = [_row(client, each, profile) for each in await results.items()]
        rivalries = profile.rivalries if profile else []
        is_behind = profile and any(each.improvement.unreviewed for each in profile.records)
        if is_behind:
            await client.call(ask.ReviewRecentGames())
        compare = PageAction("head to head", partial(_head_to_head, client, rivalries), "h")
        return Listing(
            title="Archive" if name is None else name or "My record",
            remark=[dim("Each game opens its replay." if rows else "No game has ended yet.")],
            figure=profile,
            rows=rows,
            actions=[compare] if rivalries else [],
            more=results.more,
            every=_WHILE_REVIEWING if is_behind else None,
        )

    await client.open(page)


def _row(client: Client, result: Result, profile: ask.Profile | None) -> Row:
    own = result.placing_of(profile.account_id) if profile else None
    partners = result.partners_of(own) if own else []
    others = ", ".join(each.name for each in result.placings if each not in (own, *partners))
    outcome = f"{result.winners} won in {round_name(result.rounds)}"
    if own:
        outcome = f"{result.outcome_of(own):4} {own.rating_change or 'unrated'}"
        others = "".join(f"with {each.name} " for each in partners) + f"v {others}"
    replay = partial(open_replay, client, OpenReplay(result=result.id))
    actions = PageAction("open", replay), PageAction("review", partial(replay, review=True), "r")
    game = f"{result.game.title()}, {result.map}"[:25]
    return Row(result.id, (age(time.time() - result.ended), game, outcome, others), actions)


async def _head_to_head(client: Client, rivalries: Sequence[Rivalry]) -> None:
    rows = [
        cells(
            column(each.name, 18), f"ahead {each.ahead}, level {each.level}, behind {each.behind}"
        )
        for each in rivalries
    ]
    client.tell(rows, "Head to head")


async def review_latest(client: Client) -> None:
    if not (results := await client.call(ask.ListResults())):
        raise Refused("you have not finished a game yet")
    await open_replay(client, OpenReplay(result=results[0].id), review=True)


async def open_leaderboard(client: Client) -> None:
    ranked = await client.call(GetLeaderboard())
    leagues = await client.call(ListLeagues())
    # The game that is shown comes first: at the start, the most played.
    games = sorted(GAMES, key=lambda game: -sum(r.played for r in ranked if r.game == game))

    async def next_game() -> None:
        games.append(games.pop(0))

    async def page() -> Listing:
        places: dict[int, int] = {}  # by the rating as shown, so that equals share a place
        rows = []
        for place, each in enumerate((each for each in ranked if each.game == games[0]), 1):
            cells = places.setdefault(round(each.rating), place), each.name
            figures = rating_text(each.rating, each.played), each.played, each.won
            record = PageAction("open", partial(open_record, client, each.name))
            rows.append(Row(f"{each.game} {each.name}", [*map(str, cells + figures)], [record]))
        titles = ([bold(g.title()) if g == games[0] else unspoken(dim(g.title()))] for g in GAMES)
        champions = [
            line(
                bold(" and ".join(each.champions)),
                f" won {each.terms.name}",
                dim(f" ({each.terms.game.title()})"),
            )
            for each in leagues
            if each.champions
        ]
        unsure = f"? marks a rating from fewer than {PROVISIONAL_GAMES} games."
        rated = "It ranks games between people, with no hints, loading or house rules."
        return Listing(
            title="Leaderboard",
            remark=joined(unspoken(dim(" · ")), titles),
            headings=("", cell("Player", 16), "Rating", "Games", "Won"),
            rows=rows,
            boxes={"Champions": champions} if champions else {},
            text=[[dim(unsure if rows else "No rated game has ended yet.")], [dim(rated)]],
            actions=(
                PageAction("next game", next_game, "g left right tab"),
                PageAction("my record", partial(open_record, client, ""), "h"),
                PageAction("archive", partial(open_record, client, None), "a"),
            ),
        )

    await client.open(page)
