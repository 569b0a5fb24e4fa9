"""Propaganda on the map and in the panes."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from whomp.core.game import Action, Event
from whomp.core.propaganda import events as ev
from whomp.core.propaganda.rules import Propaganda
from whomp.core.propaganda.state import (
    NO_CALL,
    UNCLAIMED,
    UNPLACED,
    VALUES,
    Position,
    owner_of,
    value_of,
)
from whomp.tui.client.games.presenter import Advice, Flow, Presenter
from whomp.tui.client.games.propaganda import advice, wording
from whomp.tui.client.games.propaganda.flow import PropagandaFlow
from whomp.tui.client.games.propaganda.lesson import LESSON
from whomp.tui.client.lines import Line, Span, beside, bold, cell, dim, ink_role, joined, line, wrap
from whomp.tui.client.look.look import OPEN_LAND
from whomp.tui.client.map.painter import Arrow, Tile

_TOPICS = {"place": "Set-up", "push": "Pushing", "move": "Moving", "declare": "Declaring"}


class PropagandaPresenter(Presenter[Position]):
    blurb = "Gather four tokens to claim territories, and push your rivals' apart."
    standing_unit = "points"
    default_bots = ("mcts", "heuristic")
    rule_help = {
        "push": "one-each: push one token of each opponent. any: push whichever you like.",
        "target": "Points needed to declare. auto: 55, 35, 20, 15, 15 for 2 to 6 players.",
        "round-limit": "After this round the top score wins.",
    }
    key_help = (("8 4 3 2", "pick that token; enter on the same territory picks the next"),)
    rules_file = Path(__file__).with_name("rules.md")
    lesson = LESSON

    @property
    def _game(self) -> Propaganda:
        return cast(Propaganda, self.scene.game)

    def flow(self) -> Flow[Position]:
        return PropagandaFlow(self.scene)

    def _tokens(self, land: int) -> Line:
        tokens = self.scene.state.tokens_on(land)
        if not tokens:
            return []
        owner, values = owner_of(tokens[0]), "".join(str(value_of(token)) for token in tokens)
        return [self.scene.chip(owner, self.scene.letter(owner) + values)]

    def tile(self, land: int, tag: str) -> Tile:
        scene = self.scene
        claimer, tokens = scene.state.claims[land], self._tokens(land)
        free = claimer == UNCLAIMED
        worth = bold(str(scene.board.points[land])) if free else Span(f"✓{scene.letter(claimer)}")
        cost = [Span(tag, "tag")] if tag else []
        name, short, code = scene.land_names(land)
        contents = tokens + cost
        below = line(worth, " ", contents) if contents else [worth]
        beside_code = cost if cost and tokens else [worth]
        labels = [(line(text), below) for text in (name, short)]
        brief = [(line(top, beside_code), tokens or cost) for top in (f"{code} ", code, code[:2])]
        return Tile(OPEN_LAND if free else claimer, labels, brief)

    def trail(self) -> list[Arrow]:
        events = self.scene.recent_turns(min(self.scene.game.players - 1, 2))
        steps = [event for event in events if isinstance(event, ev.Stepped)]
        return [Arrow(step.origin, step.land, ink_role(step.owner)) for step in steps]

    def describe(self, land: int) -> Line:
        scene, state = self.scene, self.scene.state
        claimer, points = state.claims[land], scene.board.points[land]
        parts = [line(bold(scene.board.names[land]), f"  {points} points")]
        if claimer != UNCLAIMED:
            parts[0] += line(", claimed by ", scene.who(claimer))
        if tokens := state.tokens_on(land):
            values = " ".join(str(value_of(token)) for token in tokens)
            parts.append([scene.who(owner_of(tokens[0]), f"'s {values}")])
        return joined(dim(" · "), [*parts, scene.borders(land)])

    def _dice(self) -> Line:
        state = self.scene.state
        if state.phase not in ("push", "move"):
            return [dim("Set-up" if not state.round else f"Round {state.round}")]
        dice = joined(" ", ([Span(f" {die} ", "chosen")] for die in state.dice))
        what = "to push" if state.phase == "push" else "to move"
        return line(dim(f"Round {state.round} "), dice, " ", bold(str(state.budget)), f" {what}")

    def _call(self) -> Line:
        scene, state = self.scene, self.scene.state
        if state.declarer == NO_CALL or state.over:
            return []
        waiting = joined("", ([scene.chip(s)] for s in self._game.still_to_play(state)))
        called = Span(f" declared on {state.scores[state.declarer]}!", "warn")
        return line(scene.who(state.declarer), called, " Last turns ", waiting)

    def army(self, width: int, height: int) -> list[Line]:
        scene, state, target = self.scene, self.scene.state, self._game.options.target
        seats = state.order or range(self._game.players)

        def lead(seat: int, room: int) -> Line:
            turn = Span("▶" if seat == state.turn and not state.over else " ", "accent")
            name = Span(" " + cell(scene.name(seat), room), scene.who(seat).role) if room else ""
            return line(turn, scene.chip(seat), name, bold(f"{state.scores[seat]:3}"))

        if height <= 3:
            columns = (len(seats) + 1) // 2
            room = max(0, min(8, (width - 10) // columns - 8)) if columns < 3 else 0
            entries = [lead(seat, room) for seat in seats]
            scores = [joined(" ", entries[:columns]), joined(" ", entries[columns:])]
            scores[0].append(dim(f"  of {target}"))
            return [*scores, line(" ", self._call() or self._dice())]
        room = min(max(len(scene.name(seat)) for seat in seats), width - 39 if width < 56 else 16)
        rows = []
        for seat in seats:
            held = zip(VALUES, state.tokens_of(seat), strict=True)
            places = [
                line(dim(f" {v}"), "··· " if at == UNPLACED else cell(scene.board.codes[at], 4))
                for v, at in held
            ]
            kind = dim(" " + scene.kind(seat))
            rows.append(line(lead(seat, max(room, 4)), dim(f"/{target} "), *places, kind))
        footer = [line(" ", self._dice()), *wrap(line(" ", self._call()), width, 1)]
        if len(rows) + len(footer) > height:
            return [*rows, *beside(footer[:1], footer[1:2], 28)]
        return [*rows, [], *footer] if len(rows) + len(footer) < height else [*rows, *footer]

    def narrate(self, events: Sequence[Event], detail: bool) -> list[Line]:
        return wording.narrate(self.scene, events)

    def advise(self, state: Position, moves: Sequence[Action]) -> Advice:
        return advice.advise(self.scene, state, moves)

    def topic(self) -> str:
        state = self.scene.state
        return "Declaring" if state.declarer != NO_CALL else _TOPICS.get(state.phase, "Declaring")
