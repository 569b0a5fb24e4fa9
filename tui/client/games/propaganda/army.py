"""Propaganda's army pane: each player's progress to the call."""

from whomp.core.propaganda.state import UNPLACED, Position
from whomp.core.text import counted
from whomp.tui.client.games.propaganda import rules_of
from whomp.tui.client.games.propaganda.wording import values_by_owner, values_words
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.games.standings import by_team, lead_words, ranked_teams, row_words, turn_mark
from whomp.tui.client.lines import (
    Line,
    Span,
    bar,
    bold,
    cells,
    dim,
    first_fitting,
    fit,
    ink_role,
    joined,
    line,
)

_NAME_WIDTH, _FIGURES_WIDTH = 24, 17


def _score_goal(scene: Scene[Position]) -> int | None:
    """A scenario's, which is shown in place of the game's own target."""
    scenario = scene.scenario
    return scenario.count if scenario and scenario.kind == "score" else None


def _target(scene: Scene[Position], seat: int) -> int:
    return _score_goal(scene) or rules_of(scene).target_of(seat)


def _progress(scene: Scene[Position], seat: int, width: int) -> Line:
    game, role = rules_of(scene), ink_role(scene.team_colour(seat))
    score = game.scores(scene.state)[seat]
    return line(bar(score, _target(scene, seat), width, role), bold(f" {score}"))


def _targets(scene: Scene[Position], seats: list[int]) -> str:
    return " and ".join(dict.fromkeys(str(_target(scene, seat)) for seat in seats))


def army_row(scene: Scene[Position], width: int) -> Line:
    """Return the teams' scores as one row, the leader first."""
    seats, (tie, lead) = ranked_teams(scene), row_words(scene)

    def row(named: bool, bar_width: int) -> Line:
        entries = []
        for seat in seats:
            who = scene.team(seat) if named else scene.team_chips(seat)
            leads = lead if seat == seats[0] else ""
            entries.append(line(who, leads, " ", _progress(scene, seat, bar_width)))
        return line(
            tie, joined("  " if named else " ", entries), dim(f" of {_targets(scene, seats)}")
        )

    wordings = [row(True, bar_width) for bar_width in (20, 12, 8, 5)]
    return first_fitting([*wordings, *(row(False, size) for size in (10, 6, 4, 3))], width)


def army_table(scene: Scene[Position], width: int) -> list[Line]:
    game, state, target = rules_of(scene), scene.state, _targets(scene, by_team(scene))
    name_width = min(_NAME_WIDTH, width // 2 - 3)
    bar_width = min(20, width - name_width - _FIGURES_WIDTH)
    leader = lead_words(scene, name_width - 1)
    table = [cells(fit(line(" ", leader), name_width + 1), dim(f"points, of {target}"))]
    for seat in by_team(scene):
        name = line(turn_mark(scene, seat), scene.chip(seat), " ", scene.who(seat))
        kind = line(name, dim(" " + scene.name_tag(seat)))
        short = game.points_to_declare(state, seat) - game.scores(state)[seat]
        note = dim(f"{short} to go") if short > 0 else Span("may declare", "good")
        if state.declarer in game.team_of[seat]:
            note = Span(" declared ", "alarm")
        who = fit(first_fitting([kind, name], name_width), name_width)
        progress = fit(_progress(scene, seat, bar_width), bar_width + 5)
        table.append(
            cells(line(who, " "), progress, "" if state.over or _score_goal(scene) else note)
        )
    return table


def standings(scene: Scene[Position]) -> list[Line]:
    state, lines = scene.state, []
    for seat in by_team(scene):
        lands = dict.fromkeys(land for land in state.tokens_of(seat) if land != UNPLACED)
        values = {land: values_by_owner(state.tokens_on(land))[seat] for land in lands}
        stacks = [f"the {values_words(values[at])} in {scene.land_name(at)}" for at in lands]
        points = counted(scene.game.scores(state)[seat], "point")
        score = f" ({scene.letter(seat)}) has {points}{scene.agreeing(seat, '', ' as a team')}"
        tokens = f", with {'; '.join(stacks)}" if stacks and not state.over else ""
        lines.append(line(scene.who(seat), score, tokens, "."))
    needed = rules_of(scene).points_to_declare(state)
    return lines if state.over else [*lines, line(f"It takes {needed} to declare.")]
