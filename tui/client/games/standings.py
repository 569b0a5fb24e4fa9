"""Whose turn it is, how far it has got, and who leads, as both games show them."""

from collections.abc import Sequence

from whomp.core.game import S
from whomp.core.text import counted
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, Span, bold, dim, first_fitting, joined, line, width_of


def turn_mark(scene: Scene[S], side: int) -> Span:
    return Span("▶" if side == scene.state.turn and not scene.state.over else " ", "accent")


def ranked_teams(scene: Scene[S]) -> list[int]:
    """Return the first to play of each team that is still in, the leader first."""
    game, state = scene.game, scene.state
    order = state.order or range(game.players)
    firsts = [seat for seat in order if seat == min(game.team_of[seat], key=order.index)]
    playing = (seat for seat in firsts if game.team_still_plays(state, seat))
    return sorted(playing, key=lambda seat: game.rank(state, seat), reverse=True)


def by_team(scene: Scene[S]) -> list[int]:
    """Return the seats in order of play, but with partners next to each other."""
    game, order = scene.game, scene.state.order or range(scene.game.players)
    return sorted(order, key=lambda seat: min(map(order.index, game.team_of[seat])))


def _leader(scene: Scene[S]) -> int | None:
    leaders = scene.game.leaders(scene.state, range(scene.game.players))
    return leaders[0] if leaders == scene.game.team_of[leaders[0]] else None


def row_words(scene: Scene[S]) -> tuple[Span, Span]:
    """Return what goes before and after the first name in a ranked row: "Tie: " or " leads"."""
    game, state, leader = scene.game, scene.state, _leader(scene)
    if state.over or not any(any(game.rank(state, seat)) for seat in range(game.players)):
        return Span(""), Span("")
    if leader is None:
        return bold("Tie: "), Span("")
    return Span(""), bold(scene.agreeing(leader, " leads", " lead"))


def lead_words(scene: Scene[S], width: int) -> Line:
    if scene.state.over or (leader := _leader(scene)) is None:
        return [] if scene.state.over else [dim("No leader")]
    chips = [scene.chip(member) for member in scene.game.team_of[leader]]
    verb = bold(scene.agreeing(leader, " leads", " lead"))
    names = scene.team(leader), chips, scene.team_chips(leader)
    return first_fitting([line(name, verb) for name in names], width)


def team_label(scene: Scene[S], seat: int, width: int) -> Line:
    """Label a seat's team in a chart: by its name if it is alone, and else as it fits."""
    if not scene.game.partners_of(seat):
        return line(scene.chip(seat), " ", scene.who(seat))
    chips = [scene.chip(member) for member in scene.game.team_of[seat]]
    all_fit = all(width_of(scene.team(team[0])) <= width for team in scene.game.teams)
    return scene.team(seat) if all_fit else first_fitting([chips, scene.team_chips(seat)], width)


def teams_in_words(scene: Scene[S]) -> Line:
    """Such as "Ada and Owl against Bea and Cem"."""
    return joined(" against ", (scene.team(team[0]) for team in scene.game.teams))


def phases_line(round_: int, round_limit: int, phases: Sequence[str], now: str) -> Line:
    if not round_:
        length = f" · a game of {counted(round_limit, 'round')}" if round_limit else ""
        return line(bold("Set-up"), dim(length))
    limit = f"of {round_limit} " if round_limit else ""
    steps = ([Span(f" {p.title()} ", "chosen") if p == now else dim(f" {p} ")] for p in phases)
    return line(bold(f"Round {round_} {limit}"), joined(dim("›"), steps))
