"""A player's session at one table: the scene, their decision, and sending their moves."""

import contextlib
from collections.abc import Mapping
from functools import partial
from time import monotonic

from whomp.core.errors import WhompError
from whomp.core.game import CHANCE
from whomp.core.text import duration
from whomp.tui.client.games.log import chat_line
from whomp.tui.client.games.presenter import Handler, Marks, Panel, Play
from whomp.tui.client.lines import Adjust, Keys, Line, Span, Wordings, dim, joined, sentence
from whomp.tui.client.model.board import BoardSession, Change
from whomp.tui.client.model.client import Client
from whomp.tui.client.model.commands import Scope, resolve
from whomp.tui.client.model.decision import Decision, absences
from whomp.tui.protocol.errors import Refused, Stale
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.requests import Begin, SetPace, Submit
from whomp.tui.protocol.updates import DailyStatus, Update


def _badge(key: str, text: str) -> Span:
    return Span(f" {key} {text} ", "chosen", key, touch=text)


class TableSession(BoardSession):
    def __init__(self, client: Client, first: Update) -> None:
        super().__init__(client, first)
        self.decision = Decision(self.presenter, self.keys_for)
        self.focus, self._updated_at = self.scene.cursor, monotonic()
        self._has_shown_ending = self._others_played = False

    async def fetch_other_turns(self) -> "TableSession":
        if self.client.is_hosted:
            with contextlib.suppress(WhompError):
                await self.client.fetch_agenda()
        return self

    @property
    def other_turns(self) -> list[str]:
        """The ids of other games that wait for this player."""
        return [each for each in self.client.waiting_games if each != self.scene.status.id]

    @property
    def address(self) -> dict[str, str]:
        status = self.scene.status
        return {} if status.is_practice else {"table": status.join_key}

    @property
    def scopes(self) -> list[Scope]:
        status, daily = self.scene.status, self.scene.status.activity
        applies: dict[Scope, object] = {
            "board": True,
            "table": True,
            "waiting": not status.begun,
            "ending": self.scene.state.over and not status.is_practice,
            "daily result": isinstance(daily, DailyStatus) and daily.score,
            "link": status.url,
            "other turns": self.other_turns and not status.deciding,  # or n would mean no
        }
        return [place for place, does in applies.items() if does]

    @property
    def plays_by_itself(self) -> bool:
        """Whether the game will go on with nobody doing anything."""
        status, state = self.scene.status, self.scene.state
        if state.over or status.deciding or status.paused or not status.begun:
            return False
        seat = status.seats[state.actor]
        return state.actor == CHANCE or seat.mine or bool(seat.bot)

    # What the server sends

    def receive(self, update: Update) -> None:
        status = update.status  # calling a game off fills in its set-up, which nobody played
        pace = "instant" if status.crowded or status.called_off else status.pace
        happened = partial(self.scene.new_events, update)
        self.changes.append(Change(happened, partial(self._apply, update, monotonic()), pace))

    def _apply(self, update: Update, received_at: float) -> None:
        self.scene.apply_update(update)
        self.decision.follow_scene()
        state, status, self._updated_at = self.scene.state, update.status, received_at
        self.wants_bell |= status.deciding and self._others_played and self.client.settings.bell
        if not state.over and (status.deciding or not status.seats[state.actor].mine):
            self._others_played = not status.deciding
        if status.deciding:
            self.focus = self.scene.cursor
        for note in () if self.decision.hint else update.notes[-1:]:  # a hint was asked for
            self.message = chat_line(note) if note.speaker else [Span(note.text, "accent")]
        self.position_changed()
        if self.client.in_sight[0].page is self:
            self.client.refresh_soon(dialogs_only=True)

    async def on_top(self) -> None:
        if self.scene.state.over and not self._has_shown_ending:
            self._has_shown_ending = True
            await self.go_on()

    # What a face shows

    def marks(self) -> Marks:
        return self.decision.marks()

    def choices(self) -> list[int]:
        return self.decision.choices()

    def status(self) -> Wordings:
        return self.decision.status() or super().status()

    def panel(self, width: int) -> Panel | None:
        return self.decision.panel(width)

    def prompt(self) -> tuple[Line, Keys]:
        return self.decision.prompt()

    def seconds_left(self) -> float | None:
        left = self.scene.status.seconds_left
        return None if left is None else max(0, left - (monotonic() - self._updated_at))

    def badges(self) -> Line:
        status, badges = self.scene.status, []
        if status.save_fault:
            badges.append(Span(sentence(status.save_fault), "warn"))
        if unread := self.scene.unread_of_others:
            can_reply = unread[-1].for_team and self.permissions.allows(Right.TEAM_CHAT)
            key, kind = (",", "team chat") if can_reply else ("c", "chat")
            badges.append(_badge(key, f"{kind}: {len(unread)} new"))
        if status.paused:
            badges.append(Span(" Paused ", "chosen", "p"))
        elif askers := [seat.name for seat in status.seats if seat.wants_pause]:
            badges.append(_badge("p", f"pause, as {askers[0]} asks"))
        badges += map(dim, absences(self.scene)[:1])
        if status.watchers:
            badges.append(dim(f"{status.watchers} watching"))
        if (left := self.seconds_left()) is not None:
            clock = f"{left:.0f} s" if left < 120 else f"{duration(left)} left"
            badges.append(Span(clock, "accent"))
        return joined(" ", ([badge] for badge in badges))

    # Deciding. The decision has the first claim on a key, and the commands get the rest.

    async def press(self, key: str) -> bool:
        flow, handler = self.decision.flow, self.decision.handler_for(key)
        await self._act(handler)
        if handler:
            return True
        if key == "enter":
            await self.go_on()
        elif key in ("tab", "shift+tab") and flow and (choices := flow.choices()):
            cursor, step = self.scene.cursor, 1 if key == "tab" else -1
            at = choices.index(cursor) + step if cursor in choices else 0
            self.move_cursor(choices[at % len(choices)])
        return await super().press(key)

    async def go_on(self) -> None:
        """Do what comes next when there is nothing to decide."""
        if not self.scene.status.begun:
            await self.call(Begin())
        elif self.scene.state.over:
            await self.client.open(partial(resolve("playing.ending"), self))

    async def choose(self, land: int) -> None:
        self.move_cursor(land)
        await self._act(partial(flow.choose, land) if (flow := self.decision.flow) else None)

    async def propose(self, land: int) -> None:
        self.move_cursor(land)
        await self._act(partial(self.decision.propose, land))

    @property
    def proposed(self) -> int | None:
        return self.decision.proposed

    def adjust(self, change: Adjust) -> None:
        if self.decision.flow:
            self.decision.flow.adjust(change)

    async def _act(self, handler: Handler | None) -> None:
        """Dismiss any message or hint, run `handler`, and submit the moves that it returns."""
        self.message, cursor = [], self.scene.cursor
        self.decision.stop_telling()
        if handler and (play := handler()):
            await self._submit(play)
        elif self.scene.cursor != cursor:
            self.focus = self.scene.cursor

    async def drop_pauses(self) -> None:
        """Let the bots move at once, unless others are watching them too."""
        if not self.scene.status.shared and self.permissions.allows(Right.SET_PACE):
            await self.call(SetPace("instant"))

    def require_decision(self) -> None:
        if not self.scene.status.deciding:
            raise Refused("it is not your turn")

    async def play(self, text: str) -> None:
        """Make the move that was typed."""
        self.require_decision()
        moves = self.presenter.read_move(text)
        self.scene.game.check(self.scene.state, moves[0])
        await self._submit(Play(moves))

    async def _submit(self, play: Play) -> None:
        scene, texts = self.scene, tuple(map(self.scene.game.format, play.moves))
        with contextlib.suppress(Stale):  # the clock ran out, and an update is on its way
            await self.call(Submit(scene.revision, scene.state.actor, texts, dict(play.orders)))
            await self.remember_orders(play.orders)

    async def remember_orders(self, orders: Mapping[str, str]) -> None:
        kept = self.client.settings.orders | self.presenter.orders_to_remember(orders)
        await self.client.remember(orders=kept)
