"""What is said of a puzzle: its goal, or the verdict."""

from whomp.core.game import S
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import Line, Span, bold, dim, line
from whomp.tui.protocol.updates import PuzzleStatus


def puzzle_lines(scene: Scene[S], puzzle: PuzzleStatus) -> list[Line]:
    figures = f"Puzzle rated {puzzle.rating} · you {puzzle.own_rating} at {scene.game.name.title()}"
    if (verdict := puzzle.verdict) is None:
        own = next(number for number, seat in enumerate(scene.status.seats) if seat.mine)
        goal = line(bold("You are "), scene.who(own), ". ", puzzle.goal)
        return [goal, [dim(f"{figures} · a hint counts as a miss")]]
    right = Span("The answer. " if puzzle.was_helped else "Solved! ", "good")
    return [line(right if verdict.solved else Span("No. ", "warn"), verdict.text), [dim(figures)]]
