"""Turns keys into Capitals' moves outside battles: choose an origin, a target, then a force."""

from functools import partial

from whomp.ai.capitals.danger import Danger
from whomp.ai.capitals.normal.bot import choose
from whomp.ai.capitals.survey import strengths
from whomp.core.capitals import actions as act
from whomp.core.capitals import choices
from whomp.core.capitals.cards import MUST_TRADE_AT, set_value, sets_in
from whomp.core.capitals.events import Attacked
from whomp.core.capitals.force import NONE, Force, cost, minus, plus, write_force
from whomp.core.capitals.legality import why_no_start
from whomp.core.capitals.state import Position
from whomp.core.errors import IllegalAction
from whomp.core.game import Action
from whomp.core.text import counted
from whomp.tui.client.games.capitals.alerts import PROBABLE
from whomp.tui.client.games.capitals.battle_flow import ROLL_KEYS, Rolling
from whomp.tui.client.games.capitals.picker import Picker
from whomp.tui.client.games.capitals.table_rules import rules_of
from whomp.tui.client.games.capitals.wording import card_words, force_words, front_words, odds_line
from whomp.tui.client.games.presenter import Flow, Handlers, Marks, Panel, Play
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import (
    Adjust,
    Keys,
    Line,
    Span,
    Wordings,
    bold,
    button,
    buttons,
    dim,
    line,
    rough_percent,
    wrap,
)

_CHOOSE, _NEXT = ("enter", "choose"), ("tab", "next")
_BACK, _UNDO = ("escape", "back"), ("u", "undo")
_SETS_OFFERED = 5


