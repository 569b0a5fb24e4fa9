"""Playing a game: keys become moves, and the server's updates become the picture."""

import contextlib
from collections.abc import Mapping, Sequence
from functools import partial
from time import monotonic
from typing import ClassVar

from textual import events
from textual.binding import Binding
from textual.timer import Timer

from whomp.core.game import Action
from whomp.core.review import Suggestion
from whomp.core.text import duration
from whomp.saves.envelope import SaveError
from whomp.saves.match import MAX_SAVE_NAME
from whomp.saves.settings import PACES
from whomp.tui.client.base_screen import COPIED
from whomp.tui.client.dialogs.base import ChoiceDialog, ConfirmDialog
from whomp.tui.client.dialogs.chat import ChatDialog
from whomp.tui.client.dialogs.game_over import GameOverDialog
from whomp.tui.client.dialogs.prompt import PromptDialog
from whomp.tui.client.dialogs.table_options import TableOptionsDialog
from whomp.tui.client.games.decision import Decision
from whomp.tui.client.games.log import chat_line
from whomp.tui.client.games.presenter import Handler, Marks
from whomp.tui.client.lines import Keys, Line, Span, dim, joined, sentence
from whomp.tui.client.screens.load import LoadScreen
from whomp.tui.client.screens.panes import VIEW_COMMANDS
from whomp.tui.client.screens.replay import ReplayScreen
from whomp.tui.client.screens.shared_table import (
    COPY_LINK,
    NEXT_TURN,
    TABLE_COMMANDS,
    SharedTableScreen,
)
from whomp.tui.client.screens.watch_again import WatchAgainScreen
from whomp.tui.client.session import Session
from whomp.tui.client.widgets.choices import Choice
from whomp.tui.client.widgets.map_pane import MapPane
from whomp.tui.client.widgets.text import Lines
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.errors import Refused, Stale, Unconfirmed
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.updates import Update

# Each command with the right that it needs. The menu and the help list only those allowed.
_COMMANDS = {
    Binding("u", "undo", "Undo"): Right.UNDO,
    Binding("h", "hint", "Hint, which makes a game unrated"): Right.HINT,
    Binding("b", "watch_again", "Go back over the turns since your last"): Right.REPLAY,
    Binding(":", "type_move", "Type a move"): None,
    NEXT_TURN: None,
    **TABLE_COMMANDS,
    Binding("s", "save", "Quick-save"): Right.SAVE,
    Binding("S", "save_as", "Save under a name"): Right.SAVE,
    Binding("l", "load", "Load"): Right.LOAD,
    Binding("o", "options", "Players, pace and standing orders"): Right.SET_ORDERS,
    Binding("p", "pause", "Pause, or go on; with others, by agreement"): Right.PAUSE,
    Binding("+", "pace(-1)", "A faster pace"): Right.SET_PACE,
    Binding("-", "pace(1)", "A slower pace"): Right.SET_PACE,
    **dict.fromkeys(VIEW_COMMANDS),
    Binding("R", "replay", "Replay so far"): Right.REPLAY,
    Binding("q", "leave", "Leave; a game saves itself"): None,
}
_KEYS: Keys = (
    ("arrows, mouse", "move among the territories"),
    ("tab", "go to the next thing to choose; shift+tab goes back"),
    ("enter, click", "choose"),
    ("esc", "step back; so do backspace and a right click"),
    ("e", "end the phase or the turn"),
)


