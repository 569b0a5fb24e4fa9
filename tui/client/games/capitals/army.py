"""Capitals' army pane: how the sides stand."""

from typing import cast

from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.games.standings import lead_words, row_words, turn_mark
from whomp.tui.client.lines import Line, Span, bar, bold, dim, first_fitting, fit, joined, line

_FIGURES_WIDTH = 31


def unit_totals(scene: Scene[Position]) -> list[int]:
    totals = [0] * scene.game.sides
    for land, side in enumerate(scene.state.owners):
        totals[side] += sum(scene.state.garrison(land))
    return totals


def _ranks(scene: Scene[Position]) -> list[tuple[int, int]]:
    game = cast(Capitals, scene.game)
    return [game.rank(scene.state, seat) for seat in range(game.players)]


def _stars(scene: Scene[Position], side: int) -> Span:
    return Span("★" * scene.state.capitals_held(side), scene.who(side).role)


def army_row(scene: Scene[Position], width: int) -> Line:
    """The players who are left, the leader first."""
    state, totals, ranks = scene.state, unit_totals(scene), _ranks(scene)
    seats = sorted((s for s in state.order if ranks[s][1]), key=ranks.__getitem__, reverse=True)
    tie, lead = row_words(scene, ranks)

    def row(named: bool, figures: str, key: str) -> Line:
        entries = []
        for seat in seats:
            who = scene.who(seat) if named else scene.chip(seat, scene.letter(seat))
            leads = lead if seat == seats[0] else ""
            stars = line(" ", _stars(scene, seat)) if ranks[seat][0] else []
            entries.append(line(who, leads, stars, figures.format(ranks[seat][1], totals[seat])))
        return line(tie, joined("  ", entries), dim(key))

    wordings = [row(True, " {} land {} units", "")]
    wordings += [row(named, " {}/{}", "  land/units") for named in (True, False)]
    return first_fitting([*wordings, row(False, " {}/{}", ""), row(False, " {}", " land")], width)


def army_table(scene: Scene[Position], width: int) -> list[Line]:
    state, game, totals = scene.state, cast(Capitals, scene.game), unit_totals(scene)
    name_width = min(24, max(11, width - _FIGURES_WIDTH - 6))
    bar_width = min(12, width - name_width - _FIGURES_WIDTH)
    leader = fit(line(" ", lead_words(scene, _ranks(scene), name_width - 2)), name_width)
    table = [line(leader, dim(f"capitals land units{'':{bar_width}}income cards"))]
    for side in (*state.order, *range(game.players, game.sides)):
        name = line(turn_mark(scene, side), scene.chip(side), " ", scene.who(side))
        kind = line(name, dim(" " + scene.kind(side)))
        row = fit(first_fitting([kind, name], name_width), name_width)
        if lands := state.owners.count(side):
            strength = bar(totals[side], max(totals), bar_width, scene.who(side).role)
            row += line(fit(line(" ", _stars(scene, side)), 8), f"{lands:4}")
            row += line(bold(f"{totals[side]:6} "), strength)
            if side < game.players:
                row += line(f"{game.next_income(state, side):5}{len(state.hands[side]):6}")
        table.append(row if lands else line(row, dim(" eliminated")))
    return table
