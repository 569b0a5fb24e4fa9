"""Keys to moves in Capitals, outside battles: where, then where to, then with what."""

from typing import cast

from whomp.ai.capitals.policy import choose
from whomp.ai.capitals.style import NORMAL
from whomp.core.capitals import actions as act
from whomp.core.capitals import choices
from whomp.core.capitals.cards import MUST_TRADE_AT, set_value, sets_in
from whomp.core.capitals.force import NONE, cost, minus, write_force
from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position
from whomp.core.game import Action
from whomp.core.text import counted
from whomp.tui.atlas.painter import Arrow
from whomp.tui.games.capitals.battle_flow import ROLL_KEYS, Rolling
from whomp.tui.games.capitals.picker import Picker
from whomp.tui.games.capitals.wording import card_words, odds_line
from whomp.tui.games.presenter import Flow, Marks, Panel, Play
from whomp.tui.games.scene import Scene
from whomp.tui.lines import Keys, Line, bold, button, buttons, dim, line, wrap

_BACK = ("escape", "back")
_SETS_OFFERED = 5


class TurnFlow(Flow[Position]):
    def __init__(self, scene: Scene[Position]) -> None:
        super().__init__(scene)
        self._game = cast(Capitals, scene.game)
        self._seat = self.state.turn
        self._origin: int | None = None
        self._target: int | None = None
        self._picker: Picker | None = None
        self._rolling = Rolling()
        self._question = ""  # "end" or "trade", while one is open
        playing = self.state.phase in ("buy", "attack", "move")
        self._depot_sites = choices.depot_sites(self.state, self._seat) if playing else []
        buying = self.state.phase == "buy"
        self._sets = sets_in(self.state.hands[self._seat], scene.board) if buying else []

    def choices(self) -> list[int]:
        state, board, origin = self.state, self.scene.board, self._origin
        if origin is not None and state.phase == "attack":
            targets = choices.attack_targets(state, board, origin)
            return sorted(targets, key=lambda at: (at not in state.capitals, cost(state.units[at])))
        if origin is not None:
            return choices.move_range(state, board, origin)
        if state.phase == "buy":
            return state.recruiting(self._seat) if state.points else []
        if state.phase == "attack":
            lands = choices.attack_origins(state, board)
        else:
            lands = state.lands_of(self._seat)
        if state.phase == "move":
            lands = [at for at in lands if choices.movable(state, at) != NONE]
            lands = [at for at in lands if choices.move_range(state, board, at)]
        return sorted(lands, key=lambda at: (-cost(state.units[at]), at not in state.capitals))

    def prompt(self) -> tuple[str, Keys]:
        state, phase = self.state, self.state.phase
        if self._question == "end":
            return "end buying?", [("enter", "end anyway"), _BACK]
        if self._question:
            return "trade which set?", [("enter", "the first"), _BACK]
        if self._picker:
            keys = ROLL_KEYS if phase == "attack" else [("enter", phase)]
            return "with what?", [keys[0], _BACK, *keys[1:]]
        if self._origin is not None:
            wanted = "attack where? (or its number)" if phase == "attack" else "move where?"
            return wanted, [("enter", "choose"), _BACK, ("tab", "next")]
        choose_keys = [("enter", "choose"), ("tab", "next")]
        if phase == "place":
            left = write_force(state.unplaced[self._seat])
            return f"place {left}", [
                choose_keys[0],
                ("a", "place for me"),
                choose_keys[1],
                ("u", "undo"),
            ]
        if phase == "depot":
            return "your capital is lost; choose a new depot", choose_keys
        extras = [("t", "trade")] * bool(self._sets) + [("d", "depot")] * bool(self._depot_sites)
        if phase == "buy" and len(state.hands[self._seat]) >= MUST_TRADE_AT:
            return "you must trade a set", extras
        wanted, end = {
            "buy": (f"buy, {counted(state.points, 'point')}", "to attack"),
            "attack": ("attack from?", "to move"),
            "move": ("move from?", "end turn"),
        }[phase]
        if not self.choices():
            return f"nothing to {phase}", [("e", end), *extras, ("u", "undo")]
        return wanted, [choose_keys[0], ("e", end), *extras, choose_keys[1], ("u", "undo")]

    def marks(self) -> Marks:
        origin, target = self._origin, self._target
        if self._picker and target is not None:
            arrows = [] if origin is None else [Arrow(origin, target, "chosen")]
            return Marks(origin, {target: ""}, arrows)
        if origin is not None and self.state.phase == "attack":
            numbered = enumerate(self.choices(), 1)
            return Marks(origin, {land: f"»{n}" if n < 10 else "»" for n, land in numbered})
        return Marks(origin, dict.fromkeys(self.choices(), "" if origin is None else "»"))

    def preview(self) -> Line:
        scene, state, land = self.scene, self.state, self.scene.cursor
        if (
            self._origin is None
            or state.phase != "attack"
            or self._picker
            or land not in self.choices()
        ):
            return []
        odds = odds_line(scene, choices.spare(state, self._origin), state.units[land])
        return line(bold(scene.board.names[land]), f" {write_force(state.units[land])}: ", odds)

    def panel(self, width: int) -> Panel | None:
        scene, state, keys = self.scene, self.state, list(self.prompt()[1])
        if self._question == "end":
            warning = f"You have {counted(state.points, 'point')} left, which will be lost."
            return Panel("End buying?", [line(warning), buttons(keys)])
        if self._question:
            lines = [
                button(
                    str(n),
                    f"{set_value(cards, scene.board):2}: "
                    + ", ".join(card_words(scene, c) for c in cards),
                )
                for n, cards in enumerate(self._sets[:_SETS_OFFERED], 1)
            ]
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
        asking = self._rolling.limit is not None
        footer = self._rolling.question() if asking else buttons(keys)
        typing = line(buttons(Picker.keys), dim("  or type 5/3/1, or use the arrows"))
        return Panel(title, [self._picker.counts(), facts, typing, *wrap(footer, width)])

    def press(self, key: str) -> Play | str | bool:
        state = self.state
        if self._question:
            return self._answer(key)
        if self._picker and (outcome := self._pick_force(self._picker, key)):
            return outcome
        if key in ("escape", "backspace"):
            return self._step_back()
        if key == "e":
            unspent = state.points and not self._game.objection(state, act.END)
            self._question = "end" if state.phase == "buy" and unspent else ""
            return bool(self._question) or Play([act.END])
        if key == "a" and state.phase == "place":
            return Play([choose(self._game, state, NORMAL)])
        if key == "t" and state.phase == "buy":
            self._question = "trade" if len(self._sets) > 1 else ""
            if not self._sets:
                return "you have no set: three alike, or one of each"
            return bool(self._question) or Play([act.Trade(self._sets[0])])
        if key == "d":
            sites, here = self._depot_sites, self.scene.cursor
            return Play([act.Found(here if here in sites or not sites else sites[0])])
        numbered = self._origin is not None and state.phase == "attack"
        if numbered and len(key) == 1 and "1" <= key <= str(min(9, len(self.choices()))):
            self.scene.cursor = self.choices()[int(key) - 1]
            return self._choose(self.scene.cursor)
        return self._choose(self.scene.cursor) if key in ("enter", "click") else False

    def _answer(self, key: str) -> Play | bool:
        if key in ("escape", "backspace", "n"):
            self._question = ""
            return True
        if self._question == "end":
            return Play([act.END]) if key in ("enter", "e", "y") else False
        offered = {str(n): cards for n, cards in enumerate(self._sets[:_SETS_OFFERED], 1)}
        offered["enter"] = offered["t"] = self._sets[0]
        return Play([act.Trade(offered[key])]) if key in offered else False

    def _step_back(self) -> bool:
        if self._picker:
            self._picker, self._target, self._rolling = None, None, Rolling()
        elif self._origin is not None:
            self.scene.cursor, self._origin = self._origin, None
        return True

    def _pick_force(self, picker: Picker, key: str) -> Play | bool:
        assert self._target is not None
        origin, phase, force = self._origin, self.state.phase, picker.force
        move: Action
        if origin is None:
            move = (act.Buy if phase == "buy" else act.Place)(self._target, force)
        else:
            move = (act.Attack if phase == "attack" else act.Move)(origin, self._target, force)
        if key == "click" and self.scene.cursor == self._target:
            key = "enter"
        if phase == "attack" and (outcome := self._rolling.press(key, move)):
            return outcome
        return Play([move]) if key == "enter" else picker.press(key)

    def _choose(self, land: int) -> Play | str | bool:
        state, phase, origin = self.state, self.state.phase, self._origin
        self._picker = self._target = None
        if phase == "depot":
            return Play([act.Found(land)])
        if land not in self.choices():
            self._origin = None
            if origin is not None and land in self.choices():  # another origin, or the same again
                return land == origin or self._choose(land)
            self._origin = origin
            return self._why_not(land)
        if origin is None and phase in ("attack", "move"):
            self._origin = land
            self.scene.cursor = self.choices()[0]
            return True
        self._target = land
        if origin is not None:
            pool = state.units[origin] if phase == "attack" else choices.unmoved(state, origin)
            self._picker = Picker(pool, 1, min(sum(pool), sum(state.units[origin]) - 1))
        elif phase == "buy":
            self._picker = Picker.for_buying(state.points)
        else:
            self._picker = Picker(state.unplaced[self._seat])
        return True

    def _why_not(self, land: int) -> str:
        state, origin, name = self.state, self._origin, self.scene.board.names[land]
        if origin is not None:
            journey = act.Attack if state.phase == "attack" else act.Move
            return self._game.objection(state, journey(origin, land, NONE)) or ""
        if state.phase == "buy" or state.owners[land] != self._seat:
            trial = act.Buy(land, (1, 0, 0))
            mine = state.owners[land] == self._seat
            return self._game.objection(state, trial) or "" if mine else f"{name} is not yours"
        if sum(state.units[land]) == 1:
            return f"{name} has only the one unit that must stay"
        if state.phase == "attack":
            return f"{name} has no enemy next to it"
        return f"the units in {name} have moved already, or have nowhere to go"
