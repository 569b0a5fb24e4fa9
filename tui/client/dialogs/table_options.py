"""The pace, the seats and the standing orders of the table at hand."""

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Label

from whomp.core.game import State
from whomp.saves.settings import PACES
from whomp.tui.client.dialogs.base import Dialog
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.fields import ChoiceField, Field, Form, SeatField, word_field
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import Reseat, SetOrders
from whomp.tui.protocol.tables import BotSeat, Person


class TableOptionsDialog(Dialog[None]):
    def __init__(self, session: Session, presenter: Presenter[State]) -> None:
        super().__init__("Table")
        self._session, self._presenter = session, presenter
        status, paces = presenter.scene.status, {pace: str(pace) for pace in PACES}
        self._pace = ChoiceField("pace", paces, status.pace, "How long bots linger over each move.")
        self._seat_of: dict[Widget, int] = {}  # for the fields of seats and of their orders

    def compose_body(self) -> ComposeResult:
        scene, helps = self._presenter.scene, self._presenter.rule_help
        allows, fields = scene.status.permissions.allows, self._seat_of
        rules = [rule for rule in scene.game.standing_orders if rule.key in helps]
        for number, seat in enumerate(scene.status.seats):
            if allows(Right.RESEAT):
                holder = BotSeat(seat.bot) if seat.bot else Person(seat.name)
                fields[SeatField(number, holder, scene.game.name, scene.game.players)] = number
            if seat.orders and (not scene.hand_covered or number == scene.state.actor):
                for rule in rules:
                    field = word_field(rule.key, rule.words, seat.orders[rule.key], helps[rule.key])
                    fields[field] = number
        rows = [self._pace, *fields] if allows(Right.SET_PACE) else [*fields]
        yield Form(*rows) if rows else Label("There is nothing for you to change at this table.")

    async def on_field_changed(self, event: Field.Changed) -> None:
        session, field = self._session, event.field
        with self.refusals_shown():
            if field is self._pace:
                await session.set_pace(self._pace.value)
            elif isinstance(field, SeatField):
                await session.link.call(Reseat(self._seat_of[field], field.value))
            elif isinstance(field, ChoiceField):
                orders = {field.key: field.value}
                await session.link.call(SetOrders(self._seat_of[field], orders))
                await session.remember_orders(self._presenter.orders_to_remember(orders))
