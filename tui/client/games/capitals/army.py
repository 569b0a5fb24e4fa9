"""Capitals' army pane: how the sides stand."""

from whomp.core.capitals.state import HIDDEN, Position
from whomp.core.text import counted
from whomp.tui.client.games.capitals import rules_of
from whomp.tui.client.games.capitals.wording import card_words
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.games.standings import by_team, lead_words, ranked_teams, row_words, turn_mark
from whomp.tui.client.lines import (
    Line,
    Span,
    bar,
    bold,
    cell,
    cells,
    dim,
    first_fitting,
    fit,
    ink_role,
    joined,
    line,
    listed,
)

_FIGURES_WIDTH, _CROWNS_WIDTH = 23, 4


def unit_totals(scene: Scene[Position]) -> list[int]:
    totals = [0] * scene.game.sides
    for land, side in enumerate(scene.state.owners):
        totals[side] += sum(scene.state.garrison(land))
    return totals


def _stars(scene: Scene[Position], side: int) -> Span:
    return Span("★" * scene.state.capitals_held(side), scene.who(side).role)


def _crowns_of(scene: Scene[Position], seat: int) -> tuple[int, int]:
    """Return the crowns that the seat's team has, and those that it needs."""
    game = rules_of(scene)
    return game.scores(scene.state)[seat], game.share_of_target(game.options.crowns, seat)


def army_row(scene: Scene[Position], width: int) -> Line:
    """Return the surviving teams' standings as one row, the leader first."""
    game, state, totals = rules_of(scene), scene.state, unit_totals(scene)
    seats, (tie, lead) = ranked_teams(scene), row_words(scene)
    is_uneven = len(set(map(len, game.teams))) > 1

    def row(named: bool, figures: str, key: str) -> Line:
        entries = []
        for seat in seats:
            who = scene.team(seat) if named else scene.team_chips(seat)
            leads = lead if seat == seats[0] else ""
            crowns, target = _crowns_of(scene, seat)
            score = line(bold(f" {crowns}"), dim(f"/{target}" * is_uneven)) if state.crowns else []
            stars = [_stars(scene, member) for member in game.team_of[seat]]
            stars = line(" ", stars) if game.capitals_held(state, seat) else []
            sizes = game.pooled(game.standing(state), seat), game.pooled(totals, seat)
            entries.append(line(who, leads, score, stars, figures.format(*sizes)))
        return line(tie, joined("  ", entries), dim(key))

    if state.crowns:
        goal = "crowns" if is_uneven else f"crowns, of {game.options.crowns}"
        wordings = [row(True, " ({} land, {} units)", f"  {goal}"), row(True, "", f"  {goal}")]
        return first_fitting([*wordings, row(False, "", f"  {goal}"), row(False, "", "")], width)
    wordings = [row(True, " {} land {} units", "")]
    wordings += [row(named, " {}/{}", "  land/units") for named in (True, False)]
    return first_fitting([*wordings, row(False, " {}/{}", ""), row(False, " {}", " land")], width)


def army_table(scene: Scene[Position], width: int) -> list[Line]:
    """Return a table of the sides. Its bars show crowns where those win, and otherwise units."""
    state, game, totals = scene.state, rules_of(scene), unit_totals(scene)
    target = game.options.crowns
    stars_width = game.sides + 1 if target else len("capitals")
    figures_width = _FIGURES_WIDTH + stars_width + (_CROWNS_WIDTH + 1 if target else 0)
    name_width = min(24, max(11, width - figures_width - 6))
    bar_width = max(0, min(12, width - name_width - figures_width))
    leader = fit(line(" ", lead_words(scene, name_width - 2)), name_width)
    headings = ["capitals ", "land ", f"units{'':{bar_width}}", "income ", "cards"]
    if target:
        goal = cell(f"crowns/{target}", bar_width + _CROWNS_WIDTH + stars_width)
        headings = [goal, "land ", "units ", "income ", "cards"]
    table = [cells(leader, *map(dim, headings))]
    for side in (*by_team(scene), *range(game.players, game.sides)):
        name = line(turn_mark(scene, side), scene.chip(side), " ", scene.who(side))
        kind, role = line(name, dim(" " + scene.name_tag(side))), scene.who(side).role
        who = line(fit(first_fitting([kind, name], name_width - 1), name_width - 1), " ")
        if not (lands := state.owners.count(side)):
            table.append(cells(who, dim(" eliminated")))
            continue
        crowns = fit(_crowns(scene, side, bar_width), bar_width + _CROWNS_WIDTH) if target else []
        stars = fit(line(" ", _stars(scene, side)), stars_width)
        units = line(bold(f"{totals[side]:6} "))
        units += [] if target else bar(totals[side], max(totals), bar_width, role)
        row = [who, crowns + stars, line(f"{lands:4}"), units]
        if side < game.players:
            row += [line(f"{game.next_income(state, side):5}"), line(f"{len(state.hands[side]):6}")]
        table.append(cells(*row))
    return table


def _crowns(scene: Scene[Position], side: int, bar_width: int) -> Line:
    if side >= scene.game.players:
        return []
    crowns, target = _crowns_of(scene, side)
    role = ink_role(scene.team_colour(side))
    return line(bar(crowns, target, bar_width, role), bold(f" {crowns}"))


def standings(scene: Scene[Position]) -> list[Line]:
    state, game, totals, lines = scene.state, rules_of(scene), unit_totals(scene), []
    for side in (*by_team(scene), *range(game.players, game.sides)):
        capitals = [scene.land_name(land) for land in state.capitals if state.owners[land] == side]
        facts = [
            counted(len(capitals), "capital") + (f" ({', '.join(capitals)})" if capitals else ""),
            counted(state.owners.count(side), "territory", "territories"),
            counted(totals[side], "unit"),
        ]
        if side < game.players:
            shared = " as a team" if game.partners_of(side) else ""
            crowns = (
                ["{} of {} crowns".format(*_crowns_of(scene, side)) + shared]
                if state.crowns
                else []
            )
            facts = [*crowns, *facts, counted(len(state.hands[side]), "card")]
            facts.append(f"an income of {game.next_income(state, side)}")
        said = line(" has ", listed([*map(line, facts)])) if side in state.owners else " is out"
        lines.append(line(scene.who(side), said, "."))
    for side in state.order:
        if cards := [line(card_words(scene, card)) for card in state.hands[side] if card != HIDDEN]:
            lines.append(line(scene.who(side), " holds ", listed(cards), "."))
    return lines
