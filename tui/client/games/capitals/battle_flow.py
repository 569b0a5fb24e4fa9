"""The moves inside a battle: defending, casualties, rolling on, retreating."""

from functools import partial
from string import digits

from whomp.core.capitals import actions as act
from whomp.core.capitals.battle import least_defence, owed
from whomp.core.capitals.force import NONE, Force, cheapest, minus, plus, write_force
from whomp.core.capitals.state import Battle, Position
from whomp.core.errors import IllegalAction
from whomp.core.game import Action
from whomp.core.options import MAX_NUMBER
from whomp.tui.client.games.capitals import rules_of
from whomp.tui.client.games.capitals.battles import battles_in
from whomp.tui.client.games.capitals.dice import battle_panel, battle_title
from whomp.tui.client.games.capitals.picker import Picker
from whomp.tui.client.games.capitals.wording import force_words, odds_line
from whomp.tui.client.games.presenter import Flow, Handlers, Marks, Panel, Play
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Adjust, Keys, Line, Span, dim, line, spoken_as

ROLL_KEYS: Keys = (("enter", "fight it out"), ("r", "one round"), ("t", "until N left"))
LIMIT_KEYS: Keys = (("enter", "roll"), ("escape", "back"))


class Rolling:
    """Asks how long to roll: to the end, for one round, or until so many units are left."""

    def __init__(self) -> None:
        self.limit: str | None = None  # the digits typed, while a number is being asked for

    def handlers(self, move: Action) -> Handlers:
        typed = self.limit
        if typed is None:
            return {
                "enter": partial(Play, [move], {"roll": "end"}),
                "r": partial(Play, [move], {"roll": "ask"}),
                "t": partial(self._set_limit, ""),
            }
        number = int(typed or 0)
        limits: dict[str, str | None] = {digit: (typed + digit)[-4:] for digit in digits}
        limits |= {"up": str(min(MAX_NUMBER, number + 1)), "down": str(max(1, number - 1))}
        limits |= {"backspace": typed[:-1] if typed else None, "escape": None}
        handlers: Handlers = {key: partial(self._set_limit, text) for key, text in limits.items()}
        return handlers | {"enter": partial(Play, [move], {"roll": typed if number else "end"})}

    def _set_limit(self, typed: str | None) -> None:
        self.limit = typed

    def question(self) -> Line:
        number = Span(f" {self.limit or '_'} ", "chosen", touch=self.limit or "0")
        fewer, more = Span(" ‹ ", "key", "down", touch="−"), Span(" › ", "key", "up", touch="+")
        return line("Stop when I am down to", fewer, number, more, "units")


def _forces(scene: Scene[Position], battle: Battle, width: int) -> list[Line]:
    """Return the dice of the last roll, and under them both forces as they now stand."""
    latest = battles_in(scene.recent_turns(0))[-1:]
    rows = battle_panel(scene, latest[0], width).lines if latest and latest[0].rolls else []
    return [*rows, _against(scene, battle)]


def _against(scene: Scene[Position], battle: Battle) -> Line:
    def side(number: int, force: Force) -> Line:
        units = spoken_as(f" {write_force(force)}", f" with {force_words(force)}")
        return line(scene.who(number), units)

    state = scene.state
    defence = side(state.owners[battle.target], state.garrison(battle.target))
    return line(side(state.turn, battle.attackers), " against ", defence)


