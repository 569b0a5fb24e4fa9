"""Playing a game: keys become moves, and the host's updates become the picture."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from whomp.core.errors import WhompError
from whomp.core.game import Action
from whomp.tui.games.presenter import Advice, Flow, Marks, Panel, Play
from whomp.tui.host import messages as m
from whomp.tui.host.link import Link
from whomp.tui.host.room import Stale
from whomp.tui.lines import Keys, Line, Span, bold, buttons, dim, joined, key_bar, line, wrap
from whomp.tui.screens.commands import Commands
from whomp.tui.screens.panes import PanesPage
from whomp.tui.widgets.dialogs import Dialog
from whomp.tui.widgets.form import cycled

_RECAP_ROWS = 10
_KEYS: Keys = (
    ("arrows, mouse", "move among the territories"),
    ("tab", "go to the next thing that can be chosen; shift+tab goes back"),
    ("enter, click", "choose"),
    ("esc", "step back out of a choice; so do backspace and a right click"),
    ("e", "end the phase or the turn"),
)


class BoardPage(PanesPage):
    def __init__(self, link: Link, first: m.Update) -> None:
        super().__init__(first)
        self.link = link
        self.commands = Commands(self)
        self.flow: Flow[Any] | None = None
        self._hint: tuple[str, Advice] | None = None
        self._decision: object = None  # what the flow was made for
        self._last_person: int | None = None  # who last had the keyboard
        self._uncovered: tuple[int, int] | None = None  # the turn whose hand may be shown
        self._fresh = True  # whether the cursor has stayed put since the last move
        self._deadline: float | None = None
        self._recap = self.story.missed() if any(s.mine for s in first.status.seats) else []
        self._ended = self._others_played = False
        self._look_again()

    def on_mount(self) -> None:
        if self.whomp.notice:
            self.say(self.whomp.notice)
            self.whomp.notice = ""
        self._ticker = self.set_interval(1, self.refresh_page, pause=self._deadline is None)

    def take(self, update: m.Update) -> None:
        self.scene.take(update)
        self.position_changed()
        self._look_again()
        state, status = self.scene.state, self.scene.status
        if status.deciding and self._others_played and self.whomp.settings.bell:
            self.app.bell()
        if not state.over and (status.deciding or not status.seats[state.actor].mine):
            self._others_played = not status.deciding
        if self.is_mounted:
            self._ticker.pause() if self._deadline is None else self._ticker.resume()
            self.refresh_page()

    def _look_again(self) -> None:
        scene, status, state = self.scene, self.scene.status, self.scene.state
        left = status.seconds_left
        self._deadline = None if left is None else time.monotonic() + left
        if status.deciding and state.actor != self._last_person:
            self._last_person, self._uncovered = state.actor, None
        shared = sum(seat.mine for seat in status.seats) > 1
        scene.veiled = shared and self._uncovered != (state.round, state.turn)
        decision = (scene.revision, status.deciding)
        if decision != self._decision:
            self._decision, self._hint, self._fresh = decision, None, True
            resuming = self.flow is not None or self.presenter.aftermath()
            self.flow = self.presenter.flow() if status.deciding else None
            choices = self.flow.choices() if self.flow else []
            if choices and not (resuming and scene.cursor in choices):
                scene.cursor, self._follow = choices[0], True
        if state.over and not self._ended:
            self.ask(self.ending())
        self._ended = state.over

    def ending(self) -> Dialog:
        return self.commands.end_menu()

    @property
    def _curtained(self) -> bool:
        """Whether the next person must first take the keyboard, so that nobody sees their hand."""
        return bool(self.flow) and self.scene.veiled and self.presenter.has_secrets()

    # Drawing

    def marks(self) -> Marks:
        if self._hint:
            return self._hint[1].marks
        return self.flow.marks() if self.flow and not self._curtained else Marks()

    def panel(self, width: int) -> Panel | None:
        scene = self.scene
        if not scene.status.begun:
            return self.commands.waiting_panel(width)
        if self._recap:
            rows = [row for said in self._recap for row in wrap(said, width, 4)]
            more = [("v", "the whole log")] * (len(rows) > _RECAP_ROWS)
            keys = buttons([("escape", "close"), *more, ("o", "change players")])
            return Panel("Since your last turn", [*rows[-_RECAP_ROWS:], keys])
        if self._curtained:
            text = line("Pass the keyboard to ", scene.who(scene.state.actor), ".")
            return Panel("Next player", [text, buttons([("enter", "show my cards and play")])])
        return self.flow.panel(width) if self.flow else self.presenter.spectacle(width)

    def status(self) -> Line:
        if self._hint and not self.message:
            advice = self._hint[1]
            return line(
                Span(advice.words[0].upper() + advice.words[1:], "title"), f": {advice.reason}"
            )
        preview = self.flow.preview() if self.flow else []
        dice = self.presenter.aftermath() if self._fresh else []
        return self.message or preview or dice or super().status()

    def badges(self) -> Line:
        status, parts = self.scene.status, []
        if status.save_fault:
            parts.append([Span(f"Not saved: {status.save_fault.partition(': ')[2]}", "warn")])
        if status.paused:
            parts.append([Span(" Paused ", "chosen", "p")])
        if self._deadline is not None:
            parts.append([Span(f"{max(0, self._deadline - time.monotonic()):.0f} s", "accent")])
        return line(joined(" ", parts), " ") if parts else []

    def bar(self, width: int) -> Line:
        scene, state, status = self.scene, self.scene.state, self.scene.status
        keys: Keys
        if not status.begun:
            lead, keys = line("Waiting to start"), [("c", "chat"), ("q", "leave")]
        elif state.over:
            lead, keys = line("The game is over"), [("enter", "what next"), ("q", "leave")]
        elif self._hint:
            lead, keys = line(bold("Hint")), [("enter", "play it"), ("escape", "dismiss")]
        elif self.flow:
            wanted, keys = (
                ("your turn", [("enter", "begin")]) if self._curtained else self.flow.prompt()
            )
            lead = line(scene.who(state.actor), bold(f": {wanted}"))
            keys = [*keys, *[("h", "hint")] * (status.hints and not self._curtained)]
            keys = [(key, does) for key, does in keys if key != "u" or self.commands.has(key)]
        else:
            seat = status.seats[state.actor]
            doing = (
                " is thinking…"
                if status.thinking
                else " is playing"
                if seat.bot or seat.mine
                else " is to decide"
            )
            lead = line(
                scene.who(state.actor),
                dim(f" ({scene.kind(state.actor)})" * bool(scene.kind(state.actor))),
                doing,
            )
            pacing = [
                ("p", "go on" if status.paused else "pause"),
                ("+", "faster"),
                ("-", "slower"),
            ]
            keys = [("c", "chat"), ("q", "leave")] if self.commands.with_strangers else pacing
        return key_bar(line(" ", lead), keys, [("m", "menu"), ("?", "help ")], width)

    def help_keys(self) -> Keys:
        commands = [(row.key, row.label[0].lower() + row.label[1:]) for row in self.commands.rows()]
        return [*_KEYS, *self.presenter.key_help, *commands, ("+ -", "a faster or slower pace")]

    # Keys

    async def press(self, key: str) -> None:
        hovering = key.startswith("hover:")
        if hovering and (self._recap or (self.flow and self.flow.panel(70))):
            return
        hint, recap = self._hint, self._recap
        if not hovering:
            self._hint, self._recap = None, []
        self._fresh = False
        if key in ("escape", "backspace") and (hint or recap):
            return
        if key == "enter" and hint:
            await self.submit([hint[0]])
        elif self._curtained and key in ("enter", "space"):
            self._uncovered, self.scene.veiled = (
                (self.scene.state.round, self.scene.state.turn),
                False,
            )
        elif self._curtained and key in ("h", ":"):
            return
        elif not await self._play(key) and not await self.commands.press(key):
            await super().press(key)

    async def _play(self, key: str) -> bool:
        flow = self.flow
        if flow is None or self._curtained:
            return False
        if key.startswith("land:") and self.steer(key):
            key = "click"
        outcome = flow.press(key) or (key == "backspace" and flow.press("escape"))
        if isinstance(outcome, Play):
            await self.submit(outcome.moves, outcome.orders)
        elif isinstance(outcome, str):
            self.say(outcome)
        elif not outcome and key in ("tab", "shift+tab") and flow.choices():
            self.scene.cursor = cycled(flow.choices(), self.scene.cursor, 1 if key == "tab" else -1)
        self._follow |= bool(outcome) or key.endswith("tab")
        return bool(outcome)

    async def submit(
        self, moves: Sequence[Action | str], orders: Mapping[str, str] | None = None
    ) -> None:
        scene = self.scene
        texts = tuple(move if isinstance(move, str) else scene.game.format(move) for move in moves)
        try:
            await self.link.call(
                m.Submit(scene.revision, scene.state.actor, texts, dict(orders or {}))
            )
        except Stale:
            return  # a double key press, or the clock ran out
        await self.remember_orders(orders or {})

    async def remember_orders(self, orders: Mapping[str, str]) -> None:
        """Keep a lone player's standing orders for their next games."""
        settings, lasting = self.whomp.settings, self.presenter.rule_help
        kept = settings.orders | {key: value for key, value in orders.items() if key in lasting}
        if kept != settings.orders and sum(seat.mine for seat in self.scene.status.seats) == 1:
            await self.whomp.remember(replace(settings, orders=kept))

    def ask_for_hint(self) -> None:
        if self.flow is None:
            raise Stale("hints are for your own decisions")
        self.message = [dim("Looking for a good move…")]
        self._hinting = asyncio.create_task(self._fetch_hint(self.scene.revision))

    async def _fetch_hint(self, revision: int) -> None:
        scene = self.scene
        try:
            moves = await self.link.call(m.Hint(revision))
            self.message = []
            if moves and revision == scene.revision:
                actions = [scene.game.parse(move, scene.state) for move in moves]
                self._hint = moves[0], self.presenter.advise(scene.state, actions)
                scene.cursor = next(iter(self._hint[1].marks.targets), scene.cursor)
                self._follow = True
        except Stale:
            self.message = []
        except WhompError as error:
            self.say(str(error))
        self.refresh_page()
