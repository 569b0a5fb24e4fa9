"""The pace, the seats and the standing orders of the table at hand."""

from collections.abc import Mapping

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Label

from whomp.core.game import State
from whomp.saves.settings import PACES, Pace
from whomp.tui.client.dialogs.base import Dialog
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.fields import ChoiceField, Field, Form, SeatField, word_field
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import Reseat, SetOrders, SetPace
from whomp.tui.protocol.tables import BotSeat, Person


async def set_pace(session: Session, pace: Pace) -> None:
    await session.link.call(SetPace(pace))
    await session.remember(replace(session.settings, pace=pace))


async def remember_orders(
    session: Session, presenter: Presenter[State], orders: Mapping[str, str]
) -> None:
    """Keep a lone player's standing orders for their next games."""
    lasting = {key: value for key, value in orders.items() if key in presenter.rule_help}
    if [seat.mine for seat in presenter.scene.status.seats].count(True) == 1:
        await session.remember(replace(session.settings, orders=session.settings.orders | lasting))


class TableOptionsDialog(Dialog[None]):
    def __init__(self, session: Session, presenter: Presenter[State]) -> None:
        super().__init__("Table")
        self._session, self._presenter = session, presenter
        status, paces = presenter.scene.status, {pace: str(pace) for pace in PACES}
        self._pace = ChoiceField("Pace", paces, status.pace, "How long bots linger over each move.")
        self._seats: dict[object, tuple[int, SeatField]] = {}
        self._orders: dict[object, tuple[int, ChoiceField[str]]] = {}

    def compose_body(self) -> ComposeResult:
        scene, helps = self._presenter.scene, self._presenter.rule_help
        allows, rows = scene.status.permissions.allows, list[Widget]()
        if allows(Right.SET_PACE):
            rows.append(self._pace)
        for number, seat in enumerate(scene.status.seats):
            if allows(Right.RESEAT):
                rows.append(
                    row := SeatField(number, BotSeat(seat.bot) if seat.bot else Person(seat.name))
                )
                self._seats[row] = number, row
            if seat.orders and (not scene.hand_covered or number == scene.state.actor):
                for rule in (rule for rule in scene.game.standing_orders if rule.key in helps):
                    order = word_field(rule.key, rule.words, seat.orders[rule.key], helps[rule.key])
                    self._orders[order] = number, order
                    rows.append(order)
        yield Form(*rows) if rows else Label("There is nothing for you to change at this table.")

    async def on_field_changed(self, event: Field.Changed) -> None:
        link = self._session.link
        with self.refusals_shown():
            if event.field in self._seats:
                number, seat = self._seats[event.field]
                await link.call(Reseat(number, seat.value))
            elif event.field in self._orders:
                number, order = self._orders[event.field]
                orders = {order.name or "": order.value}
                await link.call(SetOrders(number, orders))
                await remember_orders(self._session, self._presenter, orders)
            else:
                await set_pace(self._session, self._pace.value)
