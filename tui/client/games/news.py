"""What the news pane says of one position: warnings, and what happened since one's last turn."""

from functools import cached_property

from whomp.core.game import State
from whomp.tui.client.games.alerts import Alert
from whomp.tui.client.games.fitting import one_under_another, sharing_a_row, side_by_side
from whomp.tui.client.games.log import Log
from whomp.tui.client.games.picture import Arrow
from whomp.tui.client.games.presenter import Digest, Panel, Presenter
from whomp.tui.client.lines import (
    ANY_WIDTH,
    Line,
    Span,
    Wordings,
    bold,
    button,
    dim,
    first_fitting,
    joined,
    line,
    spoken_as,
    spread,
    width_of,
    wrap,
)
from whomp.tui.protocol.permissions import Right

_LOST, _CHANGED, _THREAT = Span("✗", "alarm"), bold("•"), Span("!", "tag")
_POINTED = Span("▼", "tag", speech=", pointed at,")
_GOAL = Span("▲", "tag", speech=", of the goal,")
_FLAGS = {
    "urgent": line(Span(" ! ", "alarm", speech="Warning:"), " "),
    "threat": line(dim("Threat: ")),
    "chance": line(Span(" + ", "chosen", speech=""), spoken_as(" ", "")),
}
_MOST_ALERTS, _DIGEST = 2, "Since your last turn"


class News:
    def __init__(self, presenter: Presenter[State]) -> None:
        self._presenter, self._scene = presenter, presenter.scene
        scene, state = self._scene, self._scene.state
        self._seat = scene.reader
        self.steps = scene.since_last_turn(self._seat)
        self._own_turn = state.turn == self._seat and bool(state.round) and not state.over
        self._own_trail = presenter.trail(scene.recent_turns(0))
        # Whether the digest shows. It needs no dismissing: it goes at the first attack or move.
        self.opens_turn = self._own_turn and bool(self.steps) and not self._own_trail

    @cached_property
    def _digest(self) -> Digest:
        presenter = self._presenter.for_scene(self._scene.with_stand_ins(self.steps))
        return presenter.digest(self._scene.events_of_turns(self.steps), self._seat)

    @cached_property
    def alerts(self) -> list[Alert]:
        turn = self._scene.state.turn
        return self._presenter.alerts(turn)[:_MOST_ALERTS] if self._own_turn else []

    def _items(self) -> list[Wordings]:
        losses = self._digest.losses
        if self.opens_turn and not losses:
            losses = [[line("You lost nothing.")]]
        return [*losses, *self._digest.major, *self._digest.minor]

    def in_full(self) -> Panel:
        """Return the briefing, or the worst threats and all the digest, with nothing left out."""
        items = *map(flagged, self.alerts), *self._items()
        return self.briefing(ANY_WIDTH) or Panel(_DIGEST, [wordings[0] for wordings in items])

    def tags(self) -> dict[int, Span]:
        """Return marks for the territories that were lost or changed, and for the worst threat."""
        pointed = {pointer.land: _POINTED} if (pointer := self._scene.pointer) else {}
        if scenario := self._scene.scenario:
            pointed = dict.fromkeys(scenario.lands, _GOAL) | pointed
        if self._own_turn and not self.opens_turn:
            return pointed
        tags = dict.fromkeys(self._digest.changed, _CHANGED)
        tags |= {alert.land: _THREAT for alert in self.alerts[:1] if alert.land is not None}
        return tags | dict.fromkeys(self._digest.lost, _LOST) | pointed

    def trail(self) -> list[Arrow]:
        if self.opens_turn:
            return self._presenter.trail(self._scene.events_of_turns(self.steps))
        return self._own_trail

    def _again(self, label: str) -> Line:
        return button("b", label) if self._scene.status.permissions.allows(Right.REPLAY) else []

    def briefing(self, width: int) -> Panel | None:
        """Return a panel of the house rules that a player must know, or None after set-up."""
        scene = self._scene
        told = [] if scene.state.round else self._presenter.table_briefing()
        rows = [row for sentence in told for row in wrap(line(sentence), width)]
        return Panel("At this table", rows) if rows else None

    def warning_rows(self, width: int) -> list[Line]:
        major = [flagged(alert) for alert in self.alerts if not alert.is_minor]
        return one_under_another(major, width, _MOST_ALERTS)

    def digest_panel(self, width: int, height: int) -> Panel:
        losses, *others = self._items()
        major = [flagged(alert) for alert in self.alerts if not alert.is_minor]
        minor = [flagged(alert) for alert in self.alerts if alert.is_minor]
        meanings = {_THREAT: "threat", _LOST: "lost", _CHANGED: "changed", _POINTED: "pointer"}
        meanings[_GOAL] = "goal"
        shown = self.tags().values()
        key = joined(" ", (line(m, dim(f" {meanings[m]}")) for m in meanings if m in shown))
        rows = one_under_another([*major, losses, *minor, *others], width, height - 1)
        footer = self._again("watch again")
        padding = [Line()] * (height - 1 - len(rows))
        return Panel(_DIGEST, [*rows, *padding, spread(footer, key, width)])

    def two_rows(self, width: int) -> list[Line]:
        """Return the news for a small terminal: the two things that matter most, neither cut."""
        alert = [first_fitting(flagged(alert), width) for alert in self.alerts[:1]]
        is_major = any(not each.is_minor for each in self.alerts)
        if not self.opens_turn:
            first = alert if self._own_turn else side_by_side(self._items(), width, 1)
            said = wrap(Log(self._presenter).last_sentence(), width)
            return first + said if len(said) == 1 else first if is_major or len(said) > 2 else said
        again = self._again("watch")
        items, room = self._items(), width - width_of(again) - 1
        if alert and self._digest.major:
            items = sharing_a_row(items[0], self._digest.major[0], room) or items
        rows = side_by_side(items, room, 2 - len(alert))
        rows[0] = spread(rows[0], again, width)
        return alert + rows if is_major else rows + alert


def flagged(alert: Alert) -> Wordings:
    return [_FLAGS[alert.tone] + wording for wording in alert.wordings]
