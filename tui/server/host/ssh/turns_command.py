"""`ssh HOST turns`. It is answered here: no program is ever run for a client."""

import msgspec

from whomp.core.text import round_name, time_left
from whomp.tui.protocol.club import WaitingTurn

COMMANDS = {("turns",): False, ("turns", "--json"): True}  # and whether each wants JSON


def wants_json(command: str) -> bool | None:
    """Return whether a `turns` command asks for JSON, or None for any other command."""
    return COMMANDS.get(tuple(command[:100].lower().split())) if len(command) < 100 else None


def report(turns: list[WaitingTurn], as_json: bool, now: float) -> str:
    """Format the turns as JSON, or as a line for each game: no text at all if none waits."""
    if as_json:
        return msgspec.json.encode(turns).decode() + "\n"
    return "".join(_line(turn, now) for turn in turns)


def _line(turn: WaitingTurn, now: float) -> str:
    stage = round_name(turn.round)
    left = time_left(turn.deadline, now)
    return f"{turn.table}  {turn.game.title()}, {stage}{left}: {', '.join(turn.players)}\n"
