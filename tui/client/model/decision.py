"""What the person at the board is being asked, and what is shown to help them decide."""

from collections.abc import Callable

from whomp.core.game import State
from whomp.tui.client.games.presenter import Advice, Flow, Handler, Marks, Panel, Play, Presenter
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.games.terms import away_in_words, rules_in_short, terms_in_short
from whomp.tui.client.lines import Keys, Line, Span, Wordings, bold, capitalised, dim, line
from whomp.tui.protocol.permissions import Right

_END_KEYS = ("y", "end anyway"), ("escape", "play on")


class Decision:
    def __init__(self, presenter: Presenter[State], keys_for: Callable[..., Keys]) -> None:
        """`keys_for` gives the keys of those commands, named by their words, that are allowed."""
        self._presenter, self._scene, self._keys_for = presenter, presenter.scene, keys_for
        self._flow: Flow[State] | None = None
        self._made_for: object = None
        self._last_person: int | None = None  # who last had the keyboard
        self._uncovered: tuple[int, int] | None = None  # the turn whose hand may be shown
        self.hint: tuple[str, Advice] | None = None  # its move in notation, and in words
        self.proposed: int | None = None  # the territory whose choice would make a move
        self._asking_to_end = False
        self.follow_scene()

    def follow_scene(self) -> None:
        """Bring the decision up to date with the scene. Call it after each update."""
        scene, status, state = self._scene, self._scene.status, self._scene.state
        if status.deciding and state.actor != self._last_person:
            self._last_person, self._uncovered = state.actor, None
        own = (number for number, seat in enumerate(status.seats) if seat.mine)
        is_hot_seat = len({scene.game.team_of[number] for number in own}) > 1
        scene.hand_covered = is_hot_seat and self._uncovered != (state.round, state.turn)
        if self._made_for != (scene.revision, status.deciding):
            self._made_for = scene.revision, status.deciding
            self.stop_telling()
            going_on = self._flow is not None or self._presenter.trail(scene.recent_turns(0))
            self._flow = self._presenter.flow() if status.deciding else None
            choices = self._flow.choices() if self._flow else []
            if choices and not (going_on and scene.cursor in choices):
                scene.cursor = choices[0]

    @property
    def awaits_next_person(self) -> bool:
        """Whether the next person must first take the keyboard, so nobody else sees their hand."""
        return bool(self._flow) and self._scene.hand_covered and self._presenter.has_secrets()

    @property
    def flow(self) -> Flow[State] | None:
        return None if self.awaits_next_person else self._flow

    def stop_telling(self) -> None:
        self.hint, self.proposed, self._asking_to_end = None, None, False

    def propose(self, land: int) -> None:
        """Choose `land`, unless that would make a move: then enter is left to make it."""
        if self.flow and (play := self.flow.choose(land)):
            self._scene.game.check(self._scene.state, play.moves[0])
            self.proposed = land

    def handler_for(self, key: str) -> Handler | None:
        flow, hint, scene = self.flow, self.hint, self._scene
        if key in ("escape", "backspace") and (hint or self._asking_to_end):
            return lambda: None
        if key == "enter" and hint:
            return lambda: Play([scene.game.parse(hint[0], scene.state)])
        if key in ("enter", "space") and self.awaits_next_person:
            return self.uncover_hand
        handlers = flow.handlers() if flow else {}
        # Only y confirms: a phase can end by itself, so e or enter may be pressed from habit.
        if key == "y" and self._asking_to_end:
            return handlers["e"]
        if key == "e" and flow and "e" in handlers and flow.lost_by_ending():
            return self._ask_to_end
        return handlers.get(key) or (handlers.get("escape") if key == "backspace" else None)

    def _ask_to_end(self) -> None:
        self._asking_to_end = True

    def uncover_hand(self) -> None:
        self._uncovered = self._scene.state.round, self._scene.state.turn
        self._scene.hand_covered = False

    def choices(self) -> list[int]:
        return self.flow.choices() if self.flow and not self.hint else []

    def marks(self) -> Marks:
        if self.hint:
            return self.hint[1].marks
        return self.flow.marks() if self.flow else Marks()

    def status(self) -> Wordings:
        if self.hint:
            words, reason, _ = self.hint[1]
            return [line(Span(capitalised(words), "title"), f": {reason}")]
        return self.flow.preview() if self.flow else []

    def prompt(self) -> tuple[Line, Keys]:
        scene, status, actor = self._scene, self._scene.status, self._scene.state.actor
        keys_for = self._keys_for
        if not status.begun:
            return line("Waiting to start"), keys_for("sit", "invite", "chat", "resign", "leave")
        if scene.state.over:
            return line("The game is over"), [("enter", "what next"), *keys_for("next", "leave")]
        pause = [(key, "go on" if status.paused else does) for key, does in keys_for("pause")]
        if status.paused and status.shared:
            return line("Paused by agreement"), [*pause, *keys_for("chat", "leave")]
        if self.hint:
            return line(bold("Hint")), [("enter", "play it"), ("escape", "dismiss")]
        if self.awaits_next_person:
            return line(scene.who(actor), bold(": your turn")), [("enter", "begin")]
        if self._asking_to_end:
            return line(scene.who(actor), bold(": are you sure?")), _END_KEYS
        if self.flow:
            wanted, keys = self.flow.prompt()
            may_undo = status.can_undo and keys_for("undo")
            keys = [(key, does) for key, does in keys if key != "u" or may_undo]
            keys += [(key, does + " (unrates)" * status.rated) for key, does in keys_for("hint")]
            keys += keys_for("point", "team")
            return line(scene.who(actor), bold(f": {wanted}")), keys
        if status.seats[actor].mine:  # a standing order is deciding
            return line(scene.who(actor), " is playing"), []
        pacing, others = (
            [*pause, *keys_for("faster", "slower")],
            keys_for("point", "team", "chat", "leave"),
        )
        keys = [*others, *pacing] if status.shared else [*pacing, *others]
        return others_to_decide(scene), [*keys_for("next", "clock", "handover"), *keys]

    def panel(self, width: int) -> Panel | None:
        scene = self._scene
        if not scene.status.begun:
            is_full = all(seat.presence != "open" for seat in scene.status.seats)
            does = "start" if is_full else "start, with bots in open seats"
            start = [("enter", does)] if self._keys_for("start") else []
            keys = [*start, *self._keys_for("sit", "invite", "url", "chat")]
            stage = "ready to start" if is_full else "waiting for players"
            return Panel(f"{scene.game.name.title()}: {stage}", seats_waiting(scene), keys=keys)
        if self.awaits_next_person:
            text = line("Pass the keyboard to ", scene.who(scene.state.actor), ".")
            return Panel("Next player", [text], keys=[("enter", "show my cards and play")])
        if self._asking_to_end and self.flow:
            return Panel("Are you sure?", [line(self.flow.lost_by_ending())], keys=_END_KEYS)
        return self.flow.panel(width) if self.flow else None


