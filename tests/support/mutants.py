"""Saves with something changed in them."""

import hashlib
from pathlib import Path

import msgpack

from tests.support.games import advance
from whomp.saves.codec import Encoder, decode
from whomp.saves.envelope import MAX_BYTES, SaveError
from whomp.tui.client.games.log import Log
from whomp.tui.client.games.luck import luck_report
from whomp.tui.client.games.news import News
from whomp.tui.client.games.registry import presenter_for
from whomp.tui.client.games.scene import Scene
from whomp.tui.protocol.permissions import Permissions
from whomp.tui.server.table.reports import spectator_report

FIXTURES = sorted((Path(__file__).parents[1] / "saves" / "fixtures").glob("*/*.whomp"))
_ODD = [None, True, -3, -1, 0, 1, 2, 5, 7, 41, 44, 10**6, 2**63 - 1, 0.5, float("nan")]
_ODD += ["", "over", "move", "buy", "losses", "draw", "\x1b[2J", b"x", [], [[]], [0, 0, 0], {}]
_FAVOURED_PARTS = ["position"] * 7 + ["steps", "checkpoints", "setup", "terms"]


def resealed(fields):
    """Written as docs/saves.md describes, with nothing but msgpack and hashlib."""
    body = msgpack.packb({**fields, "checksum": bytes(32)})[:-32]
    return body + hashlib.sha256(body).digest()


def mutate(data, rng):
    """One in ten has its bytes changed; the rest a value, with the checksum made right."""
    if rng.random() < 0.1:
        at = rng.randrange(len(data))
        return (
            data[:at]
            + bytes([data[at] ^ 1 << rng.randrange(8)]) * rng.randrange(2)
            + data[at + 1 :] * rng.randrange(2)
        )
    fields = msgpack.unpackb(data)
    holder, key = fields, rng.choice([*fields, *_FAVOURED_PARTS])
    while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.95:
        holder = holder[key]
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    value, chance = holder[key], rng.random()
    if chance < 0.1:
        del holder[key]
    elif chance < 0.2 and isinstance(holder, list):
        holder.insert(key, value)
    elif chance < 0.6 and type(value) is int:
        holder[key] = value + rng.choice((-2, -1, 1, 2, 40))
    else:
        holder[key] = rng.choice(_ODD)
    return resealed(fields)


def try_mutant(data):
    """Whether it opened. If so it has been shown, replayed, played on and saved again."""
    try:
        match, _ = decode(data)
    except SaveError:
        return False
    table = match.table
    presenter = presenter_for(Scene(spectator_report(match, Permissions(), history=True)))
    log = Log(presenter)
    shown = [log.turn(number, detail=True) for number in range(log.turns + 1)]
    shown += [
        presenter.army(60, 20),
        presenter.army(78, 1),
        presenter.turn_row(78),
        News(presenter).two_rows(78),
        presenter.course(),
        presenter.highlight(),
        luck_report(presenter.scene),
    ]
    assert "\\x1b" not in repr(shown)
    for mark in table.history.checkpoints:
        table.game.validate(table.position(mark.step + 3)[1])
    advance(table, rounds=table.state.round + 1)
    table.game.validate(table.state)
    saved = Encoder(match).encode("auto")
    if len(saved) <= MAX_BYTES:  # an army of a million rolls more dice than a save can hold
        decode(saved)
    return True
