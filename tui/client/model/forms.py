"""The fields that several forms share, the settings, and the options of the table at hand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args, get_type_hints

from whomp.ai.rivals import RIVALS, ratings_at
from whomp.ai.roster import BOT_TITLES
from whomp.core.game import MAX_PLAYERS
from whomp.core.options import split_rules, switch, valid_values
from whomp.core.registry import GAMES
from whomp.core.text import sanitized
from whomp.saves.match import MAX_NAME
from whomp.saves.settings import PACES, Settings
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.client.lines import joined, line, seat_chip, unspoken
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.pages import Field, Form, PageAction, Setter, words
from whomp.tui.client.model.playing import set_pace
from whomp.tui.client.model.table import TableSession
from whomp.tui.protocol.errors import Refused
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import Reseat, SetOrders
from whomp.tui.protocol.tables import BotSeat, Holder, OpenSeat, Person

Ratings = Mapping[str, int]  # by bot
_SETTINGS = {
    "pace": "How long bots linger over each move.",
    "animation": "Travel, dice and big moments. Any key or tap skips them, as does pace instant.",
    "theme": "With no colour, your terminal's own background shows.",
    "palette": "The players' colours. With colour-blind, letters mark the map as well.",
    "colours": "auto follows TERM, COLORTERM and NO_COLOR.",
    "characters": "ascii suits old terminals, and any on which the map looks striped.",
    "bell": "Ring when a decision comes to you.",
    "mouse": "From the next start. With it off, a lost link leaves no mouse codes in your shell.",
    "plain": "From the next start: sentences in place of the map, for a screen reader.",
}
_TERMINALS_ONLY = "theme", "colours", "characters", "mouse", "plain"


def choice(name: str, options: Mapping[Any, str], value: Any, setter: Setter, help: str) -> Field:
    # A value from a file, or from before a limit changed, may not be among the usual ones.
    options = {**options, value: options.get(value, str(value))}
    return Field(name, line(name.capitalize()), value, setter, help, options)


def seat_field(
    number: int, holder: Holder, first: Holder, ratings: Ratings, setter: Setter, shared: bool
) -> Field:
    """It offers the rivals, and the seat's `first` holder if that is a level or a bot's file."""
    kinds: dict[Holder, str] = {Person(): "Person"}
    help, name = "A person, with a name, or a bot.", None
    if shared:
        kinds = {Person(): "Me", OpenSeat(): "Open"}
        help = "You, whoever joins or is invited, or a bot. Bots fill seats left open."
    elif isinstance(holder, Person):  # with others, one goes by the account's name
        rename: Setter = lambda text: setter(Person(text))  # noqa: E731
        name = Field("name", line("Name"), holder.name, rename, help, None, MAX_NAME, "name")
    for bot in (*RIVALS, *(each.bot for each in (first, holder) if isinstance(each, BotSeat))):
        kinds[BotSeat(bot)] = f"{BOT_TITLES[bot]} {ratings[bot]}" if bot in ratings else "Own bot"
    if isinstance(holder, BotSeat) and holder.bot in RIVALS:
        help = RIVALS[holder.bot].about
    label = line(f"Seat {number + 1} ", unspoken(seat_chip(number)))
    kind = Person() if isinstance(holder, Person) else holder
    return Field(f"seat {number}", label, kind, setter, help, kinds, beside=name)


async def open_settings(client: Client) -> None:
    async def change(key: str, value: object) -> None:
        await client.remember(**{key: value})

    async def change_orders(orders: dict[str, str]) -> None:
        await client.remember(orders=client.settings.orders | orders)

    async def page() -> Form:
        settings, kinds, hosted = client.settings, get_type_hints(Settings), client.is_hosted
        name = Field(
            "name",
            line("Name"),
            sanitized(settings.name, MAX_NAME),
            client.set_name if hosted else partial(change, "name"),
            "What the log and others call you.",
            limit=MAX_NAME,
            placeholder="" if hosted else "(your colour)",
            is_seen_by_others=hosted,
        )
        rows: list[Field | PageAction] = [name]
        for key, help in _SETTINGS.items():
            if client.face == "web" and key in _TERMINALS_ONLY:
                continue
            options: Mapping[Any, str] = words(*get_args(kinds[key])) or {False: "off", True: "on"}
            rows.append(choice(key, options, getattr(settings, key), partial(change, key), help))
        for game in GAMES:
            now = valid_values(GAMES[game].standing_orders, settings.orders)
            fields = _order_fields(game, now, change_orders)
            rows += [PageAction(f"Standing orders in {game.title()}"), *fields] if fields else []
        chips = joined(" ", ([unspoken(seat_chip(seat))] for seat in range(MAX_PLAYERS)))
        return Form(title="Settings", remark=line("  ", chips), rows=rows)

    await client.open(page)


def _order_fields(game: str, now: Mapping[str, str], set_orders: Setter) -> list[Field]:
    def field(key: str, values: Sequence[str]) -> Field:
        return choice(key, words(*values), now[key], lambda new: set_orders({key: new}), helps[key])

    helps = PRESENTERS[game].rule_help
    return [field(r.key, r.words) for r in GAMES[game].standing_orders if r.key in helps]


async def set_plain(client: Client, word: str) -> None:
    is_on = switch("plain").accept(word) == "on"
    await client.remember(plain=is_on)
    client.say(f"from the next start, Whomp uses {'plain text' if is_on else 'the map'}", "good")


async def _set_orders(table: TableSession, seat: int, orders: dict[str, str]) -> None:
    await table.call(SetOrders(seat, orders))
    table.catch_up()
    now = table.scene.status.seats[seat].orders or {}
    await table.remember_orders({key: value for key, value in now.items() if key in orders})


async def table_options(table: TableSession) -> None:
    scene, allows = table.scene, table.permissions.allows
    ratings = ratings_at(scene.game.name, scene.game.players)

    async def reseat(number: int, holder: Holder) -> None:
        await table.call(Reseat(number, holder))

    def holders() -> list[Holder]:
        return [BotSeat(seat.bot) if seat.bot else Person(seat.name) for seat in scene.status.seats]

    async def page() -> Form:
        table.catch_up()
        change, help = partial(set_pace, table), _SETTINGS["pace"]
        pace = choice("pace", words(*PACES), scene.status.pace, change, help)
        rows = [pace] if allows(Right.SET_PACE) else []
        for n, seat in enumerate(scene.status.seats):
            if allows(Right.RESEAT):
                setter = partial(reseat, n)
                rows.append(seat_field(n, holders()[n], first[n], ratings, setter, shared=False))
            if seat.orders and (not scene.hand_covered or n == scene.state.actor):
                own = _order_fields(scene.game.name, seat.orders, partial(_set_orders, table, n))
                rows += [replace(field, id=f"{field.id} {n}") for field in own]
        if not rows:
            raise Refused("there is nothing for you to change at this table")
        return Form(title="Table", rows=rows, is_dialog=True)

    first = holders()
    await table.client.open(page)


async def orders(table: TableSession, text: str) -> None:
    scene, seat, helps = table.scene, table.scene.reader, table.presenter.rule_help
    if seat is None or not scene.game.standing_orders:
        raise Refused("you have no standing orders in this game")
    if given := split_rules(text.split()):
        await _set_orders(table, seat, given)
    now = scene.status.seats[seat].orders or {}
    table.client.tell([line(f"{key} is {now[key]}. {helps.get(key, '')}") for key in now])