class BoardScreen(SharedTableScreen):
    BINDINGS = [
        *_COMMANDS,
        *((key, f"steer('{key}')") for key in ("left", "right", "up", "down")),
        ("tab", "next_choice(1)"),
        ("shift+tab", "next_choice(-1)"),
        ("pageup", "scroll_log(-3)"),
        ("pagedown", "scroll_log(3)"),
        ("=", "pace(-1)"),
        ("enter", "go_on"),
        ("m", "menu"),
        ("?", "help"),
    ]
    more_commands: ClassVar[Sequence[Binding]] = ()  # a subclass's own, for the menu and the help

    def __init__(self, session: Session, first: Update) -> None:
        super().__init__(session, first)
        session.notices += [note.text for note in first.notes if note.important]
        self.decision = Decision(self.presenter)
        self._change_players, session.change_players = session.change_players, False
        self._updated_at = monotonic()
        self._countdown: Timer | None = None
        self._result_shown = self._others_played = False
        self.set_class(first.status.is_practice, "-lesson")

    async def on_mount(self) -> None:
        self._count_down()
        self.run_worker(self.fetch_again())
        if self._change_players:
            self.app.call_next(self.run_action, "options")

    def on_screen_resume(self) -> None:
        if self.scene.state.over or self.scene.status.retry:
            self.app.call_next(self.show_result)

    async def show_result(self) -> None:
        if self.scene.state.over and not self._result_shown and self.is_active:
            self._result_shown = True
            await self.run_action("go_on")

    async def catch_up(self) -> bool:
        was_behind = self.animator.frame is not None
        await super().catch_up()
        await self.show_result()
        return was_behind and self.panel.display

    def receive(self, update: Update) -> None:
        happened = partial(self.scene.new_events, update)
        status = update.status  # calling a game off fills in its set-up, which nobody played
        pace = "instant" if status.crowded or status.called_off else status.pace
        self.play_out(happened, partial(self._apply, update, monotonic()), pace)

    def _apply(self, update: Update, received_at: float) -> None:
        self.scene.apply_update(update)
        self.decision.follow_scene()
        state, status, self._updated_at = self.scene.state, update.status, received_at
        if status.deciding and self._others_played and self.session.settings.bell:
            self.app.bell()
        if not state.over and (status.deciding or not status.seats[state.actor].mine):
            self._others_played = not status.deciding
        if status.deciding:
            self.focus_land = self.scene.cursor
        for note in update.notes[-1:]:
            self.message = chat_line(note) if note.speaker else [Span(note.text, "accent")]
        if isinstance(self.app.screen, ChatDialog):
            self.app.screen.show_said()
            self.scene.unread = 0
        if isinstance(self.app.screen, GameOverDialog):
            self.app.screen.follow_scene()
        self._count_down()
        self.position_changed()
        self.on_screen_resume()

    def _seconds_left(self) -> float | None:
        left = self.scene.status.seconds_left
        return None if left is None else max(0, left - (monotonic() - self._updated_at))

    def _count_down(self) -> None:
        """Keep redrawing the time left: every second near the end, and otherwise every 30."""

        def tick() -> None:
            self.redraw()
            self._count_down()

        if self._countdown:
            self._countdown.stop()
        if left := self._seconds_left():
            self._countdown = self.set_timer(1 if left < 150 else 30, tick)

    def redraw(self) -> None:
        decision, status = self.decision, self.scene.status
        said = decision.status() or (self.latest_roll() if decision.show_roll else [])
        self.draw_panes(self.marks(), said, self._badges(), decision.panel(self.panel.WIDTH))
        lead, keys = self.prompt()
        if self.animator.frame and status.deciding:  # that decision has been made
            lead, keys = [dim("Any key skips this")], []
        barred = {binding.key for binding in _COMMANDS.keys() - self._commands()}
        keys = [(key, does) for key, does in keys if key not in barred]
        self.prompt_bar.prompt = lead, keys, [("m", "menu"), ("?", "help")]
        self.lesson_pane.show(instruction := self.instruction())
        self.set_class(bool(instruction), "-lesson")

    def marks(self) -> Marks:
        return self.decision.marks()

    def prompt(self) -> tuple[Line, Keys]:
        return self.decision.prompt()

    def instruction(self) -> list[Line]:
        """Return the text that replaces the news at a practice table, or [] at any other."""
        return []

    def game_over_dialog(self) -> ChoiceDialog[str]:
        return GameOverDialog(self.presenter, self.session.look.unicode)

    def _badges(self) -> Line:
        status, badges = self.scene.status, []
        if status.save_fault:
            badges.append(Span(sentence(status.save_fault), "warn"))
        if self.scene.unread:
            badges.append(Span(f" c chat: {self.scene.unread} new ", "chosen", "c"))
        if status.paused:
            badges.append(Span(" Paused ", "chosen", "p"))
        elif askers := [seat.name for seat in status.seats if seat.wants_pause]:
            badges.append(Span(f" p pause, as {askers[0]} asks ", "chosen", "p"))
        if status.watchers:
            badges.append(dim(f"{status.watchers} watching"))
        if (left := self._seconds_left()) is not None:
            badges.append(
                Span(f"{left:.0f} s" if left < 120 else f"{duration(left)} left", "accent")
            )
        return joined(" ", ([badge] for badge in badges))

    # Deciding. The decision has the first claim on a key; the bindings get the rest.

    async def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.key != "space" else event.key
        if handler := self.decision.handler_for(key or ""):
            event.stop()
        if handler or self.message or self.decision.is_telling:
            await self._act(handler or (lambda: None))

    async def _act(self, handler: Handler) -> None:
        """Dismiss any message or hint, run `handler`, and submit the moves that it returns."""
        self.message, cursor = [], self.scene.cursor
        self.decision.stop_telling()
        with self.refusals_shown():
            if play := handler():
                await self._submit(play.moves, play.orders or {})
                return  # the server's update redraws
        if self.scene.cursor != cursor:
            self.focus_land = self.scene.cursor
        self.redraw()

    async def on_map_pane_pointed(self, event: MapPane.Pointed) -> None:
        flow = self.decision.flow
        if event.clicked:
            self.move_cursor(event.land)
            await self._act(flow.click if flow else lambda: None)
        elif not self.animator.frame and not (flow and self.panel.display):
            self.decision.show_roll = False
            self.move_cursor(event.land, by_mouse=True)

    def on_lines_adjusted(self, event: Lines.Adjusted) -> None:
        if self.decision.flow:
            self.decision.flow.adjust(event.change)
            self.redraw()

    async def _submit(self, moves: Sequence[Action], orders: Mapping[str, str]) -> None:
        scene, texts = self.scene, tuple(map(self.scene.game.format, moves))
        with contextlib.suppress(Stale):  # the clock ran out, and an update is on its way
            await self.link.call(ask.Submit(scene.revision, scene.state.actor, texts, dict(orders)))
            await self.session.remember_orders(self.presenter.orders_to_remember(orders))

    def action_steer(self, direction: str) -> None:
        self.move_cursor(self.map_pane.next_land(self.scene.cursor, direction))

    def action_next_choice(self, step: int) -> None:
        if choices := self.decision.flow.choices() if self.decision.flow else []:
            at = choices.index(self.scene.cursor) + step if self.scene.cursor in choices else 0
            self.move_cursor(choices[at % len(choices)])

    async def action_scroll_log(self, rows: int) -> None:
        if self.log_pane.size.height:
            self.log_pane.scroll_relative(y=rows)
        elif rows < 0:
            await self.action_full_log()

    # Commands

    def _require(self, right: Right | None, own_decision: bool = False) -> None:
        if right:
            self.scene.status.permissions.require(right)
        if own_decision and not self.decision.flow:
            raise Refused("that is for your own decisions")

    def _commands(self) -> list[Binding]:
        allows = self.scene.status.permissions.allows
        usable = [binding for binding, right in _COMMANDS.items() if right is None or allows(right)]
        may_go_on = self.scene.other_turns and not self.scene.status.deciding
        usual = [binding for binding in usable if binding is not NEXT_TURN or may_go_on]
        return [*self.more_commands, *usual, *([COPY_LINK] if self.scene.status.url else [])]

    async def action_menu(self) -> None:
        choices = [Choice(c.description, c.action, c.key) for c in self._commands()]
        await self.open_dialog(ChoiceDialog("Menu", choices), self.run_action)

    async def action_help(self) -> None:
        await self.show_help([*_KEYS, *self.presenter.key_help], self._commands(), keys_first=False)

    async def action_go_on(self) -> None:
        if not self.scene.status.begun:
            await self.link.call(ask.Begin())
        elif self.scene.state.over:
            await self.open_dialog(self.game_over_dialog(), self.run_action)

    async def action_undo(self) -> None:
        self._require(Right.UNDO, own_decision=True)
        await self.link.call(ask.Undo(self.scene.revision, self.scene.state.actor))

    def action_hint(self) -> None:
        self._require(Right.HINT, own_decision=True)
        self.message = [dim("Looking for a good move…")]
        self.redraw()
        self.run_worker(self._fetch_hint(self.scene.revision))

    async def _fetch_hint(self, revision: int) -> None:
        scene, hint = self.scene, Suggestion()
        with self.refusals_shown():
            with contextlib.suppress(Stale):
                hint = await self.link.call(ask.Hint(revision))
            self.message = []
            if (moves := hint.moves) and revision == scene.revision:
                actions = [scene.game.parse(move, scene.state) for move in moves]
                self.decision.hint = moves[0], self.presenter.advise(scene.state, actions)
                if hint.remark:
                    self.app.notify(hint.remark, markup=False)
            hinted = self.decision.marks().targets if self.decision.hint else ()
            self.move_cursor(next(iter(hinted), scene.cursor))

    async def action_type_move(self) -> None:
        self._require(None, own_decision=True)
        game, scene = self.scene.game, self.scene
        moves = list(dict.fromkeys(map(game.format, game.moves(scene.state))))

        def fits(move: str, typed: str) -> bool:
            words = (*move.casefold().split(), move[1:])  # a token may go without its letter
            return all(any(w.startswith(s) for w in words) for s in typed.casefold().split())

        dialog = PromptDialog(
            "Type a move",
            lambda text: self._submit(self.presenter.read_move(text), {}),
            suggest=lambda text: [move for move in moves if fits(move, text)],
        )
        await self.app.push_screen(dialog)

    async def action_save(self, name: str = "", confirmed: bool = False) -> None:
        saved_as = await self.link.call(ask.Save(name, confirmed))
        self.message = [Span(f"Saved as {saved_as}", "good")]
        self.redraw()

    async def action_save_as(self) -> None:
        self._require(Right.SAVE)
        warned_of = None

        async def save(name: str) -> None:
            nonlocal warned_of
            try:
                await self.action_save(name, confirmed=name == warned_of)
            except Unconfirmed as cost:
                warned_of = name
                raise Refused(f"{cost} Enter again does it") from None

        await self.app.push_screen(PromptDialog("Name this save", save, limit=MAX_SAVE_NAME))

    async def action_load(self) -> None:
        self._require(Right.LOAD)
        await self.app.push_screen(LoadScreen(self.session, self.scene.status.id))

    async def action_options(self) -> None:
        self._require(Right.SET_ORDERS)
        await self.app.push_screen(TableOptionsDialog(self.session, self.presenter))

    async def action_pause(self) -> None:
        await self.link.call(ask.Pause(not self.scene.has_asked_for_pause))

    async def action_pace(self, step: int) -> None:
        pace = PACES[max(0, min(PACES.index(self.scene.status.pace) + step, len(PACES) - 1))]
        await self.session.set_pace(pace)
        self.say(f"pace: {pace}", "accent")

    async def action_replay(self, review: bool = False) -> None:
        game = await self.link.call(ask.OpenReplay())
        await self.app.push_screen(ReplayScreen(self.session, game, review))

    async def action_watch_again(self) -> None:
        if not (steps := self.illustrator.news.steps):
            raise Refused("nobody has played since your last turn")
        game = await self.link.call(ask.OpenReplay())
        await self.app.push_screen(WatchAgainScreen(self.session, game, steps, self.scene.status))

    def action_copy_result(self) -> None:
        if daily := self.scene.status.daily:
            self.app.copy_to_clipboard(daily.to_share)
            self.say(COPIED, "accent")

    async def action_rematch(self) -> None:
        await self.link.call(ask.Rematch())

    async def action_play_on(self) -> None:
        await self.link.call(ask.OpenReplay())
        await self.link.call(ask.PlayOn(len(self.scene.steps) - 1))

    async def action_leave(self, unsaved: bool = False) -> None:
        try:
            await self.link.call(ask.Leave(unsaved))
        except SaveError as error:
            text = f"Whomp {error}. If you leave now, the moves since the last save are lost."
            await self.open_dialog(
                ConfirmDialog("Not saved", text, "Leave anyway"), self.action_leave
            )
        else:
            await self.app.action_back()