class TurnFlow(Flow[Position]):
    def __init__(self, scene: Scene[Position]) -> None:
        super().__init__(scene)
        self._game = rules_of(scene)
        self._options, self._seat = self._game.options, self.state.turn
        self._origin: int | None = None
        self._target: int | None = None
        self._picker: Picker | None = None
        self._rolling = Rolling()
        self._choosing_set = False
        playing = self.state.phase in ("buy", "attack", "move")
        self._depot_sites = choices.depot_sites(self.state, self._seat) if playing else []
        buying = self.state.phase == "buy"
        sets = sets_in(self.state.hands[self._seat], scene.board) if buying else []
        self._sets = sets[:_SETS_OFFERED]

    def choices(self) -> list[int]:
        state, board, origin = self.state, self.scene.board, self._origin
        if origin is not None and state.phase == "attack":
            targets = choices.open_targets(state, board, self._options, origin)
            return sorted(targets, key=lambda at: (at not in state.capitals, cost(state.units[at])))
        if origin is not None:
            return choices.move_range(state, board, origin)
        lands = choices.starting_points(state, board, self._options)
        if state.phase == "buy":
            return lands
        return sorted(lands, key=lambda at: (-cost(state.units[at]), at not in state.capitals))

    def prompt(self) -> tuple[str, Keys]:
        state, phase = self.state, self.state.phase
        if self._choosing_set:
            return "trade which set?", [("enter", "the first"), _BACK]
        if self._picker:
            keys = ROLL_KEYS if phase == "attack" else [("enter", phase)]
            return "with what?", [keys[0], _BACK, *keys[1:]]
        if self._origin is not None:
            wanted = "attack where? (or its number)" if phase == "attack" else "move where?"
            return wanted, [_CHOOSE, _BACK, _NEXT]
        if phase == "place":
            left = write_force(state.unplaced[self._seat])
            return f"place {left}", [_CHOOSE, ("a", "place for me"), _NEXT, _UNDO]
        if phase == "depot":
            return "your capital is lost; choose a new depot", [_CHOOSE, _NEXT]
        extras = [("t", "trade")] if self._sets else []
        if self._depot_sites:
            extras.append(("d", "depot"))
        if phase == "buy" and len(state.hands[self._seat]) >= MUST_TRADE_AT:
            return "you must trade a set", extras
        wanted, end = {
            "buy": (f"buy, {counted(state.points, 'point')}", "end buying"),
            "attack": ("attack from?", "end attacks"),
            "move": ("move from?", "end turn"),
        }[phase]
        if not self.choices():
            return f"nothing to {phase}", [("e", end), *extras, _UNDO]
        return wanted, [_CHOOSE, ("e", end), *extras, _NEXT, _UNDO]

    def marks(self) -> Marks:
        origin, target = self._origin, self._target
        if self._picker and target is not None:
            return Marks(None, {target: ""}) if origin is None else Marks.journey(origin, target)
        if origin is not None and self.state.phase == "attack":
            numbered = enumerate(self.choices(), 1)
            return Marks(origin, {land: f"»{n}" if n < 10 else "»" for n, land in numbered})
        return Marks(origin, dict.fromkeys(self.choices(), "" if origin is None else "»"))

    def preview(self) -> Wordings:
        scene, state, land = self.scene, self.state, self.scene.cursor
        aiming = state.phase == "attack" and not self._picker
        if self._origin is None or not aiming or land not in self.choices():
            return []
        odds = odds_line(
            scene, choices.spare(state, self._options, self._origin), state.units[land]
        )
        name = bold(scene.land_name(land))
        held = line(name, f", held by {force_words(state.units[land])}: ")
        return [held + odds, line(name, ": ", odds), odds]

    def panel(self, width: int) -> Panel | None:
        scene, state, keys = self.scene, self.state, list(self.prompt()[1])
        if self._choosing_set:
            lines = []
            for number, cards in enumerate(self._sets, 1):
                listed = ", ".join(card_words(scene, card) for card in cards)
                option = button(str(number), f"for {set_value(cards, scene.board)}: {listed}")
                lines += wrap(option, width, 2)
            return Panel("Trade a set", [*lines, buttons(keys)])
        if not self._picker or self._target is None:
            return None
        force, target = self._picker.force, scene.board.names[self._target]
        if self._origin is None:
            title = f"{state.phase.title()} in {target}"
            left = f"{write_force(minus(state.unplaced[self._seat], force))} left to place"
            spent = f"Costs {cost(force)} of your {state.points} points"
            facts = line(spent if state.phase == "buy" else left)
        else:
            title = f"{state.phase.title()}: {scene.board.names[self._origin]} to {target}"
            facts = line(f"{write_force(minus(state.units[self._origin], force))} stays behind")
        if state.phase == "attack":
            title += f", held by {write_force(state.units[self._target])}"
            facts = odds_line(scene, force, state.units[self._target])
        notes = self._exposure(self._target, force)
        if self._origin is None and self._options.dice.front:
            notes = [[dim(front_words(scene, plus(state.units[self._target], force)))]]
        asking = self._rolling.limit is not None
        footer = self._rolling.question() if asking else buttons(keys)
        typing = line(buttons(Picker.keys), dim("  or type 5/3/1, or use the arrows"))
        about = [land for land in (self._origin, self._target) if land is not None]
        return Panel(
            title, [self._picker.counts(), facts, *notes, typing, *wrap(footer, width)], about
        )

    def _exposure(self, target: int, force: Force) -> list[Line]:
        """Return a warning if the move would leave a capital likely to fall, or else no lines."""
        origin, after = self._origin, self.state.copy()
        if origin is None or origin not in after.capitals or self.scene.status.puzzle:
            return []
        after.units[origin] = minus(after.units[origin], force)
        if after.owners[target] != self._seat:
            after.owners[target], after.units[target] = self._seat, force
        threat = Danger(self._game, after, self._seat).to_own.get(origin)
        if threat is None or threat.chance < PROBABLE:
            return []
        left = Span(f" Leaves {sum(after.units[origin])} in a capital: ", "warn")
        falls = f"about {rough_percent(threat.chance)} to fall to "
        return [line(Span(" ! ", "alarm"), left, falls, self.scene.who(threat.rival))]

    def handlers(self) -> Handlers:
        if self._choosing_set:
            return self._set_handlers()
        phase = self.state.phase
        handlers: Handlers = {"enter": self._choose, "escape": self._step_back}
        handlers |= {"e": partial(Play, [act.END]), "d": self._found_depot}
        if phase == "place":
            handlers["a"] = lambda: Play([choose(self._game, self.state)])
        if phase == "buy":
            handlers["t"] = self._trade
        if phase == "attack" and self._origin is not None:
            numbered = enumerate(self.choices()[:9], 1)
            handlers |= {str(number): partial(self._choose, land) for number, land in numbered}
        if self._picker and self._target is not None:
            move = self._move(self._target, self._picker.force)
            handlers |= self._picker.handlers() | {"enter": partial(Play, [move])}
            if phase == "attack":
                handlers |= self._rolling.handlers(move)
        return handlers

    def click(self) -> Play | None:
        if self._choosing_set:
            return None
        return self.handlers()["enter"]() if self.scene.cursor == self._target else self._choose()

    def adjust(self, change: Adjust) -> None:
        if self._picker:
            self._picker.adjust(change)

    def _set_handlers(self) -> Handlers:
        moves = {str(n): act.Trade(cards) for n, cards in enumerate(self._sets, 1)}
        moves["enter"] = moves["t"] = moves["1"]
        handlers: Handlers = {key: partial(Play, [move]) for key, move in moves.items()}
        return handlers | {"escape": self._step_back, "n": self._step_back}

    def lost_by_ending(self) -> str:
        state, board = self.state, self.scene.board
        if self._game.objection(state, act.END) or self.scene.status.puzzle:
            return ""
        if state.phase == "buy" and state.points:
            return f"You have {counted(state.points, 'point')} left, which will be lost."
        has_attacked = any(type(event) is Attacked for event in self.scene.recent_turns(0))
        can_attack = bool(choices.attack_origins(state, board, self._options))
        if state.phase == "attack" and can_attack and not has_attacked:
            return "You have made no attack, and only a conquest earns a card."
        untouched = state.phase == "move" and not state.arrived
        if untouched and not can_attack and choices.starting_points(state, board, self._options):
            spent = not choices.conquests_left(state, self._options)
            cause = "no conquest left" if spent else "nothing to attack"
            return f"With {cause}, that phase ended by itself. You may move."
        return ""

    def _trade(self) -> Play | None:
        if not self._sets:
            raise IllegalAction("you have no set: three alike, or one of each")
        if len(self._sets) > 1:
            self._choosing_set = True
            return None
        return Play([act.Trade(self._sets[0])])

    def _found_depot(self) -> Play:
        sites, here = self._depot_sites, self.scene.cursor
        return Play([act.Found(here if here in sites or not sites else sites[0])])

    def _step_back(self) -> None:
        if self._choosing_set:
            self._choosing_set = False
        elif self._picker:
            self._picker, self._target, self._rolling = None, None, Rolling()
        elif self._origin is not None:
            self.scene.cursor, self._origin = self._origin, None

    def _move(self, target: int, force: Force) -> Action:
        if self._origin is None:
            return (act.Buy if self.state.phase == "buy" else act.Place)(target, force)
        journey = act.Attack if self.state.phase == "attack" else act.Move
        return journey(self._origin, target, force)

    def _choose(self, land: int | None = None) -> Play | None:
        """Take `land`, or the one under the cursor, as the next part of the move."""
        land = self.scene.cursor = self.scene.cursor if land is None else land
        state, phase, origin = self.state, self.state.phase, self._origin
        self._picker = self._target = None
        if phase == "depot":
            return Play([act.Found(land)])
        starts = choices.starting_points(state, self.scene.board, self._options)
        if land == origin:
            self._origin = None
        elif origin is not None and land in self.choices():
            pool = state.units[origin] if phase == "attack" else choices.unmoved(state, origin)
            most = min(sum(pool), sum(state.units[origin]) - self._options.must_stay)
            self._target, self._picker = land, Picker(pool, 1, most)
        elif origin is not None and (phase == "move" or land not in starts):
            self._game.check(state, self._move(land, NONE))  # raises, saying why not
        elif land not in starts:
            raise IllegalAction(why_no_start(state, land, self.scene.board, self._options))
        elif phase in ("attack", "move"):
            self._origin = land
            self.scene.cursor = self.choices()[0]
        elif phase == "buy":
            offered = strengths(self._options.dice).best_buy(state.units[land], state.points)
            self._target, self._picker = land, Picker.for_buying(state.points, offered)
        else:
            self._target, self._picker = land, Picker(state.unplaced[self._seat])
        return None
