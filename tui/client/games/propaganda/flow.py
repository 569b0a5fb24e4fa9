"""Propaganda's moves: pick a token, then where it goes."""

from functools import partial
from itertools import pairwise

from whomp.core.errors import IllegalAction
from whomp.core.propaganda.actions import DECLARE, END, PASS, MoveToken, Place
from whomp.core.propaganda.state import NO_CALL, VALUES, Position, owner_of, value_of
from whomp.tui.client.games.picture import Arrow
from whomp.tui.client.games.presenter import Flow, Handlers, Marks, Panel, Play
from whomp.tui.client.games.propaganda import rules_of
from whomp.tui.client.games.propaganda.alerts import rival_claims
from whomp.tui.client.games.propaganda.walks import walk_to, walk_words, walks_of
from whomp.tui.client.games.propaganda.wording import token_name
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Keys, Line, Wordings, line

_END, _NEXT, _UNDO = ("e", "end turn"), ("tab", "next"), ("u", "undo")
_WORTH_A_PUSH = 0.25  # a rival's chance of claiming


class PropagandaFlow(Flow[Position]):
    def __init__(self, scene: Scene[Position]) -> None:
        super().__init__(scene)
        self._game = game = rules_of(scene)
        walks = {token: walks_of(scene, token) for token in game.movable(self.state)}
        self._walks = {token: ways for token, ways in walks.items() if ways}
        self._token: int | None = None

    def choices(self) -> list[int]:
        state, board = self.state, self.scene.board
        if state.phase == "place":
            free = [land for land in range(board.size) if land not in state.tokens]
            own = [land for land in state.tokens_of(state.turn) if land >= 0]
            steps = {land: sum(board.distances[at][land] for at in own) for land in free}
            return sorted(free, key=lambda land: (steps[land], -board.points[land]))
        if self._token is not None:
            return list(self._walks[self._token])
        return list(dict.fromkeys(state.tokens[token] for token in self._walks))

    def _name(self, token: int) -> str:
        return token_name(self.scene, self.state, token)

    def _by_digit(self) -> dict[str, int]:
        """Return the token each digit picks: one's own or, when pushing, one at the cursor."""
        state = self.state
        here = self.scene.cursor if self._token is None else state.tokens[self._token]
        tokens = [t for t in self._walks if state.phase == "move" or state.tokens[t] == here]
        return {str(value_of(token)): token for token in tokens}

    def prompt(self) -> tuple[str, Keys]:
        state = self.state
        if state.phase == "place":
            value = value_of(self._game.next_to_place(state))
            return f"place your {value} on an empty territory", [("enter", "place"), _NEXT]
        if state.phase == "declare":
            return "will you declare?", [("enter", "declare"), ("n", "not yet")]
        if self._token is not None:
            keys = [("enter", "go"), ("escape", "back"), _NEXT]
            others = [(d, "instead") for d, t in self._by_digit().items() if t != self._token]
            return f"where to with {self._name(self._token)}?", keys + others
        if state.phase == "push":
            keys = [("enter", "pick"), ("e", "done"), _NEXT, _UNDO]
            whom = self.scene.agreeing(state.turn, "rivals", "a rival or a partner")
            return f"push {whom}, {state.budget} left", keys
        claim = self._game.claimable(state)
        if claim is not None:
            return f"claim {self.scene.board.names[claim]}", [_END, _UNDO]
        if not self._walks:
            return f"{state.budget} left, no more steps", [_END, _UNDO]
        return f"move, {state.budget} left", [("enter", "pick"), _END, _NEXT, _UNDO]

    def marks(self) -> Marks:
        if self._token is None:
            return Marks(targets=dict.fromkeys(self.choices() if self._walks else (), ""))
        origin, ways = self.state.tokens[self._token], self._walks[self._token]
        costs = {land: f"»{len(way) * value_of(self._token)}" for land, way in ways.items()}
        path = pairwise((origin, *ways.get(self.scene.cursor, ())))
        return Marks(origin, costs, [Arrow(a, b, "chosen") for a, b in path])

    def preview(self) -> Wordings:
        land, token = self.scene.cursor, self._token
        if token is None or land not in self._walks[token]:
            return []
        return walk_words(self.scene, token, land)

    def situation(self) -> list[Line]:
        state = self.state
        if state.phase != "declare":
            return []
        scores, you = (
            self._game.scores(state),
            self.scene.agreeing(state.turn, "You have", "Your team has"),
        )
        best = max(scores[rival] for rival in self._game.rivals_of(state.turn))
        text = (
            f"{you} {scores[state.turn]}, and your best rival has {best}. If you declare, "
            "everyone else gets one more turn, and you win unless a rival ends it ahead of you."
        )
        if state.declarer != NO_CALL:
            text += " If you do not, the standing call lapses and play goes on."
        return [line(text)]

    def panel(self, width: int) -> Panel | None:
        lines = self.situation()
        return Panel("Declare?", lines, keys=self.prompt()[1]) if lines else None

    def handlers(self) -> Handlers:
        if self.state.phase == "declare":
            answers = {"enter": DECLARE, "y": DECLARE, "n": PASS}
            return {key: partial(Play, [answer]) for key, answer in answers.items()}
        handlers: Handlers = {
            "e": partial(Play, [END]),
            "enter": partial(self.choose, self.scene.cursor),
        }
        if self._token is not None:
            handlers["escape"] = partial(self._put_down, self._token)
        if self.state.phase != "place":
            handlers |= {str(value): partial(self._pick_by_value, value) for value in VALUES}
        return handlers

    def lost_by_ending(self) -> str:
        state = self.state
        if not self._walks or state.budget < sum(state.dice):
            return ""
        if state.phase == "push":
            claims = rival_claims(self.scene, state.turn)
            is_needed = any(claim.chance >= _WORTH_A_PUSH for claim in claims)
            return "You have pushed nobody, and a rival could claim next turn." if is_needed else ""
        if self._game.claimable(state) is None:
            return f"You have not moved, and your roll of {state.budget} will be lost."
        return ""

    def choose(self, land: int) -> Play | None:
        state, token = self.state, self._token
        if state.phase == "declare":
            return None
        if state.phase == "place":
            return Play([Place(land)])
        here = [other for other in state.tokens_on(land) if other in self._walks]
        if token is not None and (land in self._walks[token] or not here):
            return Play(walk_to(self.scene, token, land))
        if here == [token]:
            raise IllegalAction("now choose where it goes: one of the lit territories")
        if here:
            # Choosing the same territory again takes its next token.
            self._pick(here[(here.index(token) + 1) % len(here) if token in here else 0])
            return None
        if tokens := state.tokens_on(land):
            raise IllegalAction(self._why_not(tokens[-1]))
        raise IllegalAction("pick a token first: those that can move are lit")

    def _pick(self, token: int) -> None:
        self._token, self.scene.cursor = token, self.state.tokens[token]

    def _put_down(self, token: int) -> None:
        self._token, self.scene.cursor = None, self.state.tokens[token]

    def _pick_by_value(self, value: int) -> None:
        """Pick one's own token of `value` or, when pushing, a rival's: at the cursor if any is.

        The same key again takes the next rival's.
        """
        state, pushing = self.state, self.state.phase == "push"
        alike = [token for token in range(len(state.tokens)) if value_of(token) == value]
        tokens = [token for token in alike if (owner_of(token) != state.turn) == pushing]
        free = [token for token in tokens if token in self._walks]
        if not free:
            raise IllegalAction(self._why_not(tokens[0]))
        if self._token in free:
            self._pick(free[(free.index(self._token) + 1) % len(free)])
        else:
            self._pick(self._by_digit().get(str(value), free[0]))

    def _why_not(self, token: int) -> str:
        way = self.scene.board.neighbours[self.state.tokens[token]][0]
        return self._game.objection(self.state, MoveToken(token, way)) or ""
