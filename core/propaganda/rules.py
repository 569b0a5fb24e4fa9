"""The rules of Propaganda."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar, cast

from whomp.core.board.model import Board
from whomp.core.game import (
    CHANCE,
    NOBODY,
    Action,
    EarlyEnding,
    Event,
    Events,
    Game,
    Orders,
    Tally,
    TurnBegan,
)
from whomp.core.position_text import Fields
from whomp.core.propaganda import events as ev
from whomp.core.propaganda import notation, position_text
from whomp.core.propaganda.actions import (
    DECLARE,
    END,
    PASS,
    Declare,
    DrawOrder,
    End,
    MoveToken,
    Pass,
    Place,
    Roll,
)
from whomp.core.propaganda.invariants import check_position, placer, placing_order
from whomp.core.propaganda.options import (
    BALANCED_TARGETS,
    DUEL_RULES,
    FREE_CALL_ROUND,
    HIGHEST_PUSH_ROLL,
    HOUSE_RULES,
    Options,
)
from whomp.core.propaganda.state import (
    NO_CALL,
    UNCLAIMED,
    UNPLACED,
    VALUES,
    Position,
    eight_of,
    owner_of,
    token_of,
    value_of,
)
from whomp.core.teams import draw_order

ROLLS = tuple(Roll(first, second) for first in range(1, 7) for second in range(1, 7))
_WANTED = {
    "order": "the order of play is still to be drawn",
    "place": "place your token first",
    "roll": "the dice are still to be rolled",
    "push": "push a token or end the propaganda phase",
    "move": "move a token or end your turn",
    "declare": "declare or pass",
}


class Propaganda(Game[Position]):
    name = "propaganda"
    state_type = Position
    event_types = ev.EVENT_TYPES
    house_rules = HOUSE_RULES
    short_game: ClassVar = {"target": "22"}
    holdings_are_final = True

    def __init__(self, board: Board, players: int, rules: Mapping[str, str]) -> None:
        super().__init__(board, players, rules)
        self._need_territories(4 * players)
        self.options = Options.read(self.rules, players, self.team_of)

    @classmethod
    def presets(cls, players: int, territories: int, team: int) -> dict[str, dict[str, str]]:
        target = BALANCED_TARGETS.get(players, 0) * team
        longer = {"target": str(target)} if target else {}
        campaign = {"twos": "dealt", "deal": "fair", **(DUEL_RULES if players == 2 else longer)}
        return {"written": {}, "balanced": longer, "campaign": campaign}

    def start(self) -> Position:
        return Position(
            tokens=[UNPLACED] * 4 * self.players,
            claims=(UNCLAIMED,) * self.board.size,
            scores=(0,) * self.players,
        )

    @property
    def deals_fairly(self) -> bool:
        return self.options.twos_dealt and super().deals_fairly

    def likely_even_deal(self, order: tuple[int, ...], rng: Random) -> Action:
        """Deal two players near each other, so that they meet. No rule of thumb helps more."""
        twos = rng.sample(range(self.board.size), self.players)
        if self.players == 2:
            steps = self.board.distances[twos[0]]
            twos[1] = rng.choice([land for land, away in enumerate(steps) if 0 < away <= 2])
        return DrawOrder(order[::-1], tuple(twos))

    def _dealt_to(self, order: tuple[int, ...], deal: Action) -> Action:
        return DrawOrder(order[::-1], cast(DrawOrder, deal).twos)

    def _suits_book(self) -> bool:
        return True

    # What is allowed

    def claimable(self, state: Position) -> int | None:
        """The territory that ending the turn now would claim."""
        land = state.tokens[eight_of(state.turn)]
        gathered = state.tokens_of(state.turn).count(land) == 4 and state.claims[land] == UNCLAIMED
        return land if gathered else None

    def resistance(self, state: Position, token: int, land: int) -> int:
        """The sum of the tokens on `land` that oppose `token`. It enters only if worth more."""
        tokens = state.tokens
        if land not in tokens:
            return 0
        if owner_of(tokens.index(land)) in self.team_of[owner_of(token)]:
            return 0
        return sum(map(value_of, state.tokens_on(land)))

    def movable(self, state: Position) -> list[int]:
        """Return the tokens that the phase and the budget let step, whether or not blocked."""
        slots = [slot for slot, value in enumerate(VALUES) if value <= state.budget]
        if state.phase == "move":
            return [token_of(state.turn, slot) for slot in slots]
        if state.phase != "push":
            return []
        chosen = {} if self.options.push_any else {owner_of(t): t for t in state.pushed}
        return [
            token
            for seat in range(self.players)
            if seat != state.turn
            for slot in slots
            if chosen.get(seat, token := token_of(seat, slot)) == token
        ]

    def walks(
        self, state: Position, token: int, stop_at_whomps: bool = False
    ) -> dict[int, tuple[int, ...]]:
        """Everywhere `token` can get within the budget, each with a shortest way there."""
        value, origin = value_of(token), state.tokens[token]
        neighbours, tokens = self.board.neighbours, state.tokens
        ways: dict[int, tuple[int, ...]] = {origin: ()}
        frontier = [origin]
        for _ in range(state.budget // value):
            reached = []
            for here in frontier:
                for land in neighbours[here]:
                    if land not in ways and (
                        land not in tokens or self.resistance(state, token, land) < value
                    ):
                        ways[land] = (*ways[here], land)
                        reached.append(land)
            frontier = reached
            if stop_at_whomps:
                frontier = [land for land in reached if not self.resistance(state, token, land)]
        del ways[origin]
        return ways

    def next_to_place(self, state: Position) -> int:
        return placing_order(state)[-state.tokens.count(UNPLACED)]

    def target_of(self, seat: int) -> int:
        return self.share_of_target(self.options.target, seat)

    def points_to_pass(self, state: Position, seat: int, rival: int) -> int:
        """The least score with which the team of `seat` is ahead of that of `rival`."""
        theirs = self.pooled(state.scores, rival)
        return theirs * len(self.team_of[seat]) // len(self.team_of[rival]) + 1

    def points_to_declare(self, state: Position, seat: int | None = None) -> int:
        """The score with which `seat`, by default the one whose turn it is, may declare.

        Partners pool their scores. None of them may declare again while their own call stands.
        """
        seat = state.turn if seat is None else seat
        if state.declarer != NO_CALL:
            return self.points_to_pass(state, seat, state.declarer)
        return 0 if state.round >= FREE_CALL_ROUND else self.target_of(seat)

    def _may_declare(self, state: Position, gain: int = 0) -> bool:
        has_enough = self.pooled(state.scores, state.turn) + gain >= self.points_to_declare(state)
        return has_enough and state.declarer not in self.team_of[state.turn]

    def may_declare_at_once(self, state: Position) -> bool:
        """Whether a call may be made in the middle of this turn, which it ends."""
        if state.round < FREE_CALL_ROUND:
            return False
        land = self.claimable(state)
        return self._may_declare(state, 0 if land is None else self.board.points[land])

    def still_to_play(self, state: Position) -> list[int]:
        """Under a standing call, the seats with a turn left, the present one first."""
        start = state.order.index(state.turn)
        ring = [*state.order[start:], *state.order[:start]]
        return ring[: ring.index(state.declarer)]

    def plays_again(self, state: Position, seat: int) -> bool:
        if state.declarer != NO_CALL:
            return seat in self.still_to_play(state)[1:]
        return not 0 < self.options.round_limit < state.next_round(seat)

    def moves(self, state: Position) -> list[Action]:
        tokens = state.tokens
        if state.actor < 0:
            return []
        if state.phase == "place":
            return self._placings(state)
        if state.phase == "declare":
            return [DECLARE, PASS]
        neighbours = self.board.neighbours
        moves: list[Action] = [
            MoveToken(token, land)
            for token in self.movable(state)
            for land in neighbours[tokens[token]]
            if land not in tokens or self.resistance(state, token, land) < value_of(token)
        ]
        if self.may_declare_at_once(state):
            moves.append(DECLARE)
        moves.append(END)
        return moves

    def _placings(self, state: Position) -> list[Action]:
        return [Place(land) for land in range(self.board.size) if land not in state.tokens]

    def automatic(self, state: Position, orders: Orders) -> Action | None:
        if state.phase == "place" and len(moves := self.moves(state)) == 1:
            return moves[0]
        return None

    def objection(self, state: Position, action: Action) -> str | None:
        match state.phase, action:
            case "push" | "move", MoveToken(token, land):
                return self._step_objection(state, token, land)
            case ("push" | "move", End()) | ("declare", Declare() | Pass()):
                return None
            case "place", Place(land):
                if not 0 <= land < self.board.size:
                    return "there is no such territory"
                return f"{self.board.names[land]} is taken" if land in state.tokens else None
            case "roll", Roll():
                return None if action in ROLLS else "a die shows 1 to 6"
            case "order", DrawOrder():
                return self._deal_objection(action)
            case "push" | "move", Declare() if self.may_declare_at_once(state):
                return None
            case "push" | "move", Declare():
                needed = self.points_to_declare(state)
                return f"you declare after ending a turn with {needed} points or more"
        return _WANTED[state.phase]

    def _deal_objection(self, deal: DrawOrder) -> str | None:
        if sorted(deal.order) != list(range(self.players)):
            return "the order must name every seat once"
        lands = {land for land in deal.twos if 0 <= land < self.board.size}
        fits = len(lands) == len(deal.twos) == (self.players if self.deals_fairly else 0)
        return None if fits else "the 2s cannot be dealt so"

    def _step_objection(self, state: Position, token: int, land: int) -> str | None:
        if not (0 <= token < len(state.tokens) and 0 <= land < self.board.size):
            return "there is no such token or territory"
        value, names, here = value_of(token), self.board.names, state.tokens[token]
        own = owner_of(token) == state.turn
        if token not in self.movable(state):
            if own and state.phase == "push":
                return "this phase pushes others' tokens; your own move comes next"
            if not own and state.phase == "move":
                return "others' tokens are pushed only first, on a roll of 6 or less"
            if value > state.budget:
                return f"a step of the {value} costs {value}, and only {state.budget} is left"
            return "you may push only one token of each player"
        if land not in self.board.neighbours[here]:
            return f"no border leads from {names[here]} to {names[land]}"
        if (against := self.resistance(state, token, land)) >= value:
            whose = "your" if own else "that"
            return (
                f"{whose} {value} cannot enter {names[land]}: the tokens there add up to {against}"
            )
        return None

    # What happens

    def chance(self, state: Position, rng: Random) -> Action:
        if state.phase == "roll":
            return rng.choice(ROLLS)
        if state.phase == "place":
            return rng.choice(self._placings(state))
        if self.deals_fairly:
            return self.fair_deal(rng)
        return DrawOrder(draw_order(self.teams, rng))

    def apply(self, state: Position, action: Action, events: Events = None) -> None:
        if type(action) is MoveToken:
            self._step(state, action.token, action.land, events)
        elif type(action) is End:
            if state.phase == "push":
                self._begin_moving(state)
            else:
                self._end_turn(state, events)
        elif type(action) is Roll:
            state.dice = (action.first, action.second)
            state.budget = action.first + action.second
            state.actor = state.turn
            state.phase = "push" if state.budget <= HIGHEST_PUSH_ROLL else "move"
            if events is not None:
                events.append(ev.Rolled(state.turn, action.first, action.second))
            self._pass_idle_push(state)
        elif type(action) is Place:
            self._place(state, action.land, events)
        elif type(action) is DrawOrder:
            state.order, state.phase = action.order[::-1], "place"
            self._ask_to_place(state)
            for land in action.twos:
                self._place(state, land, events)
        elif state.phase == "declare":
            self._answer_call(state, type(action) is Declare, events)
        else:
            self._declare_at_once(state, events)

    def _ask_to_place(self, state: Position) -> None:
        state.turn = owner_of(self.next_to_place(state))
        state.actor = placer(state, self.options)

    def _place(self, state: Position, land: int, events: Events) -> None:
        token = self.next_to_place(state)
        state.tokens[token] = land
        if events is not None:
            events.append(ev.Placed(state.turn, value_of(token), land))
        if UNPLACED in state.tokens:
            self._ask_to_place(state)
        else:
            self._begin_turn(state, state.order[0], 1, events)

    def _step(self, state: Position, token: int, land: int, events: Events) -> None:
        tokens, value = state.tokens, value_of(token)
        if events is not None:
            events.append(ev.Stepped(state.turn, owner_of(token), value, tokens[token], land))
        if self.resistance(state, token, land):
            self._whomp(state, land, events)
        tokens[token] = land
        state.budget -= value
        if state.phase == "push":
            if token not in state.pushed:
                state.pushed += (token,)
            self._pass_idle_push(state)

    def _whomp(self, state: Position, land: int, events: Events) -> None:
        victims = state.tokens_on(land)
        for victim in victims:
            state.tokens[victim] = home = state.tokens[eight_of(owner_of(victim))]
            if events is not None:
                events.append(ev.Whomped(owner_of(victim), value_of(victim), land, home))
        if state.phase == "move" and (points := self.options.bounty * len(victims)):
            state.add_points(state.turn, points)
            if events is not None:
                events.append(ev.Rewarded(state.turn, points, self._score(state)))

    def _score(self, state: Position) -> int:
        return self.pooled(state.scores, state.turn)

    def _pass_idle_push(self, state: Position) -> None:
        if state.phase != "push":
            return
        for token in self.movable(state):
            for land in self.board.neighbours[state.tokens[token]]:
                if self.resistance(state, token, land) < value_of(token):
                    return
        self._begin_moving(state)

    def _begin_moving(self, state: Position) -> None:
        state.phase, state.budget, state.pushed = "move", sum(state.dice), ()

    def _end_turn(self, state: Position, events: Events) -> None:
        seat, state.budget = state.turn, 0
        if (land := self.claimable(state)) is not None:
            state.add_points(seat, self.board.points[land])
            state.claims = (*state.claims[:land], seat, *state.claims[land + 1 :])
            if events is not None:
                events.append(ev.Claimed(seat, land, self._score(state)))
            if UNCLAIMED not in state.claims:
                self._finish(state, "last-claim", events)
                return
        if self._may_declare(state):
            state.phase = "declare"
        else:
            self._next_turn(state, events)

    def _answer_call(self, state: Position, declares: bool, events: Events) -> None:
        if events is not None and declares:
            events.append(ev.Declared(state.turn, self._score(state)))
        elif events is not None and state.declarer != NO_CALL:
            events.append(ev.Lapsed(state.turn, state.declarer))
        state.declarer = state.turn if declares else NO_CALL
        self._next_turn(state, events)

    def _declare_at_once(self, state: Position, events: Events) -> None:
        state.pushed = ()
        self._end_turn(state, events)
        if not state.over:  # the last claim ends the game before any call
            self._answer_call(state, True, events)

    def _next_turn(self, state: Position, events: Events) -> None:
        place = (state.order.index(state.turn) + 1) % self.players
        seat, round_ = state.order[place], state.round + (place == 0)
        if seat == state.declarer:
            self._finish(state, "call", events)
        elif state.declarer == NO_CALL and 0 < self.options.round_limit < round_:
            self._finish(state, "round-limit", events)
        else:
            self._begin_turn(state, seat, round_, events)

    def _begin_turn(self, state: Position, seat: int, round_: int, events: Events) -> None:
        state.turn, state.round, state.actor, state.phase = seat, round_, CHANCE, "roll"
        if events is not None:
            events.append(TurnBegan(seat, round_))

    def end_early(
        self, state: Position, contenders: Sequence[int], how: EarlyEnding, events: Events
    ) -> None:
        self._finish(state, how, events, contenders)

    def _finish(
        self, state: Position, how: ev.Ending, events: Events, among: Sequence[int] | None = None
    ) -> None:
        top = self.leaders(state, range(self.players) if among is None else among)
        state.winners = self.team_of[state.declarer] if state.declarer in top else top
        state.actor, state.phase = NOBODY, "over"
        if events is not None:
            events.append(ev.Ended(how))

    # The rest of the protocol

    def format(self, action: Action) -> str:
        return notation.write(action, self.board)

    def parse(self, text: str, state: Position) -> Action:
        return notation.read(text, self.board, self.players, state.turn)

    def _position_fields(self, state: Position) -> dict[str, object]:
        return position_text.write_fields(state, self.board)

    def _read_position_fields(self, fields: Fields) -> Position:
        return position_text.read_fields(fields, self.board, self.players)

    def holder(self, state: Position, land: int) -> int | None:
        return None if state.claims[land] == UNCLAIMED else state.claims[land]

    def steps_to(self, state: Position, seat: int, land: int) -> int:
        return self.board.distances_to[land][state.eights()[seat]]

    def standing(self, state: Position) -> Sequence[int]:
        return state.scores

    def luck(self, events: Iterable[Event]) -> list[list[Tally]]:
        rolls: list[list[int]] = [[] for _ in range(self.players)]
        for event in events:
            if type(event) is ev.Rolled:
                rolls[event.side].append(event.first + event.second)
        return [[Tally("rolled", sum(own), 7 * len(own), 35 / 6 * len(own))] for own in rolls]

    def validate(self, state: Position) -> None:
        super().validate(state)
        check_position(state, self.board, self.options, self.players)