def others_to_decide(scene: Scene[State]) -> Line:
    status, actor = scene.status, scene.state.actor
    is_bots_turn = status.seats[actor].bot and actor == scene.state.turn
    doing = " is playing" if is_bots_turn else " is to decide"
    kind = dim(f" ({scene.name_tag(actor)})") if scene.name_tag(actor) else ""
    return line(scene.who(actor), kind, " is thinking…" if status.thinking else doing)


def absences(scene: Scene[State]) -> list[str]:
    """Say who is on holiday, and first whoever has the turn."""
    seats = [] if scene.state.over else list(scene.status.seats)
    seats = seats[scene.state.turn :] + seats[: scene.state.turn]
    return [f"{seat.name} is {away_in_words(seat.away_until)}" for seat in seats if seat.away_until]


def seats_waiting(scene: Scene[State]) -> list[Line]:
    """Describe a table that has not begun: who sits there, how others join, and its terms."""
    status, lines = scene.status, []
    for number, seat in enumerate(status.seats):
        name = " " if seat.presence == "open" else f" {seat.name} "
        kind = f"for {seat.invited}" if seat.invited else scene.name_tag(number)
        chip = scene.chip(number)._replace(speech=f"Seat {number + 1}:")
        lines.append(line(chip, name, dim(kind)))
    by_code = line("Others join with the code ", Span(status.code, "title"))
    lines += [[], by_code if status.code else line("This table is listed in the lobby.")]
    lines += [line(Span(status.url, "accent"))] if status.url else []
    clock = f" Turn clock {status.clock:g} s." if status.clock else ""
    live = f" Grace {status.grace:g} s.{clock}" if status.days is None else ""
    lines.append(line(f"Rules: {rules_in_short(scene.game)}."))
    lines.append(line(f"Turns: {terms_in_short(status.days, status.rated)}.", dim(live)))
    if status.rated:
        lines.append([dim("If anyone misses their first turn, the game is called off.")])
    if status.starts_when_full:
        lines.append([dim("It starts once every seat is taken. You may leave meanwhile.")])
    elif not status.permissions.allows(Right.BEGIN):
        lines.append([dim("The opener starts the game.")])
    return lines
