"""The command that prints a battle's odds."""

from typing import Annotated

import msgspec
from typer import Argument

from whomp.core.capitals.force import NONE, read_force, write_force
from whomp.core.capitals.options import dice_rule
from whomp.core.errors import NotationError
from whomp.core.options import split_rules
from whomp.core.registry import new_game
from whomp.tui.cli import options as opt
from whomp.tui.cli.output import print_json, print_table

ForceText = Annotated[str, Argument(help="infantry/cavalry/cannon, such as 5/3/1")]


def odds(
    attack: ForceText,
    defence: ForceText,
    preset: opt.Preset = "written",
    map_name: opt.MapName = "world",
    rule: opt.Rules = None,
    as_json: opt.AsJson = False,
) -> None:
    """The odds of a Capitals battle fought to the end, the cheapest units lost first."""
    from whomp.core.capitals.odds import battle_odds  # brings in numpy

    forces = read_force(attack), read_force(defence)
    if NONE in forces:
        raise NotationError("each side needs at least one unit")
    board, house_rules = opt.find_board(map_name), split_rules(rule or ())
    game = new_game("capitals", 2, board=board, preset=preset, rules=house_rules)
    result = battle_odds(*forces, dice_rule(game.rules))
    if as_json:
        print_json(msgspec.to_builtins(result))
        return
    digits, kind = (2, "exact") if result.exact else (0, "an estimate")
    print(" against ".join(map(write_force, forces)), f"({kind})")
    print_table(
        [
            ("Attacker takes it", f"{result.attacker_survives:.{digits}%}"),
            ("Defender survives", f"{result.defender_survives:.{digits}%}"),
            ("Both destroyed (defender holds)", f"{result.both_destroyed:.{digits}%}"),
            ("Attackers left, on average", f"{result.expected_attackers_left:.{digits}f}"),
            ("Defenders left, on average", f"{result.expected_defenders_left:.{digits}f}"),
        ]
    )
