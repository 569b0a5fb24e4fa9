"""A scenario in words: its briefing, how it stands, and its stars."""

from typing import Any

from whomp.core.practice import scenario as rules
from whomp.core.practice.scenario import MOST_STARS, Scenario
from whomp.core.text import counted
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, Span, line, spoken_as


def star_signs(stars: int) -> Line:
    won = spoken_as("★" * stars, counted(stars, "star"), "accent")
    return [won, spoken_as("·" * (MOST_STARS - stars), "", "dim")]


def briefing(scene: Scene[Any], scenario: Scenario) -> list[Line]:
    goal = Span(f"Your goal: {rules.goal_in_words(scenario, scene.game)}", "title")
    sign = [spoken_as(" The map marks it ▲.", "", "dim")] if scenario.lands else []
    idea = [[], line(scenario.idea)] if scenario.idea else []
    return [line(scenario.setting), [], [goal, *sign], line(rules.marks_in_words(scenario)), *idea]


def how_it_stands(scene: Scene[Any], scenario: Scenario) -> Line:
    """Such as "Take 1/3, 4 rounds left"."""
    left, verb = scenario.last_round - scene.state.round + 1, scenario.kind.capitalize()
    if scenario.kind in ("take", "score"):
        verb = "Claim" if scenario.kind == "take" and scene.game.holdings_are_final else verb
        progress = f"{rules.progress(scenario, scene.game, scene.state)}/{scenario.count}"
        is_one_land = len(scenario.lands) == 1
        verb += f" {scene.land_name(scenario.lands[0], short=True) if is_one_land else progress}"
    return line(f"{verb}, ", "last round" if left <= 1 else f"{left} rounds left")


def stars_won(scene: Scene[Any], scenario: Scenario) -> list[str]:
    game, state = scene.game, scene.state
    if not (stars := rules.stars_for(scenario, game, state)):
        return [scenario.idea] if scenario.idea else []
    how = rules.figure_in_words(scenario.measure, rules.measured(scenario, game, state))
    more = [rules.marks_in_words(scenario)] if stars < MOST_STARS else []
    return [f"{'★' * stars} {counted(stars, 'star')}: you did it {how}.", *more]