class BattleFlow(Flow[Position]):
    def __init__(self, scene: Scene[Position], battle: Battle) -> None:
        super().__init__(scene)
        state, self._battle = self.state, battle
        self._rolling, self._retreating = Rolling(), False
        self._picker: Picker | None = None
        home, must_stay = state.units[battle.origin], rules_of(scene).options.must_stay
        if state.phase == "defend":
            self._picker = Picker(state.units[battle.target], least_defence(state, battle))
        elif state.phase == "losses":
            force, count = owed(state, battle)
            self._picker = Picker(force, count, count, cheap_first=True)
        elif state.phase == "press" and sum(home) > must_stay:
            self._picker = Picker(home, 0, sum(home) - must_stay)
        self._toll = Picker(battle.attackers, 1, 1, cheap_first=True)

    def choices(self) -> list[int]:
        return [self._battle.target]

    def marks(self) -> Marks:
        return Marks.journey(self._battle.origin, self._battle.target)

    def prompt(self) -> tuple[str, Keys]:
        state, battle = self.state, self._battle
        if self._retreating:
            keys = [("enter", "retreat"), ("escape", "back")]
            return "choose the unit that the retreat costs", keys
        if state.phase == "defend":
            wanted = f"defend with {least_defence(state, battle)} or more"
            return wanted, [("enter", "defend"), ("w", "always everything")]
        if state.phase == "losses":
            return f"choose {owed(state, battle)[1]} to lose", [("enter", "lose these")]
        wanted = "roll again?" if state.phase == "fight" else "a reserve remains; press on?"
        return wanted, [ROLL_KEYS[0], ("x", "retreat"), *ROLL_KEYS[1:]]

    def _chosen(self) -> Force:
        return self._picker.force if self._picker else NONE

    def panel(self, width: int) -> Panel:
        scene, state, battle = self.scene, self.state, self._battle
        lines, keys = _forces(scene, battle, width), list(self.prompt()[1])
        picker = self._toll if self._retreating else self._picker
        if picker and not self._retreating:
            lines += [[dim("Add from home:")]] if state.phase == "press" else []
            keys += picker.keys if state.phase != "losses" else ()
        ends, notes = (battle.origin, battle.target), self._prospects()
        if self._rolling.limit is not None:
            notes, keys = [*notes, self._rolling.question()], [*LIMIT_KEYS]
        steppers = picker.steppers() if picker else []
        return Panel(battle_title(scene, *ends), lines, ends, steppers, notes, keys=keys)

    def _prospects(self) -> list[Line]:
        scene, state, battle = self.scene, self.state, self._battle
        if state.phase == "defend":
            return [odds_line(scene, battle.attackers, self._chosen(), defending=True)]
        if state.phase == "losses":
            return []
        attackers, toll = plus(battle.attackers, self._chosen()), self._toll.force
        home = minus(battle.attackers, toll)
        retreat = line(
            dim(f"Retreating costs {force_words(toll)} and brings "),
            spoken_as(write_force(home), force_words(home), "dim"),
            dim(" home."),
        )
        return [odds_line(scene, attackers, state.garrison(battle.target)), retreat]

    def situation(self) -> list[Line]:
        title = battle_title(self.scene, self._battle.origin, self._battle.target)
        return [line(f"{title}: ", _against(self.scene, self._battle), "."), *self._prospects()]

    def handlers(self) -> Handlers:
        state, chosen = self.state, self._chosen()
        if self._retreating:
            retreat = partial(Play, [act.Retreat(self._toll.force)])
            return self._toll.handlers() | {"enter": retreat, "escape": self._stay}
        handlers = self._picker.handlers() if self._picker else {}
        handlers["e"] = self._refuse_to_end
        if state.phase == "defend":
            everything = act.Defend(state.units[self._battle.target])
            handlers["w"] = partial(Play, [everything], {"defend": "all"})
            return handlers | {"enter": partial(Play, [act.Defend(chosen)])}
        if state.phase == "losses":
            return handlers | {"enter": partial(Play, [act.Lose(chosen)])}
        move = act.FIGHT if state.phase == "fight" else act.Press(chosen)
        return handlers | {"x": self._retreat} | self._rolling.handlers(move)

    def adjust(self, change: Adjust) -> None:
        if picker := self._toll if self._retreating else self._picker:
            picker.adjust(change)

    def _retreat(self) -> Play | None:
        attackers = self._battle.attackers
        self._retreating = attackers.count(0) < 2 and self.scene.orders.get("casualties") == "ask"
        return None if self._retreating else Play([act.Retreat(cheapest(attackers, 1))])

    def _stay(self) -> None:
        self._retreating = False

    def _refuse_to_end(self) -> None:
        raise IllegalAction("finish the battle first")
