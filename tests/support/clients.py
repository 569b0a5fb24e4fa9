"""Players who ask a hosted server directly, as any screen might."""

import asyncio

import pytest

from tests.support.games import bot_move, some_match, store_match
from whomp.core import View, WhompError
from whomp.core.packing import unpack_state
from whomp.saves.match import Terms
from whomp.tui.protocol import club
from whomp.tui.protocol import requests as m
from whomp.tui.protocol.updates import Bulletin
from whomp.tui.server.club.arrival import Arrival
from whomp.tui.server.club.online import Visit
from whomp.tui.server.requests.dispatcher import Dispatcher


class Client:
    def __init__(self, server, name, key=None, address="", rejoin_code=""):
        self.updates, self.bulletins, self.farewells = [], [], []
        player = server.membership.log_in(
            Arrival(name, address, key or f"key-{name}", rejoin_code=rejoin_code)
        )
        self.visit = visit = Visit(player, self._receive, self.farewells.append, address)
        self.connection = Dispatcher(server, visit, "instant")
        self.ask, self.leave = self.connection.answer, self.connection.disconnect

    def _receive(self, pushed):
        (self.bulletins if isinstance(pushed, Bulletin) else self.updates).append(pushed)

    @property
    def last(self):
        return self.updates[-1]

    @property
    def status(self):
        return self.last.status

    @property
    def game(self):
        return next(u.game for u in reversed(self.updates) if u.game).setup.build()

    @property
    def state(self):
        return unpack_state(self.game, self.last.state)

    @property
    def notes(self):
        return [note.text for update in self.updates for note in update.notes]

    def may(self, right):
        return self.status.permissions.allows(right)

    async def tables(self):
        return (await self.ask(club.GetLobby())).tables

    async def turns(self):
        return (await self.ask(club.GetAgenda())).turns

    async def refused(self, request, cause):
        with pytest.raises(WhompError, match=cause):
            await self.ask(request)

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition(self.last):
                await asyncio.sleep(0.01)

    async def move(self):
        """As the Normal bot would."""
        game, state = self.game, self.state
        move = game.format(bot_move("heuristic", View(game, state, state.actor)))
        await self.ask(m.Submit(self.last.revision, state.actor, (move,)))

    async def finish_turn(self):
        turn = self.state.round, self.state.turn
        while not self.state.over and (self.state.round, self.state.turn) == turn:
            await self.move() if self.status.deciding else await asyncio.sleep(0.01)


async def first_turns(*clients):
    """Play until everyone has had a turn, so that the game can no longer be called off."""
    async with asyncio.timeout(30):
        while clients[0].state.round < 2:
            mover = next((client for client in clients if client.status.deciding), None)
            await (mover.move() if mover else asyncio.sleep(0.01))


def seated(match, *names, **terms):
    """`match`, with those players in its first seats."""
    for seat, name in zip(match.seats, names, strict=False):
        seat.name, seat.bot, seat.owner = name, None, f"key-{name}"
    match.terms = Terms(f"key-{names[0]}", **terms)
    return match


def at_adas_turn(players=2):
    """Capitals, with cards in every hand."""
    return some_match(
        "capitals",
        players,
        until=lambda s: all(s.hands) and s.actor == s.turn == 0,
        preset="balanced",
    )


def at_beas_defence():
    return some_match(
        "capitals", until=lambda s: (s.phase, s.actor) == ("defend", 1), preset="balanced"
    )


async def shared(server, match=None, **terms):
    """The room, and Ada and Bea in it."""
    match = seated(match or at_adas_turn(), "ada", "bea", **terms)
    file = store_match(server.store.folder.parent, match).name
    ada, bea = Client(server, "ada"), Client(server, "bea")
    for person in (ada, bea):
        await person.ask(m.Resume(file))
    return server.rooms[match.id], ada, bea
