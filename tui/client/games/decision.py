"""What the person at the board is being asked, and what is shown to help them decide."""

from whomp.core.game import State
from whomp.tui.client.games.presenter import Advice, Flow, Handler, Marks, Panel, Play, Presenter
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.games.terms import rules_in_short, terms_in_short
from whomp.tui.client.lines import Keys, Line, Span, Wordings, bold, buttons, dim, line, wrap
from whomp.tui.protocol.permissions import Right

_WAITING_KEYS = ("i", "invite"), ("c", "chat"), ("#", "give up seat"), ("q", "leave")
_END_KEYS = ("y", "end anyway"), ("escape", "play on")


class Decision:
    def __init__(self, presenter: Presenter[State]) -> None:
        self._presenter, self._scene = presenter, presenter.scene
        self._flow: Flow[State] | None = None
        self._made_for: object = None
        self._last_person: int | None = None  # who last had the keyboard
        self._uncovered: tuple[int, int] | None = None  # the turn whose hand may be shown
        self.hint: tuple[str, Advice] | None = None  # its move in notation, and in words
        self.show_roll = True  # until the player does something
        self._asking_to_end = False
        self.follow_scene()

    def follow_scene(self) -> None:
        """Bring the decision up to date with the scene. Call it after each update."""
        scene, status, state = self._scene, self._scene.status, self._scene.state
        if status.deciding and state.actor != self._last_person:
            self._last_person, self._uncovered = state.actor, None
        is_hot_seat = [seat.mine for seat in status.seats].count(True) > 1
        scene.hand_covered = is_hot_seat and self._uncovered != (state.round, state.turn)
        if self._made_for != (scene.revision, status.deciding):
            self._made_for = scene.revision, status.deciding
            self.hint, self.show_roll, self._asking_to_end = None, True, False
            going_on = self._flow is not None or self._presenter.latest_roll(80)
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

    @property
    def is_telling(self) -> bool:
        """Whether a hint, a roll or a question is showing that the next key dismisses."""
        return bool(self.hint) or self.show_roll or self._asking_to_end

    def stop_telling(self) -> None:
        self.hint, self.show_roll, self._asking_to_end = None, False, False

    def handler_for(self, key: str) -> Handler | None:
        flow, hint, scene = self.flow, self.hint, self._scene
        if key in ("escape", "backspace") and (hint or self._asking_to_end):
            return lambda: None
        if key == "enter" and hint:
            return lambda: Play([scene.game.parse(hint[0], scene.state)])
        if key in ("enter", "space") and self.awaits_next_person:
            return self._uncover_hand
        handlers = flow.handlers() if flow else {}
        # Only y confirms: a phase can end by itself, so e or enter may be pressed from habit.
        if key == "y" and self._asking_to_end:
            return handlers["e"]
        if key == "e" and flow and "e" in handlers and flow.lost_by_ending():
            return self._ask_to_end
        return handlers.get(key) or (handlers.get("escape") if key == "backspace" else None)

    def _ask_to_end(self) -> None:
        self._asking_to_end = True

    def _uncover_hand(self) -> None:
        self._uncovered = self._scene.state.round, self._scene.state.turn
        self._scene.hand_covered = False

    def marks(self) -> Marks:
        if self.hint:
            return self.hint[1].marks
        return self.flow.marks() if self.flow else Marks()

    def status(self) -> Wordings:
        if self.hint:
            words, reason, _ = self.hint[1]
            return [line(Span(words[0].upper() + words[1:], "title"), f": {reason}")]
        return self.flow.preview() if self.flow else []

    def prompt(self) -> tuple[Line, Keys]:
        """Return the prompt and its keys, including keys that the player has no right to use."""
        scene, status, actor = self._scene, self._scene.status, self._scene.state.actor
        if not status.begun:
            return line("Waiting to start"), _WAITING_KEYS
        if scene.state.over:
            return line("The game is over"), [
                ("enter", "what next"),
                ("n", "next game"),
                ("q", "leave"),
            ]
        if status.paused and status.shared:
            return line("Paused by agreement"), [("p", "go on"), ("c", "chat"), ("q", "leave")]
        if self.hint:
            return line(bold("Hint")), [("enter", "play it"), ("escape", "dismiss")]
        if self.awaits_next_person:
            return line(scene.who(actor), bold(": your turn")), [("enter", "begin")]
        if self._asking_to_end:
            return line(scene.who(actor), bold(": are you sure?")), _END_KEYS
        if self.flow:
            wanted, keys = self.flow.prompt()
            keys = [(key, does) for key, does in keys if key != "u" or status.can_undo]
            hint = "h", "hint (unrates)" if status.rated else "hint"
            return line(scene.who(actor), bold(f": {wanted}")), [*keys, hint]
        if status.seats[actor].mine:  # a standing order is deciding
            return line(scene.who(actor), " is playing"), []
        keys = [("p", "go on" if status.paused else "pause"), ("+", "faster"), ("-", "slower")]
        if status.shared:
            keys = [
                ("!", "start a clock"),
                ("%", "hand to a bot"),
                ("c", "chat"),
                ("q", "leave"),
                *keys,
            ]
        else:
            keys = [*keys, ("c", "chat"), ("q", "leave")]
        return others_to_decide(scene), [("n", "next game"), *keys]

    def panel(self, width: int) -> Panel | None:
        scene = self._scene
        if not scene.status.begun:
            return self._waiting_panel(width)
        if self.awaits_next_person:
            text = line("Pass the keyboard to ", scene.who(scene.state.actor), ".")
            return Panel("Next player", [text, buttons([("enter", "show my cards and play")])])
        if self._asking_to_end and self.flow:
            return Panel("Are you sure?", [line(self.flow.lost_by_ending()), buttons(_END_KEYS)])
        return self.flow.panel(width) if self.flow else None

    def _waiting_panel(self, width: int) -> Panel:
        scene, status = self._scene, self._scene.status
        allows, keys = status.permissions.allows, []
        if allows(Right.BEGIN):
            keys.append(("enter", "start, with bots in open seats"))
        keys += [("i", "invite")] if allows(Right.INVITE) else []
        keys += [("@", "copy link")] if status.url else []
        keys.append(("c", "chat"))
        rows = [row for said in seats_waiting(scene) for row in wrap(said, width)]
        title = f"{scene.game.name.title()}: waiting for players"
        return Panel(title, [*rows, *wrap(buttons(keys), width)])


def others_to_decide(scene: Scene[State]) -> Line:
    status, actor = scene.status, scene.state.actor
    doing = (
        " is playing" if status.seats[actor].bot and actor == scene.state.turn else " is to decide"
    )
    kind = dim(f" ({scene.name_tag(actor)})") if scene.name_tag(actor) else ""
    return line(scene.who(actor), kind, " is thinking…" if status.thinking else doing)


def seats_waiting(scene: Scene[State]) -> list[Line]:
    """Describe a table that has not begun: who sits there, how others join, and its terms."""
    status, lines = scene.status, []
    for number, seat in enumerate(status.seats):
        name = " " if seat.presence == "open" else f" {seat.name} "
        kind = f"for {seat.invited}" if seat.invited else scene.name_tag(number)
        lines.append(
            line(scene.chip(number)._replace(speech=f"Seat {number + 1}:"), name, dim(kind))
        )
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
