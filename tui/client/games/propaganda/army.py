"""Propaganda's army pane: each player's progress to the call."""

from whomp.core.propaganda.state import UNPLACED, Position, value_of
from whomp.core.text import counted
from whomp.tui.client.games.propaganda.table_rules import rules_of
from whomp.tui.client.games.propaganda.wording import values_words
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.games.standings import lead_words, row_words, turn_mark
from whomp.tui.client.lines import (
    Line,
    Span,
    bar,
    bold,
    cells,
    dim,
    first_fitting,
    fit,
    joined,
    line,
)

_NAME_WIDTH, _FIGURES_WIDTH = 24, 15


def _target(scene: Scene[Position]) -> int:
    return rules_of(scene).options.target


def _progress(scene: Scene[Position], seat: int, width: int) -> Line:
    score = scene.state.scores[seat]
    return line(bar(score, _target(scene), width, scene.who(seat).role), bold(f" {score}"))


def army_row(scene: Scene[Position], width: int) -> Line:
    """Return the players' scores as one row, the leader first."""
    scores = scene.state.scores
    seats = sorted(range(len(scores)), key=lambda seat: -scores[seat])
    tie, lead = row_words(scene, [(score,) for score in scores])

    def row(named: bool, bar_width: int) -> Line:
        entries = []
        for seat in seats:
            who = scene.who(seat) if named else scene.chip(seat, scene.letter(seat))
            leads = lead if seat == seats[0] else ""
            entries.append(line(who, leads, " ", _progress(scene, seat, bar_width)))
        return line(tie, joined("  " if named else " ", entries), dim(f" of {_target(scene)}"))

    wordings = [row(True, bar_width) for bar_width in (20, 12, 8, 5)]
    return first_fitting([*wordings, *(row(False, size) for size in (10, 6, 4, 3))], width)


def army_table(scene: Scene[Position], width: int) -> list[Line]:
    state, target = scene.state, _target(scene)
    name_width = min(_NAME_WIDTH, width // 2 - 3)
    bar_width = min(20, width - name_width - _FIGURES_WIDTH)
    leader = lead_words(scene, [(score,) for score in state.scores], name_width - 1)
    table = [cells(fit(line(" ", leader), name_width + 1), dim(f"points, of {target} to call"))]
    needed = rules_of(scene).points_to_declare(state)
    for seat in state.order or range(scene.game.players):
        name = line(turn_mark(scene, seat), scene.chip(seat), " ", scene.who(seat))
        kind = line(name, dim(" " + scene.name_tag(seat)))
        short = needed - state.scores[seat]
        note = dim(f"{short} to go") if short > 0 else Span("may call", "good")
        if seat == state.declarer:
            note = Span(" called ", "alarm")
        who = fit(first_fitting([kind, name], name_width), name_width)
        progress = fit(_progress(scene, seat, bar_width), bar_width + 5)
        table.append(cells(line(who, " "), progress, "" if state.over else note))
    return table


def standings(scene: Scene[Position]) -> list[Line]:
    state, lines = scene.state, []
    for seat in state.order:
        lands = dict.fromkeys(land for land in state.tokens_of(seat) if land != UNPLACED)
        stacks = [
            f"the {values_words(map(value_of, state.tokens_on(land)))} in {scene.land_name(land)}"
            for land in lands
        ]
        score = f" ({scene.letter(seat)}) has {counted(state.scores[seat], 'point')}"
        tokens = f", with {'; '.join(stacks)}" if stacks and not state.over else ""
        lines.append(line(scene.who(seat), score, tokens, "."))
    needed = rules_of(scene).points_to_declare(state)
    return lines if state.over else [*lines, line(f"It takes {needed} to declare.")]
