"""Two people and a bot at one table, over real SSH connections."""

import asyncio

import pytest

from tests.support.games import some_match, store_match
from tests.support.hosting import Server, new_key
from whomp.saves.club.codes import key_id
from whomp.saves.match import Terms

DOWN, UP, RIGHT, LEFT = "\x1b[B", "\x1b[A", "\x1b[C", "\x1b[D"
END, HOME = "\x1b[F", "\x1b[H"
# What to press for each prompt: the people place, defend and pass, and the bot does the rest.
ANSWERS = {"place for me": "a", "always everything": "w", "end anyway": "y", "place": "\r"}
ANSWERS |= {"new depot": "\r", "must trade": "t\r", "": "e"}


async def play(visitors, until):
    async def one(visitor):
        while until not in visitor.text:
            bar = visitor.text.split("\n")[-1]
            if ": " in bar:
                visitor.send(next(keys for words, keys in ANSWERS.items() if words in bar))
            await asyncio.sleep(0.1)

    try:
        await asyncio.wait_for(asyncio.gather(*map(one, visitors)), 90)
    except TimeoutError:
        pytest.fail("\n".join(visitor.text for visitor in visitors))


async def come_back(server, key):
    visitor = await server.visit(key, (120, 40))
    await visitor.sees("Continue")
    await visitor.does("c", "Armies")
    visitor.send("+++")
    return visitor


@pytest.mark.parametrize("game", ["propaganda", "capitals"])
async def test_they_finish_a_game_through_a_drop_and_a_killed_server(tmp_path, game):
    keys = new_key(), new_key()
    with Server(tmp_path) as server:
        ada, bea = [
            await server.visit(key, (120, 40), username=name)
            for key, name in zip(keys, ("ada", "bea"), strict=True)
        ]
        await ada.sees("Open a table")
        # Choose the game, a limit of three rounds, and start.
        await ada.does(
            "o" + DOWN + RIGHT * (game == "capitals") + END + "\r" + END + "3" + DOWN + "\r",
            "waiting for players",
        )
        await bea.sees("Join or watch")
        await bea.does("j", "2 open seats  ada")
        await bea.does("\r", "The opener starts")
        await bea.sees("Rules: Campaign, with round-limit=3.")
        bea.send("chello [/\r")
        await ada.sees("bea: hello [/")
        ada.send("\r+++")
        await play((ada, bea), "Round 1")
        bea.drop()
        await ada.sees("bea has left")
        bea = await come_back(server, keys[1])
        await play((ada, bea), "Round 2 of 3")
        server.process.kill()
        server.process.wait()
        server.start()
        await play([await come_back(server, key) for key in keys], "Game over")
        assert "Traceback" not in server.log


async def test_a_battle_goes_on_after_a_restart(tmp_path, home):
    match = some_match(
        "capitals", until=lambda s: s.phase == "defend" and s.actor != s.turn, preset="balanced"
    )
    keys, attacker = (new_key(), new_key()), match.table.state.turn
    for seat, key in zip(match.seats, keys, strict=True):
        seat.bot, seat.owner = None, key_id(key.get_fingerprint("sha256"))
        seat.orders["roll"] = "ask"
    match.terms = Terms(match.seats[0].owner)
    store_match(home / "hosted", match)
    with Server(tmp_path) as server:
        defender = await come_back(server, keys[1 - attacker])
        await defender.sees("defend with")
        server.process.terminate()
        assert "The host is stopping" in await defender.farewell()
        server.process.wait()
        server.start()
        await (await come_back(server, keys[1 - attacker])).sees("defend with")
