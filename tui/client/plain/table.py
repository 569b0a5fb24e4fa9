"""The commands at a table, and playing a move."""

from collections.abc import Sequence
from functools import partial

from whomp.core.errors import IllegalAction
from whomp.core.game import CHANCE, Action, State
from whomp.core.options import split_rules
from whomp.core.spelling import read_choice
from whomp.tui.client.games.registry import PRESENTERS
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.games.terms import way_out_question
from whomp.tui.client.lines import Line, line, sentence
from whomp.tui.client.plain import looking
from whomp.tui.client.plain.commands import Answer, Command, Offers
from whomp.tui.client.plain.narrator import Narrator
from whomp.tui.client.session import Session
from whomp.tui.protocol import requests as ask
from whomp.tui.protocol.errors import Refused, Stale
from whomp.tui.protocol.permissions import Right
from whomp.tui.protocol.updates import Update, WayOut

_MOST_MOVES = 12  # more are too many to listen to


class AtTable:
    def __init__(self, session: Session, offers: Offers, first: Update) -> None:
        self._session, self._call, self._offers = session, session.link.call, offers
        self.scene = Scene[State](first)
        self._presenter = PRESENTERS[self.scene.game.name](self.scene)
        self.narrator = Narrator(self._presenter)
        self._way_out_told: WayOut | None = None

    @property
    def plays_by_itself(self) -> bool:
        """Whether the game will go on with nobody typing anything."""
        status, state = self.scene.status, self.scene.state
        is_judged = status.puzzle and status.puzzle.verdict
        if state.over or status.deciding or status.paused or is_judged or not status.begun:
            return False
        seat = status.seats[state.actor]
        return state.actor == CHANCE or seat.mine or bool(seat.bot)

    def commands(self) -> list[Command]:
        own = [
            Command("moves [TERRITORY]", "the usual moves; a number then plays one", self._moves),
            Command("look [TERRITORY]", "a place and its neighbours, or a continent", self._look),
            Command("armies", "how the players stand", self._armies),
            Command("threats", "what rivals can do to you next turn", self._threats),
            Command("hint", "a good move, and why", self._hint, Right.HINT),
            Command("undo", "take back your last move", self._undo, Right.UNDO),
            Command("rules [HEADING]", "the rule that applies now, or another", self._rules),
            Command("orders [KEY=VALUE]", "standing orders", self._orders, Right.SET_ORDERS),
            Command("save [NAME]", "keep a copy; a game also saves itself", self._save, Right.SAVE),
            Command("resign", "give up the game, or your seat", self._resign, Right.RESIGN),
        ]
        with_others = [
            Command("say TEXT", "chat", lambda text: self._call(ask.Chat(text)), Right.CHAT),
            Command(
                "invite NAME", "keep a seat", lambda n: self._call(ask.Invite(n)), Right.INVITE
            ),
            Command("start", "begin the game", lambda _: self._call(ask.Begin()), Right.BEGIN),
            Command("pause", "ask for a pause, or end one", self._pause, Right.PAUSE),
            Command("rematch", "offer one", lambda _: self._call(ask.Rematch()), Right.REMATCH),
        ]
        return own + (with_others if self._session.is_hosted else [])

    def about_moves(self) -> Line:
        return line(self._presenter.notation_help)

    def _require_decision(self) -> None:
        if not self.scene.status.deciding:
            raise Refused("it is not your turn")

    async def play(self, text: str) -> None:
        self._require_decision()
        await self._submit(self._presenter.read_move(text))

    async def _submit(self, moves: Sequence[Action]) -> None:
        scene, texts = self.scene, tuple(map(self.scene.game.format, moves))
        try:
            scene.game.check(scene.state, moves[0])
        except IllegalAction as error:
            raise IllegalAction(self._presenter.in_words(str(error))) from None
        await self._call(ask.Submit(scene.revision, scene.state.actor, texts))

    async def _moves(self, name: str) -> list[Line]:
        self._require_decision()
        moves = self._presenter.usual_moves(self.scene.board.find(name) if name else None)
        shown = (
            moves if len(moves) <= _MOST_MOVES + 1 or name else [*moves[:_MOST_MOVES], moves[-1]]
        )
        offers = [
            (line(words, f" ({notation})"), partial(self.play, notation))
            for notation, words in shown
        ]
        more = f"There are {len(moves) - len(shown)} more: name a territory after moves."
        return [
            *(self._offers.make(offers) or [line("No move concerns that territory.")]),
            line(more if len(moves) > len(shown) else ""),
        ]

    async def _look(self, name: str) -> list[Line]:
        return looking.look(self._presenter, name)

    async def _armies(self, _: str) -> list[Line]:
        return self._presenter.standings()

    async def _threats(self, _: str) -> list[Line]:
        return looking.threats(self._presenter)

    async def _rules(self, heading: str) -> list[Line]:
        sections = self._presenter.rule_sections()
        return looking.rules(
            sections[read_choice("heading", heading or self._presenter.topic(), sections)]
        )

    async def _hint(self, _: str) -> list[Line]:
        self._require_decision()
        scene, presenter, revision = self.scene, self._presenter, self.scene.revision
        hint = await self._call(ask.Hint(revision))
        if not (moves := hint.moves) or revision != scene.revision:
            raise Stale("the game has moved on")
        actions = [scene.game.parse(move, scene.state) for move in moves]
        words, reason, _marks = presenter.advise(scene.state, actions)
        advice = line(sentence(presenter.in_words(f"{words}: {reason}")))
        offer = advice, partial(self._submit, actions[:1])
        return [line(hint.remark), line(f"Hint: {moves[0]}"), *self._offers.make([offer])]

    async def _undo(self, _: str) -> list[Line]:
        self._require_decision()
        await self._call(ask.Undo(self.scene.revision, self.scene.state.actor))
        self.narrator.after_undo()
        return [line("Your move is taken back.")]

    async def _orders(self, text: str) -> list[Line]:
        scene, seat, helps = self.scene, self.scene.reader, self._presenter.rule_help
        if seat is None or not scene.game.standing_orders:
            raise Refused("you have no standing orders in this game")
        if orders := split_rules(text.split()):
            await self._call(ask.SetOrders(seat, orders))
        now = scene.status.seats[seat].orders or {}
        given = {key: value for key, value in now.items() if key in orders}
        await self._session.remember_orders(self._presenter.orders_to_remember(given))
        return [line(f"{key} is {value}. {helps.get(key, '')}") for key, value in now.items()]

    async def _save(self, name: str) -> list[Line]:
        async def save(confirmed: bool) -> list[Line]:
            return [line(f"Saved as {await self._call(ask.Save(name, confirmed))}.")]

        return await self._offers.once_confirmed(save)

    async def _resign(self, word: str) -> list[Line]:
        if not self.scene.status.begun:
            raise Refused("the game has not begun; type leave")
        if word.lower() != "yes":
            self._way_out_told = self.scene.status.way_out
            return [line(f"{way_out_question(self.scene.status).text} To do it, type resign yes.")]
        await self._call(ask.Resign(self._way_out_told or self.scene.status.way_out))
        return []

    def _pause(self, _: str) -> Answer:
        return self._call(ask.Pause(not self.scene.has_asked_for_pause))
