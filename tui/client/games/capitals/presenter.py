"""Capitals on the map and in the panes."""

from collections.abc import Sequence
from pathlib import Path

from whomp.core.capitals import events as ev
from whomp.core.capitals.force import write_force
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position
from whomp.core.game import Action, Event
from whomp.tui.client.games.capitals import advice, wording
from whomp.tui.client.games.capitals.army import army
from whomp.tui.client.games.capitals.battle_flow import BattleFlow, battle_lines, battle_title
from whomp.tui.client.games.capitals.flow import TurnFlow
from whomp.tui.client.games.capitals.lesson import LESSON
from whomp.tui.client.games.presenter import Advice, Flow, Panel, Presenter
from whomp.tui.client.lines import Line, Span, bold, dim, joined, line
from whomp.tui.client.map.painter import Arrow, Tile

_TOPICS = {
    "place": "Set-up",
    "depot": "Depots",
    "buy": "Buying",
    "attack": "Attacking",
    "move": "Moving",
    "over": "Winning",
}


class CapitalsPresenter(Presenter[Position]):
    blurb = "Raise infantry, cavalry and cannon, and take every capital."
    standing_unit = "territories"
    default_bots = ("mcts", "heuristic", "heuristic")
    rule_help = {
        "victory": "capitals: take every capital. world: only the last player left wins.",
        "neutral": "A passive army with a capital of its own. auto: with two players only.",
        "hold": "Capitals win only if you still hold them all when your next turn starts.",
        "stagger": "Earlier players get less income in round 1.",
        "continents": "A whole continent adds its bonus to your income.",
        "heavy": "Each unit rolls as many dice as it costs.",
        "round-limit": "After this round: most capitals, then most territories.",
        "defend": "ask: choose each defending force. all: always defend with everything.",
        "casualties": "cheapest: lose the cheapest units first. ask: choose them.",
    }
    key_help = (
        ("a f n", "in the force picker: all, half, minimum; or type 5/3/1"),
        ("r t x", "in a battle: one round, until N are left, retreat"),
        ("t d", "trade a set of cards; found a depot"),
        ("1 to 9", "attack the target with that number"),
    )
    rules_file = Path(__file__).with_name("rules.md")
    lesson = LESSON

    @classmethod
    def suggested_preset(cls, players: int) -> str:
        return "balanced" if Capitals.balanced(players) else "written"

    def flow(self) -> Flow[Position]:
        battle = self.scene.state.battle
        return BattleFlow(self.scene, battle) if battle else TurnFlow(self.scene)

    def tile(self, land: int, tag: str) -> Tile:
        scene, state = self.scene, self.scene.state
        side, units = state.owners[land], state.garrison(land)
        marked = ("★", state.capitals), ("◆", state.depots)
        badges = bold("".join(badge for badge, lands in marked if land in lands))
        chip, mark = scene.chip(side, scene.letter(side)), Span(tag, "tag")
        total = sum(units)
        count = bold(str(total) if total < 10_000 else f"{total // 1000}k")
        full = bold(write_force(units)) if total > units[0] else count
        name, short, code = scene.land_names(land)
        labels = [
            (line(text, badges), line(chip, figure, mark))
            for figure in (full, count)
            for text in (name, short)
        ]
        brief = [
            (line(code, badges), line(chip, count, mark)),
            (line(code[:2], badges.text[:1], mark), line(chip, count)),
        ]
        return Tile(scene.colour(side), labels, brief)

    def trail(self) -> list[Arrow]:
        events = self.scene.recent_turns(1)
        journeys = [event for event in events if isinstance(event, ev.Attacked | ev.Moved)]
        return [Arrow(j.origin, j.land, self.scene.who(j.side).role) for j in journeys]

    def _facts(self, land: int) -> list[Line]:
        scene, state = self.scene, self.scene.state
        units = wording.force_words(state.garrison(land))
        owner = scene.who(state.owners[land])
        parts = [line(bold(scene.board.names[land]), "  ", owner, f": {units}")]
        if land in state.capitals:
            founder = state.capitals.index(land)
            whose = line(scene.who(founder, "'s"), " ") if founder != state.owners[land] else []
            parts.append(line("★ ", whose, "capital"))
        if land in state.depots:
            parts.append(line("◆ depot"))
        return parts

    def describe(self, land: int) -> Line:
        return joined(dim(" · "), [*self._facts(land), self.scene.borders(land)])

    def army(self, width: int, height: int) -> list[Line]:
        return army(self.scene, width, height)

    def inspect(self, land: int) -> Line:
        scene = self.scene
        continent = scene.board.data.territories[land].continent
        if scene.game.rules["continents"] == "on":
            continent += f" {scene.board.data.continents[continent]:+}"
        return joined(dim(" · "), [*self._facts(land), [dim(continent)]])

    def narrate(self, events: Sequence[Event], detail: bool) -> list[Line]:
        return wording.narrate(self.scene, events, detail)

    def advise(self, state: Position, moves: Sequence[Action]) -> Advice:
        return advice.advise(self.scene, state, moves[0])

    def topic(self) -> str:
        return _TOPICS.get(self.scene.state.phase, "Battles")

    def has_secrets(self) -> bool:
        state, viewer = self.scene.state, self.scene.status.viewer
        return viewer is not None and bool(state.hands[viewer]) and not state.battle

    def watching_panel(self, width: int) -> Panel | None:
        scene, battle = self.scene, self.scene.state.battle
        if battle is None or not scene.status.seats[scene.state.turn].mine:
            return None
        return Panel(battle_title(scene, battle), battle_lines(scene, battle, width))

    def _lost_capital(self) -> Line:
        """News that a short log has long scrolled past, for the start of the loser's turn."""
        scene, state = self.scene, self.scene.state
        capital = state.capitals[state.turn]
        if state.owners[capital] == state.turn:
            return []
        for event in reversed(scene.recent_turns(scene.game.players - 1)):
            if type(event) is ev.Attacked and (event.land, event.defender) == (capital, state.turn):
                news = Span(f" took your capital, {scene.board.names[capital]}.", "warn")
                return line(scene.who(event.side), news)
        return []

    def latest_news(self) -> Line:
        state = self.scene.state
        if state.phase in ("depot", "buy") and self.scene.status.deciding:
            return self._lost_capital()
        events = self.scene.events(max(0, self.scene.shown - 3))
        rolls = [event for event in events if isinstance(event, ev.Rolled)]
        if not rolls or not isinstance(last := events[-1], ev.Decided):
            return []
        dice = wording.volley_line(self.scene, rolls[-1])
        return line(bold(f"{last.outcome.title()}. "), dim("Last dice "), dice)
