"""The rules of Capitals: the course of a turn, and who has won."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar, cast

from whomp.core.board.model import Board
from whomp.core.capitals import actions as act
from whomp.core.capitals import cards, choices, dealing, notation, position_text
from whomp.core.capitals import events as ev
from whomp.core.capitals.battle import Combat
from whomp.core.capitals.force import NONE, cost, minus, plus
from whomp.core.capitals.invariants import check_position
from whomp.core.capitals.legality import seat_objection
from whomp.core.capitals.options import (
    HOUSE_RULES,
    MOST_WITH_NEUTRAL,
    STANDING_ORDERS,
    Options,
    balanced_rules,
    campaign_rules,
)
from whomp.core.capitals.state import HIDDEN, Battle, Position
from whomp.core.errors import SetupError, require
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
from whomp.core.teams import draw_order


class Capitals(Game[Position]):
    name = "capitals"
    state_type = Position
    event_types = ev.EVENT_TYPES
    house_rules = HOUSE_RULES
    standing_orders = STANDING_ORDERS
    short_game: ClassVar = {"crowns": "10"}

    def __init__(self, board: Board, players: int, rules: Mapping[str, str]) -> None:
        super().__init__(board, players, rules)
        self.options = Options.read(self.rules, players, self.team_of)
        self.sides = players + self.options.neutral
        self._need_territories(2 * self.sides)
        self._combat = Combat(players, self.options.dice, self._conquer)

    @classmethod
    def presets(cls, players: int, territories: int, team: int) -> dict[str, dict[str, str]]:
        campaign = campaign_rules(players, territories, team)
        return {"written": {}, "balanced": balanced_rules(players), "campaign": campaign}

    def start(self) -> Position:
        size = self.board.size
        return Position(
            owners=[0] * size,
            units=[NONE] * size,
            hands=((),) * self.players,
            crowns=(0,) * self.players if self.options.crowns else (),
        )

    def income(self, state: Position, seat: int, round_: int) -> int:
        """The points that `seat` would get, as the board stands, in its turn of `round_`."""
        owners = state.owners
        points = owners.count(seat) // 3 * 2
        if self.options.continents:
            for name, lands in self.board.continents.items():
                if all(owners[land] == seat for land in lands):
                    points += self.board.data.continents[name]
            points = max(points, 0)  # a bonus may be negative
        if self.options.stagger and round_ == 1:
            points = points * (state.order.index(seat) + 1) // self.players
        if round_ == 1 and seat == state.order[0]:
            points = max(0, points - self.options.handicap)
        return points

    def next_income(self, state: Position, seat: int) -> int:
        """The points that `seat` would get, as the board stands, when its next turn begins."""
        return self.income(state, seat, state.next_round(seat))

    def plays_again(self, state: Position, seat: int) -> bool:
        limit = self.options.round_limit
        return seat in state.owners and not 0 < limit < state.next_round(seat)

    def rank(self, state: Position, seat: int) -> tuple[int, ...]:
        """Return the team's crowns, capitals and territories, which decide at a round limit."""
        lands = self.pooled(self.standing(state), seat)
        crowns = self.pooled(state.crowns, seat) if state.crowns and lands else 0
        pools = crowns, self.capitals_held(state, seat), lands
        return tuple(self.per_head(pool, seat) for pool in pools)

    def capitals_held(self, state: Position, side: int) -> int:
        """How many capitals `side` and its partners hold."""
        return sum(state.owners[land] in self.team_of[side] for land in state.capitals)

    def crowns_short(self, state: Position, seat: int) -> int:
        """How many more crowns the team of `seat` needs."""
        return self.share_of_target(self.options.crowns, seat) - self.pooled(state.crowns, seat)

    def card_kind(self, card: int) -> str | None:
        """`infantry`, `cavalry`, `cannon` or `wild`; None for a hidden card."""
        if card not in range(HIDDEN, self.board.size + cards.WILD_CARDS):
            raise SetupError(f"there is no card {card!r}")
        return None if card == HIDDEN else cards.KINDS[cards.kind_of(card, self.board)]

    def capitals_short(self, state: Position, seat: int) -> int | None:
        """How many more capitals the team needs to win within a round; None if none will do."""
        needed = self.crowns_short(state, seat) if state.crowns else self.sides
        if not self.options.capitals_win or needed > self.sides:
            return None
        return max(0, needed - self.capitals_held(state, seat))

    def has_enough_capitals(self, state: Position, side: int) -> bool:
        """Whether `side` holds enough capitals to win. The neutral never wins."""
        return side < self.players and self.capitals_short(state, side) == 0

    def objection(self, state: Position, action: Action) -> str | None:
        if state.actor != CHANCE:
            return seat_objection(state, action, self.board, self.options)
        match state.phase, action:
            case "deal", act.Deal():
                fair = dealing.has_even_shares(action, self.players, self.sides, self.board.size)
            case "volley", act.Volley() if state.battle:
                fair = self._combat.fits(state.battle, action)
            case "draw", act.Draw(card):
                fair = card in cards.unseen(state, self.board)
            case _:
                fair = False
        return None if fair else "the dice and the deck cannot give that now"

    def chance(self, state: Position, rng: Random) -> Action:
        if state.battle:
            return self._combat.roll(state.battle, rng)
        if state.phase == "draw":
            return act.Draw(rng.choice(cards.unseen(state, self.board)))
        if self.deals_fairly:
            return self.fair_deal(rng)
        return dealing.shuffle(draw_order(self.teams, rng), self.sides, self.board.size, rng)

    def likely_even_deal(self, order: tuple[int, ...], rng: Random) -> Action:
        return dealing.likely_even(self.board, order, self.sides, self.team_of, rng)

    def _dealt_to(self, order: tuple[int, ...], deal: Action) -> Action:
        return dealing.dealt_to(order, cast(act.Deal, deal))

    def _suits_book(self) -> bool:
        return self.options.neutral == (self.players <= MOST_WITH_NEUTRAL)

    def apply(self, state: Position, action: Action, events: Events = None) -> None:
        if state.battle:
            self._apply_in_battle(state, state.battle, action, events)
        elif type(action) is act.Attack:
            self._combat.begin(state, action, events)
        elif type(action) is act.End:
            self._end_phase(state, events)
        elif type(action) is act.Move:
            self._move(state, action, events)
        elif type(action) is act.Buy:
            state.units[action.land] = plus(state.units[action.land], action.force)
            state.points -= cost(action.force)
            if events is not None:
                events.append(ev.Bought(state.turn, action.land, action.force))
        elif type(action) is act.Draw:
            cards.set_hand(state, state.turn, (*state.hands[state.turn], action.card))
            if events is not None:
                events.append(ev.Drew(state.turn, action.card))
            self._next_turn(state, events)
        elif type(action) is act.Trade:
            self._trade(state, action.cards, events)
        elif type(action) is act.Found:
            self._found(state, action.land, events)
        elif type(action) is act.Place:
            self._place(state, action, events)
        elif type(action) is act.Deal:
            dealing.lay_out(state, action, events)
            self._next_to_place(state, events)

    def _apply_in_battle(
        self, state: Position, battle: Battle, action: Action, events: Events
    ) -> None:
        if type(action) is act.Volley:
            self._combat.volley(state, battle, action, events)
        elif type(action) is act.Fight:
            state.phase, state.actor = "volley", CHANCE
        elif type(action) is act.Lose:
            self._combat.lose(state, battle, action.force, events)
        elif type(action) is act.Defend:
            self._combat.defend(state, battle, action.force)
        elif type(action) is act.Press:
            self._combat.press(state, battle, action.force, events)
        elif type(action) is act.Retreat:
            self._combat.retreat(state, battle, action.force, events)

    def _move(self, state: Position, move: act.Move, events: Events) -> None:
        state.units[move.origin] = minus(state.units[move.origin], move.force)
        state.units[move.target] = plus(state.units[move.target], move.force)
        state.arrived.append((move.target, move.force))
        if events is not None:
            events.append(ev.Moved(state.turn, move.origin, move.target, move.force))
            if (owner := state.owners[move.target]) != state.turn:
                events.append(ev.HandedOver(state.turn, owner, move.force))

    def _place(self, state: Position, place: act.Place, events: Events) -> None:
        seat, left = state.turn, state.unplaced
        state.units[place.land] = plus(state.units[place.land], place.force)
        state.unplaced = (*left[:seat], minus(left[seat], place.force), *left[seat + 1 :])
        if events is not None:
            events.append(ev.Placed(seat, place.land, place.force))
        self._next_to_place(state, events)

    def _next_to_place(self, state: Position, events: Events) -> None:
        for seat in state.order:
            if state.unplaced[seat] != NONE:
                state.phase, state.actor, state.turn = "place", seat, seat
                return
        self._pass_turn(state, state.order[0], 1, events)

    def _trade(self, state: Position, traded: tuple[int, ...], events: Events) -> None:
        seat, points = state.turn, cards.set_value(traded, self.board)
        cards.discard(state, seat, traded)
        state.points += points
        if events is not None:
            events.append(ev.Traded(seat, traded, points))

    def _found(self, state: Position, land: int, events: Events) -> None:
        by_card = state.phase != "depot"
        state.depots += (land,)
        if not by_card:
            state.phase = "buy"
        elif land not in state.shown:
            state.shown += (land,)
        if events is not None:
            events.append(ev.Founded(state.turn, land, by_card))

    def _conquer(self, state: Position, land: int, events: Events) -> None:
        seat, victim, owners = state.turn, state.owners[land], state.owners
        owners[land], state.conquered = seat, True
        if self.options.conquests:
            state.taken += 1
        if events is not None:
            events.append(ev.Decided("taken", land in state.depots))
        if land in state.depots:
            state.depots = tuple(depot for depot in state.depots if depot != land)
        if victim < self.players and victim not in owners:
            if events is not None:
                events.append(ev.Eliminated(seat, victim, len(state.hands[victim])))
            cards.take_hand(state, seat, victim)
            if set(owners) <= {*self.team_of[seat], self.players}:
                self._finish(state, self.team_of[seat], "world", events)
                return
        if (
            land in state.capitals
            and not self.options.hold
            and self.has_enough_capitals(state, seat)
        ):
            self._finish(state, self.team_of[seat], "capitals", events)

    def _end_phase(self, state: Position, events: Events) -> None:
        if state.phase == "buy":
            state.phase, state.points = "attack", 0
        elif state.phase == "attack":
            state.phase = "move"
        else:
            state.arrived = []
            # Counted, not listed, so that it holds for a view with hidden hands too.
            undealt = self.board.size + cards.WILD_CARDS - sum(map(len, state.hands))
            if state.conquered and undealt:
                if undealt == len(state.traded):
                    cards.reshuffle(state, self.board)
                state.phase, state.actor = "draw", CHANCE
            else:
                self._next_turn(state, events)

    def _next_turn(self, state: Position, events: Events) -> None:
        place, round_ = state.order.index(state.turn), state.round
        while True:
            place = (place + 1) % self.players
            round_ += place == 0
            if state.order[place] in state.owners:
                break
        self._pass_turn(state, state.order[place], round_, events)

    def _pass_turn(self, state: Position, seat: int, round_: int, events: Events) -> None:
        if 0 < self.options.round_limit < round_:
            self._finish(state, self.leaders(state, range(self.players)), "round-limit", events)
        elif state.crowns and state.capitals_held(seat) >= self.crowns_short(state, seat):
            self._award_crowns(state, seat, events)
            self._finish(state, self.team_of[seat], "crowns", events)
        elif not state.crowns and self.has_enough_capitals(state, seat):
            self._finish(state, self.team_of[seat], "capitals", events)
        else:
            self._begin_turn(state, seat, round_, events)

    def _begin_turn(self, state: Position, seat: int, round_: int, events: Events) -> None:
        state.actor, state.turn, state.round, state.conquered = seat, seat, round_, False
        state.points, state.taken = self.income(state, seat, round_), 0
        state.phase = "buy" if state.recruiting(seat) else "depot"
        if events is not None:
            events += [TurnBegan(seat, round_), ev.Earned(seat, state.points)]
        self._award_crowns(state, seat, events)

    def _award_crowns(self, state: Position, seat: int, events: Events) -> None:
        if state.crowns and (held := state.capitals_held(seat)):
            total = state.crowns[seat] + held
            state.crowns = (*state.crowns[:seat], total, *state.crowns[seat + 1 :])
            if events is not None:
                events.append(ev.Crowned(seat, held, self.pooled(state.crowns, seat)))

    def end_early(
        self, state: Position, contenders: Sequence[int], how: EarlyEnding, events: Events
    ) -> None:
        state.units = [state.garrison(land) for land in range(self.board.size)]
        state.battle, state.arrived = None, []
        self._finish(state, self.leaders(state, contenders), how, events)

    def _finish(
        self, state: Position, winners: tuple[int, ...], how: ev.Ending, events: Events
    ) -> None:
        state.winners, state.actor, state.phase = winners, NOBODY, "over"
        if events is not None:
            events.append(ev.Ended(how))

    def moves(self, state: Position) -> list[Action]:
        return choices.usual_moves(state, self.board, self.options)

    def random_move(self, state: Position, rng: Random) -> Action:
        return choices.random_move(state, self.board, self.options, rng)

    def automatic(self, state: Position, orders: Orders) -> Action | None:
        return choices.automatic_move(state, self.board, self.options, orders)

    def irreversible(self, state: Position, action: Action) -> str | None:
        shows = type(action) is act.Trade or (type(action) is act.Found and state.phase != "depot")
        return "a card that was shown cannot be taken back" if shows else None

    def format(self, action: Action) -> str:
        return notation.write(action, self.board)

    def parse(self, text: str, state: Position) -> Action:
        return notation.read(text, self.board, self.players)

    def _position_fields(self, state: Position) -> dict[str, object]:
        return position_text.write_fields(state, self.board)

    def _read_position_fields(self, fields: Fields) -> Position:
        return position_text.read_fields(fields, self.start(), self.board)

    def redact(self, state: Position, seat: int | None) -> Position:
        seen = state.copy()
        cards.hide_hands(seen, self._sees_hands_of(seat))
        return seen

    def redact_event(self, event: Event, seat: int | None) -> Event:
        if type(event) is ev.Drew and event.side not in self._sees_hands_of(seat):
            return ev.Drew(event.side, HIDDEN)
        return event

    def _sees_hands_of(self, seat: int | None) -> tuple[int, ...]:
        return () if seat is None or seat < 0 else self.team_of[seat]

    def deal(self, state: Position, rng: Random) -> Position:
        full = state.copy()
        cards.deal_hidden(full, self.board, rng)
        return full

    def holder(self, state: Position, land: int) -> int:
        return state.owners[land]

    def steps_to(self, state: Position, seat: int, land: int) -> int:
        largest = max(state.lands_of(seat), key=lambda own: cost(state.units[own]), default=land)
        return self.board.distances_to[land][largest]

    def still_plays(self, state: Position, seat: int) -> bool:
        return seat in state.owners

    def standing(self, state: Position) -> Sequence[int]:
        return [state.owners.count(seat) for seat in range(self.players)]

    def scores(self, state: Position) -> Sequence[int]:
        own = state.crowns or self.standing(state)
        return [self.pooled(own, seat) for seat in range(self.players)]

    def luck(self, events: Iterable[Event]) -> list[list[Tally]]:
        from whomp.core.capitals.luck import tally_battles  # brings in numpy

        return tally_battles(events, self.sides, self.options.dice)[: self.players]

    def validate(self, state: Position) -> None:
        super().validate(state)
        if state.phase == "deal":
            require(state == self.start(), "the board was changed before the deal")
        else:
            check_position(state, self.board, self.options, self.players)
            won = state.crowns and any(self.crowns_short(state, seat) <= 0 for seat in state.order)
            require(state.over or not won, "play goes on after enough crowns to win")
