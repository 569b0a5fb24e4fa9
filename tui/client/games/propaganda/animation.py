"""Propaganda's events as frames. They are worked out on a copy of the position, for show only."""

from collections.abc import Iterator, Sequence

from whomp.core.game import Event
from whomp.core.propaganda import events as ev
from whomp.core.propaganda.state import SLOT, UNPLACED, Position, token_of
from whomp.tui.client.games.picture import Traveller
from whomp.tui.client.games.presenter import Banner, Frame, Snapshot, travel
from whomp.tui.client.games.propaganda.views import TokensView, token_badges
from whomp.tui.client.games.propaganda.wording import whomping, whomps_in
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import line

_CLAIM_SECONDS, _WHOMP_SECONDS, _CALL_SECONDS = 0.6, 0.9, 1.8


class Animation:
    def __init__(self, scene: Scene[Position]) -> None:
        self._scene, self._state, self._touched = scene, scene.state.copy(), set[int]()

    def frames(self, events: Sequence[Event]) -> Iterator[Frame]:
        scene, state = self._scene, self._state
        victims_of = {id(step): victims for step, victims in whomps_in(events)}
        for event in events:
            match event:
                case ev.Placed(side, value, land):
                    state.tokens[token_of(side, SLOT[value])] = land
                    self._touched.add(land)
                case ev.Stepped():
                    yield from self._step(event, victims_of.get(id(event), []))
                    stepped_to = event.land
                case ev.Rewarded(side, points, _):
                    yield self._scoring(side, points, stepped_to)
                case ev.Claimed(side, land, _):
                    state.claims = (*state.claims[:land], side, *state.claims[land + 1 :])
                    yield self._scoring(side, scene.board.points[land], land)
                case ev.Declared(side, score):
                    text = line(
                        scene.who(side), f" declares on {score}. One last turn for the rest."
                    )
                    land, banner = state.eights()[side], Banner("Propaganda!", side, text)
                    yield Frame(_CALL_SECONDS, (land,), self._snapshot(land), banner=banner)

    def _scoring(self, side: int, points: int, land: int) -> Frame:
        self._state.add_points(side, points)
        self._touched.add(land)
        rising = Traveller(land, land, 0, [self._scene.chip(side, f" +{points} points ")])
        return Frame(_CLAIM_SECONDS, (land,), self._snapshot(land), rising)

    def _snapshot(self, lit: int) -> Snapshot:
        view = TokensView(self._scene, self._state)
        tiles = {land: view.tile(land) for land in self._touched}
        return Snapshot(self._state.copy(), tiles | {lit: view.tile(lit)._replace(light="target")})

    def _carry(self, tokens: list[int], origin: int, land: int) -> Iterator[Frame]:
        self._touched |= {origin, land}
        self._put(tokens, UNPLACED)
        yield from travel(origin, land, token_badges(self._scene, tokens)[0], self._snapshot(land))

    def _put(self, tokens: list[int], land: int) -> None:
        for token in tokens:
            self._state.tokens[token] = land

    def _step(self, step: ev.Stepped, victims: list[ev.Whomped]) -> Iterator[Frame]:
        scene, mover = self._scene, [token_of(step.owner, SLOT[step.value])]
        yield from self._carry(mover, step.origin, step.land)
        whomped = [token_of(victim.owner, SLOT[victim.value]) for victim in victims]
        self._put(whomped, UNPLACED)
        self._put(mover, step.land)
        if victims:
            news = line(scene.who(step.side), " sends ", whomping(scene, victims, step.side))
            banner = Banner("Whomp!", step.side, news)
            yield Frame(_WHOMP_SECONDS, (step.land,), self._snapshot(step.land), banner=banner)
            for home in dict.fromkeys(victim.land for victim in victims):
                own = [t for t, victim in zip(whomped, victims, strict=True) if victim.land == home]
                yield from self._carry(own, step.land, home)
                self._put(own, home)
