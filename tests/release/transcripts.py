"""Whole games as text: every move, roll and event, the legal moves, and each round's position.

`python -m tests.release.transcripts` records the games that have no file, and writes the others
again from their own moves. Only a deliberate change to the rules may leave a difference.
"""

import json
from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

import msgspec

from whomp.ai import Budget, make_bot
from whomp.core import CHANCE, Table, new_game, read_map

HERE = Path(__file__).parent
LETTERS = "RBGYPT"
COMMON_FIELDS = "actor", "turn", "round", "order", "winners", "phase"
POSITION_FIELDS = {
    "propaganda": (*COMMON_FIELDS, "tokens", "claims", "scores", "dice", "budget", "declarer"),
    "capitals": (*COMMON_FIELDS, "owners", "units", "capitals", "depots", "hands", "points"),
}


class Recording(NamedTuple):
    game: str
    players: int
    rules: str = ""
    preset: str = "written"
    map_file: str = ""
    seed: int = 1
    random_share: float = 0.25  # of the moves, when it is first recorded

    @property
    def path(self):
        words = self.game, str(self.players), self.preset, Path(self.map_file).stem, self.rules
        name = " ".join(words).replace("=", " ")
        return HERE / "transcripts" / f"{'-'.join(name.split())}.txt"

    def table(self):
        board = read_map(HERE / self.map_file).board if self.map_file else None
        rules = dict(rule.split("=") for rule in self.rules.split())
        game = new_game(self.game, self.players, board=board, preset=self.preset, rules=rules)
        return Table(game, self.seed)


RECORDINGS = [
    Recording("propaganda", 2, random_share=0.1),
    Recording("propaganda", 3, random_share=0.1),
    Recording("propaganda", 6, random_share=0.1),
    Recording("propaganda", 4, preset="balanced", random_share=0.1),
    Recording("propaganda", 5, "push=any round-limit=5"),
    Recording("propaganda", 2, "target=500", random_share=0.4),
    Recording("propaganda", 3, "target=8", seed=118),
    Recording("propaganda", 2, "target=200", map_file="marches.map", seed=5, random_share=0),
    Recording("capitals", 2, seed=3),
    Recording("capitals", 4),
    Recording("capitals", 6, "round-limit=5"),
    Recording("capitals", 3, preset="balanced"),
    Recording("capitals", 2, "neutral=off heavy=on continents=on", seed=2),
    Recording("capitals", 5, "neutral=on stagger=on round-limit=4"),
    Recording("capitals", 3, "victory=world round-limit=25", map_file="marches.map"),
]


def _compact(value):
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":"))


def _position(table):
    fields = POSITION_FIELDS[table.game.name]
    lines = [f"= {name} {_compact(getattr(table.state, name))}" for name in fields]
    return [*lines, f"= standing {_compact(table.game.standing(table.state))}"]


def _step(step):
    actor = "*" if step.actor == CHANCE else LETTERS[step.actor]
    return f"{actor} {step.move} | {_compact(step.events)}"


def transcribe(recording, next_move):
    """The transcript of the game in which `next_move(table)` makes every decision."""
    table, shown_round = recording.table(), None
    game, steps = table.game, table.history.steps
    lines = [_step(step) for step in steps]
    while not table.state.over:
        if table.state.round != shown_round:
            shown_round = table.state.round
            lines += _position(table)
        seat, before = table.state.actor, len(steps)
        legal = sorted(map(game.format, table.view(seat).moves()))
        lines.append(f"? {len(legal)} moves, crc {crc32(' '.join(legal).encode()):08x}")
        table.play(seat, next_move(table))
        lines += map(_step, steps[before:])
    return [*lines, *_position(table)]


def recorded_moves(recording):
    lines = recording.path.read_text("utf-8").splitlines()
    moves = (line[2:].partition(" | ")[0] for line in lines if line[0] in LETTERS)
    return lambda table: next(moves)


def fresh_moves(recording):
    rng = Random(recording.seed)

    def next_move(table):
        level = "random" if rng.random() < recording.random_share else "heuristic"
        view = table.view(table.state.actor)
        return make_bot(level, recording.game).choose(view, Budget(rng=rng))

    return next_move


if __name__ == "__main__":
    for each in RECORDINGS:
        source = recorded_moves if each.path.exists() else fresh_moves
        each.path.write_text("\n".join(transcribe(each, source(each))) + "\n", "utf-8")
