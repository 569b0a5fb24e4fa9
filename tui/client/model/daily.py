"""Today's deal of each game, and on a host how everyone did."""

from whomp.ai.roster import BOT_TITLES
from whomp.core.registry import GAMES, game_type
from whomp.core.text import counted, duration, ordinal
from whomp.tui.client.lines import Line, Span, bold, cells, column, dim, line
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.pages import Menu, PageAction
from whomp.tui.protocol.solo import ChooseDaily, DailyDeal, GetDailies, StartDaily
from whomp.tui.protocol.updates import DailyStatus

_REFRESH_SECONDS = 30
_TABLE_WIDTH = 44
_RULES = (
    "Everyone gets the same board, rivals and dice until midnight UTC. Par is the round in which "
    "the Normal bot wins it; Easy does not. Your first try is scored, and has no hints. You can "
    "leave it and come back. The result to share has a sign for each round: + ahead, = level, "
    "- behind."
)


async def open_daily(client: Client, game: str) -> None:
    async def page() -> Menu:
        deals = await client.call(GetDailies())
        results = [said for deal in deals for said in _own_result(deal)]
        rankings = [said for deal in deals for said in _ranking(deal)]
        first = deals[0]
        streak = f"{counted(first.days_in_a_row, 'day')} in a row · " if first.days_in_a_row else ""
        return Menu(
            title="Daily deal",
            remark=[dim(f"{streak}{first.day} · the next in {duration(first.seconds_left)}")],
            entries=[_entry(client, deal, str(number)) for number, deal in enumerate(deals, 1)],
            first_entry=next((at for at, deal in enumerate(deals) if not _to_share(deal)), 0),
            text=[[], *results, *rankings, [dim(_RULES)]],
            every=_REFRESH_SECONDS,
        )

    async def choose(name: str) -> None:
        await client.call(ChooseDaily(name))
        client.refresh_soon()

    if game:
        await client.call(StartDaily(game_type(game).name))
    else:
        await client.open(page)
        for name in GAMES:
            client.spawn(choose(name))


def _to_share(deal: DailyDeal) -> str:
    score = deal.own_try.score if deal.own_try else None
    return DailyStatus(deal.game, deal.day, score, par=deal.par).to_share


def _entry(client: Client, deal: DailyDeal, key: str) -> PageAction:
    async def start() -> None:
        if (await client.call(GetDailies()))[0].day != deal.day:
            return client.say("that day is over: here are today's deals")
        if not (deal.par or deal.is_under_way):
            client.say("Choosing the deal…", "accent")
        return await client.call(StartDaily(deal.game))

    async def offer_practice() -> None:
        text = "Your scored try is over. Another try is for practice."
        client.confirm(deal.game.title(), text, "Practise", start)

    async def copy() -> None:
        client.say(_to_share(deal), "copy")

    table = f"{deal.map}, v {' and '.join(BOT_TITLES[rival] for rival in deal.rivals)}"
    table += f", par {deal.par or '…'}"
    stage = Span("under way" if deal.is_under_way else "not played yet", "accent")
    if deal.own_try is None or deal.is_under_way:
        return PageAction(deal.game.title(), start, key, line(column(table, _TABLE_WIDTH), stage))
    score = deal.own_try.score
    stage = Span(score.words, "good" if score.won else "dim") if score else dim("given up")
    others = [PageAction("copy my result", copy, "c")] if score else []
    note = line(column(table, _TABLE_WIDTH), stage)
    return PageAction(deal.game.title(), offer_practice, key, note, others=others)


def _own_result(deal: DailyDeal) -> list[Line]:
    places = [place for place, each in deal.ranking if each == deal.own_try]
    placed = [line(f"You are {ordinal(place)} of {len(deal.ranking)}.") for place in places]
    return [line(bold(_to_share(deal))), *placed, []] if _to_share(deal) else []


def _ranking(deal: DailyDeal) -> list[Line]:
    rows = [
        cells(
            dim(f"{place:3}  "),
            (bold if each == deal.own_try else Span)(column(each.name, 18)),
            column(each.score.words, 33),
            dim(each.score.course),
        )
        for place, each in deal.ranking
        if each.score
    ]
    return [[Span(deal.game.title(), "title")], *rows, []] if rows else []
