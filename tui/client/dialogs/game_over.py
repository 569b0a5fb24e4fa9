"""The result, and what to do next. Each choice is the name of one of the board's actions."""

from whomp.core.game import State
from whomp.tui.client.dialogs.base import ChoiceDialog
from whomp.tui.client.games.log import result
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.lines import cell, dim, line
from whomp.tui.client.widgets.choices import Choice
from whomp.tui.protocol.permissions import Right


def game_over_dialog(presenter: Presenter[State]) -> ChoiceDialog[str]:
    scene = presenter.scene
    if lesson := scene.status.lesson:
        leave = Choice("Back to the menu", "leave")
        return ChoiceDialog("Lesson complete", [leave], [line(lesson.text)])
    standing, winners = scene.game.standing(scene.state), scene.state.winners
    why = presenter.narrate(scene.steps[-1][-1:], False) if scene.steps else []
    text = [result(presenter), *why, []]
    for seat in sorted(range(len(standing)), key=lambda s: (s not in winners, -standing[s])):
        who = line(scene.chip(seat), " ", cell(scene.name(seat), 17))
        score = f"{standing[seat]:4} {presenter.standing_unit}"
        text.append(line(who, dim(cell(scene.kind(seat), 8)), score))
    choices = [
        Choice("Review: turning points, and your choices", "replay(True)", "r"),
        Choice("Replay", "replay", "R"),
        Choice("Leave", "leave", "q"),
    ]
    if scene.status.permissions.allows(Right.REMATCH):
        choices.insert(0, Choice("Rematch", "rematch", "n"))
    return ChoiceDialog("Game over", choices, text)
