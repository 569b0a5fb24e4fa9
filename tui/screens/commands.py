"""What can be done at a table besides moving: one list serves the keys, the menu and the help."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from whomp.ai.roster import LEVEL_TITLES, find_level
from whomp.core.options import HouseRule
from whomp.saves.envelope import SaveError
from whomp.saves.match import MAX_NAME, MAX_SAVE_NAME
from whomp.tui.games.log import result
from whomp.tui.games.presenter import Panel
from whomp.tui.host import messages as m
from whomp.tui.host.room import Refused
from whomp.tui.lines import Line, Span, bold, buttons, cell, dim, line, wrap
from whomp.tui.screens.load import open_saves
from whomp.tui.screens.new_game import seat_title
from whomp.tui.screens.replay import open_replay
from whomp.tui.settings import PACES
from whomp.tui.widgets.dialogs import Menu, Question, confirm
from whomp.tui.widgets.form import Result, Row, cycled, settle

if TYPE_CHECKING:
    from whomp.tui.screens.board import BoardPage


class Commands:
    def __init__(self, page: "BoardPage") -> None:
        self._page, self._scene = page, page.scene

    @property
    def with_strangers(self) -> bool:
        return any(not seat.mine and not seat.bot for seat in self._scene.status.seats)

    def rows(self) -> list[Row]:
        page, status = self._page, self._scene.status
        rows = [
            Row("Undo", self._undo, key="u"),
            Row("Hint; enter then plays it", page.ask_for_hint, key="h"),
            Row("Type a move", self._type_move, key=":"),
            Row("Quick-save", self._save, key="s"),
            Row("Save under a name", self._save_as, key="S"),
            Row("Load", self._load, key="l"),
            Row("Players, pace and standing orders", self._options, key="o"),
            Row("Go on" if status.paused else "Pause the bots", self._pause, key="p"),
            Row("Armies and log in full, with every die", partial(page.press, "v"), key="v"),
            Row("Find a territory", partial(page.press, "/"), key="/"),
            Row("Luck of the dice", partial(page.press, "k"), key="k"),
            Row("Replay so far", lambda: open_replay(page.whomp), key="R"),
            Row("Leave; the game is already saved", self._leave, key="q"),
        ]
        if status.hosted:
            rows.insert(3, Row("Chat", self._chat, key="c"))
        return rows

    def has(self, key: str) -> bool:
        return any(row.key == key for row in self.rows())

    async def press(self, key: str) -> bool:
        page, status = self._page, self._scene.status
        own = {row.key: row.choose for row in self.rows() if row.key not in "v/k"}
        if action := own.get(key):
            await settle(action())
        elif key == "m":
            page.ask(Menu("Menu", self.rows))
        elif key in ("+", "=", "-"):
            index = PACES.index(status.pace) + (1 if key == "-" else -1)
            await self._set_pace(max(0, min(index, len(PACES) - 1)) - PACES.index(status.pace))
            page.say(f"pace: {self._scene.status.pace}", "accent")
        elif key == "enter" and not status.begun:
            await page.link.call(m.Begin())
        elif key == "enter" and self._scene.state.over:
            page.ask(page.ending())
        else:
            return False
        return True

    async def _undo(self) -> None:
        if not self._scene.status.deciding:
            raise Refused("nothing to undo")
        await self._page.link.call(m.Undo(self._scene.revision, self._scene.state.actor))

    def _type_move(self) -> None:
        scene = self._scene
        if not scene.status.deciding:
            raise Refused("it is not your decision")
        moves = list(dict.fromkeys(map(scene.game.format, scene.game.moves(scene.state))))

        def suggest(text: str) -> list[str]:
            typed = text.casefold().split()
            return [
                move
                for move in moves
                if all(
                    any(word.startswith(start) for word in (*move.casefold().split(), move[1:]))
                    for start in typed
                )
            ]

        self._page.ask(
            Question("Type a move", lambda text: self._page.submit([text]), suggest=suggest)
        )

    async def _save(self, name: str = "") -> None:
        saved = await self._page.link.call(m.Save(name))
        self._page.message = [Span(f"Saved as {saved}", "good")]

    def _save_as(self) -> None:
        self._page.ask(Question("Name this save", self._save, limit=MAX_SAVE_NAME))

    async def _load(self) -> None:
        if not self._scene.status.loading:
            raise Refused("loading is off at this table")
        await open_saves(self._page.whomp, self._scene.status.id)

    def _chat(self) -> None:
        link = self._page.link
        self._page.ask(Question("Say", lambda text: link.call(m.Chat(text)), limit=m.MAX_CHAT))

    async def _pause(self) -> None:
        status = self._scene.status
        if self.with_strangers:
            raise Refused("a table with several people does not pause")
        await self._page.link.call(m.SetPace(status.pace, not status.paused))

    async def _set_pace(self, step: int) -> None:
        status, app = self._scene.status, self._page.whomp
        pace = cycled(PACES, status.pace, step)
        await self._page.link.call(m.SetPace(pace, status.paused))
        await app.remember(replace(app.settings, pace=pace))

    async def _leave(self, unsaved: bool = False) -> None:
        try:
            await self._page.link.call(m.Leave(unsaved))
        except SaveError as error:
            text = f"Whomp {error}. If you leave now, the moves since the last save are lost."
            self._page.ask(confirm("Not saved", text, "Leave anyway", lambda: self._leave(True)))
        else:
            self._page.whomp.back()

    def _options(self) -> None:
        self._page.ask(Menu("Table", self._option_rows, help_rows=3))

    def _option_rows(self) -> list[Row]:
        scene, helps = self._scene, self._page.presenter.rule_help
        rows = [
            Row(
                "Pace",
                None,
                scene.status.pace,
                self._set_pace,
                "How long bots linger over each move.",
            )
        ]
        for number, seat in enumerate(scene.status.seats):
            if not self.with_strangers:
                rows.append(self._seat_row(number, seat))
            if seat.mine and (not scene.veiled or number == scene.state.actor):
                rules = [rule for rule in scene.game.standing_orders if rule.key in helps]
                rows += [self._order_row(number, rule, helps[rule.key]) for rule in rules]
        return rows

    def _seat_row(self, number: int, seat: m.SeatInfo) -> Row:
        def hand_to(holder: str) -> Result:
            return self._page.link.call(m.Reseat(number, holder))

        holder = (find_level(seat.bot) or seat.bot) if seat.bot else f"human:{seat.name}"
        holders = ["human" if seat.bot else holder, *reversed(LEVEL_TITLES)]
        naming = Question(
            "Name", lambda name: hand_to(f"human:{name}"), text=seat.name, limit=MAX_NAME
        )
        return Row(
            f"Seat {number + 1}",
            None if seat.bot else lambda: self._page.ask(naming),
            line(self._scene.chip(number), " ", bold(seat_title(holder))),
            lambda step: hand_to(cycled(holders, holder, step)),
            "Hand this seat to a person or a bot. Enter names a person.",
        )

    def _order_row(self, seat: int, rule: HouseRule, help_text: str) -> Row:
        value = (self._scene.status.seats[seat].orders or {})[rule.key]

        async def change(step: int) -> None:
            orders = {rule.key: cycled(rule.words, value, step)}
            await self._page.link.call(m.SetOrders(seat, orders))
            await self._page.remember_orders(orders)

        return Row(f"  {rule.key}", None, value, change, help_text)

    def end_menu(self) -> Menu:
        page, scene = self._page, self._scene
        standing, unit = scene.game.standing(scene.state), page.presenter.standing_unit
        ranked = sorted(
            range(scene.game.players), key=lambda s: (s not in scene.state.winners, -standing[s])
        )
        table = [
            line(
                scene.chip(seat),
                " ",
                cell(scene.name(seat), 17),
                dim(cell(scene.kind(seat), 8)),
                f"{standing[seat]:4} {unit}",
            )
            for seat in ranked
        ]
        why = page.presenter.narrate(scene.steps[-1][-1:], False) if scene.steps else []
        rows = [
            Row("Rematch", lambda: page.link.call(m.Rematch()), key="n"),
            Row(
                "Review: turning points, and your choices",
                lambda: open_replay(page.whomp, review=True),
                key="r",
            ),
            Row("Replay", lambda: open_replay(page.whomp), key="R"),
            Row("Leave", self._leave, key="q"),
        ]
        text = [result(page.presenter), *why, [], *table]
        return Menu("Game over", lambda: [Row(r.label, r.choose, key=r.key) for r in rows], text)

    def waiting_panel(self, width: int) -> Panel:
        scene, status = self._scene, self._scene.status
        lines: list[Line] = [
            line(
                scene.chip(n),
                " ",
                dim("open") if seat.presence == "open" else f"{seat.name} ",
                dim(seat.bot),
            )
            for n, seat in enumerate(status.seats)
        ]
        where = (
            line("Others join with the code ", Span(status.code, "title"))
            if status.code
            else line("This table is listed in the lobby.")
        )
        keys = [("enter", "start, with bots in the open seats")] * status.may_begin
        keys.append(("c", "chat"))
        waiting = [] if status.may_begin else [[dim("The opener starts the game.")]]
        return Panel(
            f"{scene.game.name.title()}: waiting for players",
            [*lines, [], where, *waiting, *wrap(buttons(keys), width)],
        )
