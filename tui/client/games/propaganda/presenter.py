"""Propaganda on the map and in the panes."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from pathlib import Path

from whomp.core.game import Action, Event
from whomp.core.propaganda import events as ev
from whomp.core.propaganda.actions import MoveToken
from whomp.core.propaganda.options import Options
from whomp.core.propaganda.rules import Propaganda
from whomp.core.propaganda.state import NO_CALL, UNCLAIMED, UNPLACED, Position
from whomp.core.text import counted
from whomp.tui.client.games.alerts import Alert
from whomp.tui.client.games.picture import Arrow
from whomp.tui.client.games.presenter import (
    Advice,
    Course,
    Digest,
    Flow,
    Frame,
    ListedMove,
    Presenter,
)
from whomp.tui.client.games.propaganda import advice, history, rules_of, wording
from whomp.tui.client.games.propaganda.alerts import alerts
from whomp.tui.client.games.propaganda.animation import Animation
from whomp.tui.client.games.propaganda.army import army_row, army_table, standings
from whomp.tui.client.games.propaganda.digest import digest
from whomp.tui.client.games.propaganda.flow import PropagandaFlow
from whomp.tui.client.games.propaganda.lesson import LESSON
from whomp.tui.client.games.propaganda.views import Continents, DangerView, TokensView
from whomp.tui.client.games.propaganda.walks import usual_moves, walk_to
from whomp.tui.client.games.standings import phases_line
from whomp.tui.client.games.views import MapLayer
from whomp.tui.client.lines import (
    Line,
    Span,
    Wordings,
    bold,
    first_fitting,
    ink_role,
    joined,
    line,
    spread,
    width_of,
)

_TOPICS = {"place": "Set-up", "push": "Pushing", "move": "Moving", "declare": "Declaring"}


class PropagandaPresenter(Presenter[Position]):
    blurb = "Gather four tokens to claim territories, and push your rivals' apart."
    default_bots = ("mcts", "heuristic")
    rule_help = {
        "push": "one-each: push one token of each opponent. any: push whichever you like.",
        "target": "Points needed to declare. auto: 55, 35, 20, 15, 15 for 2 to 6 players.",
        "twos": "chosen: everyone places their own 2. dealt: the 2s are put down for them.",
        "deal": "fair: dealt 2s lie where no seat has the edge, and two players start close.",
        "bounty": "Points for each token that you whomp with one of your own.",
        "round-limit": "After this round the top score wins.",
    }
    key_help = (("8 4 3 2", "pick that token; enter on the same territory picks the next"),)
    notation_help = (
        "A move is like: place Peru; 4 Peru, which walks your 4 there; B2 Egypt, which pushes "
        "the 2 of the player whom armies lists as B; end; declare; or pass."
    )
    rules_file = Path(__file__).with_name("rules.md")
    lessons = {"a five-minute lesson": LESSON}
    modes = {
        "campaign": "The 2s are dealt fairly. Two players score for whomps; more play longer.",
        "balanced": "As written, but four or more players need more points.",
        "written": "The original game. It is short at big tables.",
    }
    mistake_names = {
        "win": "missing a win",
        "defeat": "letting a rival win",
        "prize": "passing up a claim",
        "next prize": "gathering too slowly",
        "rival's prize": "letting a rival claim",
        "points": "settling for fewer points",
        "rivals' points": "letting a rival score",
        "turns to a call": "losing time in the race",
        "rivals' turns to a call": "slowing a rival too little",
        "set-up": "placing tokens badly",
    }
    phase_causes = {"push": "The push matters."}
    gauge_words = {
        "points": "you have {} points",
        "rivals' points": "your best rival has {} points",
        "turns to a call": "you are {} turns from a call",
        "rivals' turns to a call": "a rival is {} turns from a call",
    }

    @classmethod
    def briefing(cls, rules: Mapping[str, str]) -> list[str]:
        if not (bounty := Options.read(rules, players=2).bounty):
            return []
        return [
            f"Each token that you whomp with one of your own scores {counted(bounty, 'point')}."
        ]

    def team_briefing(self) -> list[str]:
        needs = dict.fromkeys(str(self._game.target_of(team[0])) for team in self._game.teams)
        return [
            f"Partners pool their points, and may declare on {' and '.join(needs)}.",
            "They share territories and never whomp each other. A push may help a partner on.",
        ]

    @classmethod
    def idle_rules(cls, rules: Mapping[str, str]) -> tuple[str, ...]:
        return () if rules["twos"] == "dealt" else ("deal",)

    @classmethod
    def written_rules_warning(cls, players: int, territories: int) -> str:
        if players == 2:
            return "two players seldom meet"
        return "this table lasts about six rounds" if players >= 5 else ""

    @property
    def _game(self) -> Propaganda:
        return rules_of(self.scene)

    def flow(self) -> Flow[Position]:
        return PropagandaFlow(self.scene)

    def read_move(self, text: str) -> Sequence[Action]:
        """Parse a typed move. Sending a token further than one step gives a move for each step."""
        game, state = self._game, self.scene.state
        move = game.parse(text, state)
        if not isinstance(move, MoveToken) or move.token not in game.movable(state):
            return [move]
        return walk_to(self.scene, move.token, move.land)

    def usual_moves(self, land: int | None) -> list[ListedMove]:
        return usual_moves(self.scene, land, self.flow().choices())

    def notable_lands(self) -> list[int]:
        """Return the territories with tokens, and then the five richest that are unclaimed."""
        state, points = self.scene.state, self.scene.board.points
        free = (land for land, claimer in enumerate(state.claims) if claimer == UNCLAIMED)
        held = (land for land in state.tokens if land != UNPLACED)
        return list(dict.fromkeys((*held, *nlargest(5, free, key=points.__getitem__))))

    def standings(self) -> list[Line]:
        return standings(self.scene)

    def views(self) -> Sequence[MapLayer[Position]]:
        return [view(self.scene, self.scene.state) for view in (TokensView, DangerView, Continents)]

    def trail(self, events: Sequence[Event]) -> list[Arrow]:
        steps = [event for event in events if isinstance(event, ev.Stepped)]
        return [Arrow(step.origin, step.land, ink_role(step.owner)) for step in steps]

    def army(self, width: int, height: int) -> list[Line]:
        return [army_row(self.scene, width)] if height == 1 else army_table(self.scene, width)

    def turn_row(self, width: int) -> Line:
        scene, state = self.scene, self.scene.state
        limit = self._game.options.round_limit
        phases = phases_line(state.round, limit, ("push", "move", "declare"), state.phase)
        if state.phase in ("push", "move"):
            dice = joined(" ", ([Span(f" {die} ", "cursor")] for die in state.dice))
            phases += line("  ", dice, " ", bold(str(state.budget)), f" to {state.phase}")
        if state.declarer == NO_CALL or state.over:
            return phases
        waiting = line(*(scene.chip(s, scene.letter(s)) for s in self._game.still_to_play(state)))
        last = line(Span("To reply ", "warn"), waiting)
        called = scene.game.scores(state)[state.declarer]
        call = line(scene.who(state.declarer), f" declared on {called}. ", last)
        return spread(phases, first_fitting([call, last], width - width_of(phases) - 1), width)

    def narrate(self, events: Sequence[Event], detail: bool) -> list[Line]:
        return wording.narrate(self.scene, events)

    def digest(self, events: Sequence[Event], seat: int | None) -> Digest:
        return digest(self.scene, events, seat)

    def alerts(self, seat: int) -> list[Alert]:
        return alerts(self.scene, seat)

    def animate(self, events: Sequence[Event], width: int) -> Iterator[Frame]:
        return Animation(self.scene).frames(events)

    @property
    def score_unit(self) -> str:
        return "points"

    def course(self) -> Course:
        return history.course(self.scene)

    def highlight(self) -> tuple[str, Wordings] | None:
        wordings = history.biggest_whomp(self.scene)
        return ("Biggest whomp", wordings) if wordings else None

    def advise(self, state: Position, moves: Sequence[Action]) -> Advice:
        return advice.advise(self.scene, state, moves)

    def prize_words(self, state: Position, land: int | None) -> tuple[str, str]:
        if land is None:
            return "claim", "a territory"
        return "claim", f"{self.scene.land_name(land)} for {self.scene.board.points[land]}"

    def topic(self) -> str:
        state = self.scene.state
        return "Declaring" if state.declarer != NO_CALL else _TOPICS.get(state.phase, "Declaring")
