"""Capitals' moves outside battles: choose an origin, a target, then a force."""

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
from whomp.tui.client.games.capitals import rules_of
from whomp.tui.client.games.capitals.alerts import PROBABLE
from whomp.tui.client.games.capitals.battle_flow import LIMIT_KEYS, ROLL_KEYS, Rolling
from whomp.tui.client.games.capitals.picker import Picker
from whomp.tui.client.games.capitals.wording import (
    card_words,
    force_words,
    front_words,
    odds_line,
    odds_of,
)
from whomp.tui.client.games.presenter import Flow, Handlers, Marks, Panel, Play
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import (
    ANY_DIGIT,
    Adjust,
    Keys,
    Line,
    Span,
    Wordings,
    bold,
    button,
    dim,
    line,
    rough_percent,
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
        self._offered: dict[Action, str] = {}  # while it is asked which set, or which depot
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
            return choices.move_range(state, board, self._options, origin)
        lands = choices.starting_points(state, board, self._options)
        if state.phase == "buy":
            return lands
        return sorted(lands, key=lambda at: (-cost(state.units[at]), at not in state.capitals))

    def prompt(self) -> tuple[str, Keys]:
        state, phase = self.state, self.state.phase
        if any(isinstance(move, act.Trade) for move in self._offered):
            return "trade which set?", [("enter", "the first"), _BACK]
        if self._offered:
            return "found a depot where?", [_BACK]
        if self._picker:
            keys = ROLL_KEYS if phase == "attack" else [("enter", phase)]
            return f"{phase} what?" if self._origin is None else "with what?", [
                keys[0],
                _BACK,
                *keys[1:],
            ]
        if self._origin is not None:
            by_number = [(ANY_DIGIT, "by number")] if phase == "attack" else []
            return f"{phase} where?", [_CHOOSE, *by_number, _BACK, _NEXT]
        if phase == "place":
            left = write_force(state.unplaced[self._seat])
            return f"place {left}", [_CHOOSE, ("a", "place for me"), _NEXT, _UNDO]
        if phase == "depot":
            return "your capital is lost; choose a new depot", [_CHOOSE, _NEXT]
        extras = [("t", "trade")] if self._sets else []
        if self._depot_sites:
            extras.append(("d", "depot"))
        if phase == "move" and self.choices():
            extras.append(("x", "to capital"))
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
            return Marks(
                origin, {land: f"»{n}" if n < 10 else "»" for n, land in numbered}, are_keys=True
            )
        return Marks(origin, dict.fromkeys(self.choices(), "" if origin is None else "»"))

    def preview(self) -> Wordings:
        scene, state, land = self.scene, self.state, self.scene.cursor
        aiming = state.phase == "attack" and not self._picker
        if self._origin is None or not aiming or land not in self.choices():
            return []
        force = choices.spare(state, self._options, self._origin)
        odds = odds_line(scene, force, state.units[land])
        name = bold(scene.land_name(land))
        held = line(name, f", held by {force_words(state.units[land])}: ")
        return [held + odds, line(name, ": ", odds), odds]

    def panel(self, width: int) -> Panel | None:
        scene, state, keys = self.scene, self.state, list(self.prompt()[1])
        if self._offered:
            lines = [button(str(n), words) for n, words in enumerate(self._offered.values(), 1)]
            return Panel(self.prompt()[0].capitalize(), lines, keys=keys)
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
            if state.phase == "move" and (owner := state.owners[self._target]) != self._seat:
                facts += line("; the rest become ", scene.who(owner, "'s"))
        if state.phase == "attack":
            title += f", held by {write_force(state.units[self._target])}"
            facts = odds_line(scene, force, state.units[self._target])
        notes = self._exposure(self._target, force)
        if self._origin is None and self._options.dice.front:
            notes = [[dim(front_words(scene, plus(state.units[self._target], force)))]]
        shortcuts = Picker.keys
        if self._rolling.limit is not None:
            notes, keys, shortcuts = [*notes, self._rolling.question()], [*LIMIT_KEYS], ()
        about = [land for land in (self._origin, self._target) if land is not None]
        return Panel(title, [], about, self._picker.steppers(), [facts, *notes], shortcuts, keys)

    def _exposure(self, target: int, force: Force) -> list[Line]:
        """Return a warning if the move would leave a capital likely to fall, or else no lines."""
        origin, after = self._origin, self.state.copy()
        if origin is None or origin not in after.capitals or self.scene.is_puzzle:
            return []
        after.units[origin] = minus(after.units[origin], force)
        if self._game.are_hostile(self._seat, after.owners[target]):
            after.owners[target], after.units[target] = self._seat, force
        threat = Danger(self._game, after, self._seat).to_own.get(origin)
        if threat is None or threat.chance < PROBABLE:
            return []
        left = Span(f" Leaves {sum(after.units[origin])} in a capital: ", "warn")
        falls = f"about {rough_percent(threat.chance)} to fall to "
        return [line(Span(" ! ", "alarm"), left, falls, self.scene.who(threat.rival))]

    def handlers(self) -> Handlers:
        if self._offered:
            return self._offer_handlers()
        phase = self.state.phase
        handlers: Handlers = {"e": partial(Play, [act.END]), "d": self._found_depot}
        handlers |= {"enter": partial(self.choose, self.scene.cursor), "escape": self._step_back}
        if phase == "place":
            handlers["a"] = lambda: Play([choose(self._game, self.state)])
        if phase == "buy":
            handlers["t"] = self._trade
        if phase == "move":
            handlers["x"] = self._go_home
        if phase == "attack" and self._origin is not None:
            numbered = enumerate(self.choices()[:9], 1)
            handlers |= {str(number): partial(self.choose, land) for number, land in numbered}
        if self._picker and self._target is not None:
            move = self._move(self._target, self._picker.force)
            handlers |= self._picker.handlers() | {"enter": partial(Play, [move])}
            if phase == "attack":
                handlers |= self._rolling.handlers(move)
        return handlers

    def adjust(self, change: Adjust) -> None:
        if self._picker:
            self._picker.adjust(change)

    def _offer_handlers(self) -> Handlers:
        moves = {str(number): move for number, move in enumerate(self._offered, 1)}
        if isinstance(moves["1"], act.Trade):
            moves["enter"] = moves["t"] = moves["1"]
        handlers: Handlers = {key: partial(Play, [move]) for key, move in moves.items()}
        return handlers | {"escape": self._step_back, "n": self._step_back}

    def lost_by_ending(self) -> str:
        state, board, options = self.state, self.scene.board, self._options
        if self._game.objection(state, act.END) or self.scene.is_puzzle:
            return ""
        if state.phase == "buy" and self.choices():
            return f"You have {counted(state.points, 'point')} left, which will be lost."
        has_attacked = state.conquered or Attacked in map(type, self.scene.recent_turns(0))
        origins = choices.attack_origins(state, board, options)
        if state.phase == "attack" and not has_attacked and any(map(self._can_win_from, origins)):
            return "You have made no attack, and only a conquest earns a card."
        is_idle = partial(self._is_idle, may_guard=has_attacked)
        stacks = choices.starting_points(state, board, options) if state.phase == "move" else ()
        if not (state.arrived or origins) and any(map(is_idle, stacks)):
            may_conquer = choices.conquests_left(state, options)
            cause = "nothing to attack" if may_conquer else "no conquest left"
            return f"With {cause}, that phase ended by itself. You may move."
        return ""

    def _can_win_from(self, origin: int) -> bool:
        state, force = self.state, choices.spare(self.state, self._options, origin)
        targets = choices.open_targets(state, self.scene.board, self._options, origin)
        defence = min((state.units[land] for land in targets), key=cost)
        return defence == NONE or odds_of(self.scene, force, defence).attacker_survives >= 0.5

    def _is_idle(self, land: int, may_guard: bool) -> bool:
        """Whether several units could leave `land`, where they face no rival."""
        state = self.state
        is_guard = may_guard and land in state.capitals
        is_busy = is_guard or choices.attack_targets(state, self.scene.board, self._options, land)
        return not is_busy and sum(choices.movable(state, self._options, land)) > 1

    def _one_of(self, moves: dict[Action, str]) -> Play | None:
        """Play the only one of `moves`, or ask which: none of them can be undone."""
        self._offered = moves if len(moves) > 1 else {}
        return None if self._offered else Play(list(moves))

    def _trade(self) -> Play | None:
        if not self._sets:
            raise IllegalAction("you have no set: three alike, or one of each")
        scene, moves = self.scene, dict[Action, str]()
        for cards in self._sets:
            listed = ", ".join(card_words(scene, card) for card in cards)
            moves[act.Trade(cards)] = f"for {set_value(cards, scene.board)}: {listed}"
        return self._one_of(moves)

    def _found_depot(self) -> Play | None:
        sites = self._depot_sites or [self.scene.cursor]  # with none, the rules say why not
        return self._one_of({act.Found(land): self.scene.land_name(land) for land in sites})

    def _go_home(self) -> Play:
        """Move the chosen stack, or else the biggest, as near to a capital of ours as it can go."""
        state, board, options = self.state, self.scene.board, self._options
        homes = [land for land in state.capitals if state.owners[land] == self._seat]
        away = [at for at in choices.starting_points(state, board, options) if at not in homes]
        if not (homes and away):
            raise IllegalAction("no stack can go back" if homes else "you hold no capital")
        chosen = self.scene.cursor if self._origin is None else self._origin
        origin = chosen if chosen in away else max(away, key=lambda at: cost(state.units[at]))

        def steps_home(land: int) -> int:
            return min(board.distances[land][home] for home in homes)

        stops = choices.move_range(state, board, options, origin)
        target = min(
            (origin, *(at for at in stops if state.owners[at] == self._seat)), key=steps_home
        )
        if steps_home(target) >= steps_home(origin):
            raise IllegalAction(f"from {board.names[origin]} no way leads nearer to a capital")
        return Play([act.Move(origin, target, choices.movable(state, options, origin))])

    def _step_back(self) -> None:
        if self._offered:
            self._offered = {}
        elif self._picker:
            self._picker, self._target, self._rolling = None, None, Rolling()
        elif self._origin is not None:
            self.scene.cursor, self._origin = self._origin, None

    def _move(self, target: int, force: Force) -> Action:
        if self._origin is None:
            return (act.Buy if self.state.phase == "buy" else act.Place)(target, force)
        journey = act.Attack if self.state.phase == "attack" else act.Move
        return journey(self._origin, target, force)

    def choose(self, land: int) -> Play | None:
        state, phase, origin = self.state, self.state.phase, self._origin
        if self._offered:
            return Play([act.Found(land)]) if act.Found(land) in self._offered else None
        self.scene.cursor = land
        if self._picker and land == self._target:  # an attack cannot be undone, so it takes a key
            return None if phase == "attack" else Play([self._move(land, self._picker.force)])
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
