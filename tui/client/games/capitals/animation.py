"""Capitals' events as frames. They are worked out on a copy of the position, for show only."""

from collections.abc import Iterator, Sequence

from whomp.core.capitals import events as ev
from whomp.core.capitals.force import NONE, Force, minus, plus
from whomp.core.capitals.state import Position
from whomp.core.game import Event
from whomp.tui.client.games.capitals import rules_of
from whomp.tui.client.games.capitals.battles import battles_in
from whomp.tui.client.games.capitals.dice import battle_panel
from whomp.tui.client.games.capitals.views import ForcesView
from whomp.tui.client.games.picture import Traveller
from whomp.tui.client.games.presenter import Banner, Frame, Panel, Snapshot, travel
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Span, bold, line

_ROLL = (0.0, 0.14), (0.5, 0.08), (1.0, 0.14)  # how far the forces have drained, and for how long
_ARRIVAL_SECONDS, _BANNER_SECONDS = 0.3, 1.3


class Animation:
    def __init__(self, scene: Scene[Position], width: int) -> None:
        self._scene, self._width, self._events = scene, width, scene.recent_turns(0)
        self._state = state = scene.state.copy()
        battle, self._touched = state.battle, set[int]()
        self._origin, self._target = (battle.origin, battle.target) if battle else (0, 0)
        self._attackers = battle.attackers if battle else NONE
        self._dice: Panel | None = None
        state.units, state.battle = list(map(state.garrison, range(len(state.units)))), None

    def frames(self, events: Sequence[Event]) -> Iterator[Frame]:
        for event in events:
            self._events.append(event)
            yield from self._frames_of(event)

    def _snapshot(self, *lit: int) -> Snapshot:
        view = ForcesView(self._scene, self._state)
        tiles = {land: view.tile(land) for land in self._touched}
        tiles |= {land: view.tile(land)._replace(light="target") for land in lit}
        return Snapshot(self._state.copy(), tiles)

    def _add(self, land: int, force: Force) -> None:
        self._state.units[land] = plus(self._state.units[land], force)
        self._touched.add(land)

    def _remove(self, land: int, force: Force) -> None:
        self._add(land, minus(NONE, force))

    def _badge(self, side: int, force: Force, sign: str = "") -> Span:
        return self._scene.chip(side, f" {self._scene.mark(side)}{sign}{sum(force)} ")

    def _frames_of(self, event: Event) -> Iterator[Frame]:
        match event:
            case ev.Bought(side, land, force) | ev.Placed(side, land, force):
                self._add(land, force)
                if not self._scene.status.seats[side].mine:
                    arrival = Traveller(land, land, 0, [self._badge(side, force, "+")])
                    yield Frame(_ARRIVAL_SECONDS, (land,), self._snapshot(land), arrival)
            case ev.Moved(side, origin, land, force):
                self._state.phase = "move"
                self._remove(origin, force)
                yield from travel(origin, land, self._badge(side, force), self._snapshot(land))
                self._add(land, force)
            case ev.Attacked(side, origin, land, force):
                self._origin, self._target, self._attackers = origin, land, force
                self._state.phase = "attack"
                yield from travel(
                    origin, land, self._badge(side, force), self._snapshot(origin, land)
                )
            case ev.Pressed(_, force):
                self._attackers = plus(self._attackers, force)
            case ev.Rolled():
                yield from self._roll()
            case ev.Lost(side, force) if side == self._state.owners[self._origin]:
                self._attackers = minus(self._attackers, force)
                self._remove(self._origin, force)
            case ev.Lost(_, force):
                self._remove(self._target, force)
            case ev.Decided("taken"):
                yield from self._conquest()
            case ev.Eliminated(side, victim):
                who = self._scene.who
                news = [who(side), Span(" wipes out "), who(victim)]
                yield self._moment("Eliminated", side, news)

    def _roll(self) -> Iterator[Frame]:
        about = self._origin, self._target
        for battle in battles_in(self._events)[-1:]:  # empty if the game began in mid-battle
            for drained, seconds in _ROLL if battle.rolls else ():
                self._dice = battle_panel(self._scene, battle, self._width, drained)
                yield Frame(seconds, about, self._snapshot(*about), dice=self._dice)

    def _conquest(self) -> Iterator[Frame]:
        scene, state, land = self._scene, self._state, self._target
        side, loser = state.owners[self._origin], state.owners[land]
        state.owners[land] = side
        self._remove(self._origin, self._attackers)
        self._add(land, self._attackers)
        if land in state.capitals:
            held = (
                f": {rules_of(scene).capitals_held(state, side)} of {len(state.capitals)} capitals"
            )
            taken = line(" takes ", bold(scene.land_name(land)), " from ", scene.who(loser), held)
            yield self._moment("Capital!", side, line(scene.who(side), taken))

    def _moment(self, word: str, side: int, text: list[Span]) -> Frame:
        land, banner = self._target, Banner(word, side, text)
        return Frame(_BANNER_SECONDS, (land,), self._snapshot(land), dice=self._dice, banner=banner)
