"""Capitals on the map and in the panes."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from whomp.core.capitals import events as ev
from whomp.core.capitals.choices import under_truce
from whomp.core.capitals.options import Options
from whomp.core.capitals.state import Position
from whomp.core.game import Action, Event
from whomp.core.text import counted
from whomp.tui.client.games.alerts import Alert
from whomp.tui.client.games.capitals import advice, history, rules_of, typed_moves, wording
from whomp.tui.client.games.capitals.alerts import alerts
from whomp.tui.client.games.capitals.animation import Animation
from whomp.tui.client.games.capitals.army import army_row, army_table, standings
from whomp.tui.client.games.capitals.battle_flow import BattleFlow
from whomp.tui.client.games.capitals.campaign_lesson import CAMPAIGN_LESSON
from whomp.tui.client.games.capitals.digest import digest
from whomp.tui.client.games.capitals.flow import TurnFlow
from whomp.tui.client.games.capitals.hand import known_hands, own_hand
from whomp.tui.client.games.capitals.lesson import LESSON
from whomp.tui.client.games.capitals.views import Continents, DangerView, ForcesView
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
from whomp.tui.client.games.standings import phases_line
from whomp.tui.client.games.views import MapLayer
from whomp.tui.client.lines import Line, Span, Wordings, dim, first_fitting, spread, width_of

_BIG_MAP = 100  # territories
_TOPICS = {
    "place": "Set-up",
    "depot": "Depots",
    "buy": "Buying",
    "attack": "Attacking",
    "move": "Moving",
    "over": "Winning",
}


class CapitalsPresenter(Presenter[Position]):
    blurb = "Raise infantry, cavalry and cannon, and fight for the capitals."
    default_bots = ("mcts", "heuristic", "heuristic")
    rule_help = {
        "crowns": "Each capital that you hold as your turn starts gives a crown. This many win.",
        "conquests": "The most territories that you may take in a turn.",
        "front": "At most this many infantry, cavalry and cannon each roll in a round of battle.",
        "truce": "Nobody may be attacked before their first turn.",
        "handicap": "The first player has this many points fewer in round 1.",
        "deal": "fair: the capitals lie apart, and no seat has the edge.",
        "victory": "capitals: take every capital. world: only the last player left wins.",
        "neutral": "A passive army with a capital of its own. auto: with two players only.",
        "hold": "Capitals win only if you still hold them all when your next turn starts.",
        "stagger": "Earlier players get less income in round 1.",
        "continents": "A whole continent adds its bonus to your income.",
        "heavy": "Each unit rolls as many dice as it costs.",
        "all-in": "No unit need stay behind. An empty territory falls without a battle.",
        "round-limit": "After this round: most crowns, then capitals, then territories.",
        "defend": "ask: choose each defending force. all: always defend with everything.",
        "casualties": "cheapest: lose the cheapest units first. ask: choose them.",
    }
    key_help = (
        ("a f n", "in the force picker: all, half, minimum; or type 5/3/1"),
        ("r t x", "in a battle: one round, until N are left, retreat"),
        ("t d", "trade a set of cards; found a depot"),
        ("x", "when moving: take a stack back towards its capital"),
        ("1 to 9", "attack the target with that number"),
    )
    notation_help = (
        "A move is like: place Peru; buy Peru 4/1/0; attack Peru Brazil 5/3/1; move Peru Brazil; "
        "defend; or end, which ends the phase. The numbers are infantry, cavalry and cannon. "
        "Without them, all go that can."
    )
    rules_file = Path(__file__).with_name("rules.md")
    lessons = {"a five-minute lesson": LESSON, "what Campaign changes": CAMPAIGN_LESSON}
    modes = {
        "campaign": "A race for crowns, a few conquests at a time, with mixed armies.",
        "balanced": "Take every capital. With two or three players, hold them for a round too.",
        "written": "Take every capital. One rush can cross the map, and often decides.",
    }
    mistake_names = {
        "win": "missing a win",
        "defeat": "letting a rival win",
        "prize": "passing up a capital",
        "next prize": "missing the way to a capital",
        "rival's prize": "leaving a capital open",
        "lost army": "leaving an army exposed",
        "capitals": "falling behind in capitals",
        "territories": "falling behind in land",
        "units": "falling behind in units",
        "rivals' units": "letting a rival grow",
        "biggest army": "keeping your units apart",
        "set-up": "placing your army badly",
    }
    phase_causes = {"buy": "The purchase matters."}
    gauge_words = {
        "capitals": "you hold {} capitals",
        "territories": "you hold {} territories",
        "units": "you have {} units",
        "rivals' units": "there are {} units against you",
        "biggest army": "your biggest army has {} units",
    }

    @classmethod
    def briefing(cls, rules: Mapping[str, str]) -> list[str]:
        options, lines = Options.read(rules, players=2), []
        if options.crowns:
            crowns = f"Each capital that you start a turn with gives a crown; {options.crowns} win."
            lines.append(crowns)
        limit = f"Take at most {counted(options.conquests, 'territory', 'territories')} a turn"
        if options.conquests:
            lines.append(limit + (", none from a player yet to move." if options.truce else "."))
        elif options.truce:
            lines.append("Nobody may be attacked before their first turn.")
        if options.dice.front:
            front = f"Only {options.dice.front} of each kind fight at once, so mix your armies."
            lines.append(front)
        return lines

    def team_briefing(self) -> list[str]:
        game = rules_of(self.scene)
        needs = [game.share_of_target(game.options.crowns, team[0]) for team in game.teams]
        pool = "crowns" if needs[0] else "capitals"
        told = [f"Partners pool their {pool}, see each other's cards, and can hand over units."]
        uneven = f"The teams need {' and '.join(map(str, needs))} crowns."
        return [*told, uneven] if len(set(needs)) > 1 else told

    @classmethod
    def idle_rules(cls, rules: Mapping[str, str]) -> tuple[str, ...]:
        if rules["victory"] == "world":
            return "crowns", "hold"
        return ("victory", "hold") if rules["crowns"].isdigit() else ()

    @classmethod
    def written_rules_warning(cls, players: int, territories: int) -> str:
        if territories >= _BIG_MAP:
            return "big maps often fall in round 1"
        return "a first rush often wins" if players <= 3 else ""

    def flow(self) -> Flow[Position]:
        battle = self.scene.state.battle
        return BattleFlow(self.scene, battle) if battle else TurnFlow(self.scene)

    def read_move(self, text: str) -> Sequence[Action]:
        return [typed_moves.read_move(self.scene, text)]

    def usual_moves(self, land: int | None) -> list[ListedMove]:
        return typed_moves.usual_moves(self.scene, land)

    def in_words(self, text: str) -> str:
        return wording.in_words(text)

    def notable_lands(self) -> list[int]:
        """Return the capitals, and then the reader's own territories, the strongest first."""
        state, seat = self.scene.state, self.scene.reader
        own = [] if seat is None else state.lands_of(seat)
        own = sorted(own, key=lambda land: -sum(state.units[land]))
        return list(dict.fromkeys((*state.capitals, *own)))

    def standings(self) -> list[Line]:
        return standings(self.scene)

    def views(self) -> Sequence[MapLayer[Position]]:
        return [view(self.scene, self.scene.state) for view in (ForcesView, DangerView, Continents)]

    def trail(self, events: Sequence[Event]) -> list[Arrow]:
        journeys = [event for event in events if isinstance(event, ev.Attacked | ev.Moved)]
        return [Arrow(j.origin, j.land, self.scene.who(j.side).role) for j in journeys]

    def army(self, width: int, height: int) -> list[Line]:
        return [army_row(self.scene, width)] if height == 1 else army_table(self.scene, width)

    def hands(self, width: int) -> list[Line]:
        return known_hands(self.scene, width)

    def turn_row(self, width: int) -> Line:
        state = self.scene.state
        now = "attack" if state.battle else "buy" if state.phase == "depot" else state.phase
        round_limit = rules_of(self.scene).options.round_limit
        phases = phases_line(state.round, round_limit, ("buy", "attack", "move"), now)
        phases += self._limit_note()
        hand = first_fitting(own_hand(self.scene), width - width_of(phases) - 1)
        return spread(phases, hand, width)

    def _limit_note(self) -> Line:
        state, options = self.scene.state, rules_of(self.scene).options
        if state.over or not state.round:
            return []
        notes = ["truce"] if under_truce(state, options, state.turn, state.round) else []
        if options.conquests and state.phase not in ("buy", "depot"):
            notes.append(f"{state.taken}/{options.conquests} taken")
        return [Span("  "), dim(", ".join(notes))] if notes else []

    def narrate(self, events: Sequence[Event], detail: bool) -> list[Line]:
        return wording.narrate(self.scene, events, detail)

    def digest(self, events: Sequence[Event], seat: int | None) -> Digest:
        return digest(self.scene, events, seat)

    def alerts(self, seat: int) -> list[Alert]:
        return alerts(self.scene, seat)

    def animate(self, events: Sequence[Event], width: int) -> Iterator[Frame]:
        return Animation(self.scene, width).frames(events)

    @property
    def score_unit(self) -> str:
        return "crowns" if self.scene.state.crowns else "territories"

    def course(self) -> Course:
        return history.course(self.scene)

    def highlight(self) -> tuple[str, Wordings] | None:
        wordings = history.biggest_battle(self.scene)
        return ("Biggest battle", wordings) if wordings else None

    def advise(self, state: Position, moves: Sequence[Action]) -> Advice:
        return advice.advise(self.scene, state, moves[0])

    def prize_words(self, state: Position, land: int | None) -> tuple[str, str]:
        if land is None:
            return "take", "a capital"
        whose = "your" if state.owners[land] == state.turn else "the"
        return "take", f"{whose} capital {self.scene.land_name(land)}"

    def topic(self) -> str:
        return _TOPICS.get(self.scene.state.phase, "Battles")

    def has_secrets(self) -> bool:
        state, viewer = self.scene.state, self.scene.status.viewer
        return viewer is not None and bool(state.hands[viewer]) and not state.battle
