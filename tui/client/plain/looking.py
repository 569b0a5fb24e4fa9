"""The board in words, for the commands `look`, `threats` and `rules`."""

import re

from whomp.core.game import State
from whomp.core.spelling import find_choice
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.lines import Line, line

_ANY_WIDTH, _MOST_THREATS = 10**6, 8


def look(presenter: Presenter[State], name: str) -> list[Line]:
    """Describe a territory and its neighbours, a continent or, with no name, the notable lands."""
    board, view = presenter.scene.board, presenter.views()[0]

    def briefly(land: int) -> Line:
        return line(view.describe(land)[1], ".")

    if not name:
        return [*map(briefly, presenter.notable_lands())]
    is_a_land = find_choice(name, board.names) is not None
    if not is_a_land and (continent := find_choice(name, board.continents)):
        return [*map(briefly, board.continents[continent])]
    land = board.find(name)
    return [line(view.describe(land)[0], "."), *map(briefly, board.neighbours[land])]


def threats(presenter: Presenter[State]) -> list[Line]:
    scene = presenter.scene
    if scene.reader is None or not scene.state.round or scene.state.over:
        return [line("There are no threats to you.")]
    warnings = [alert.wordings[0] for alert in presenter.alerts(scene.reader) if alert.urgent]
    legend = presenter.views()[1].legend(0, _ANY_WIDTH, _MOST_THREATS)
    return warnings + [said for said in legend if said not in warnings]


def rules(section: str) -> list[Line]:
    """Turn a Markdown section into sentences, leaving out what it says of the map's signs."""
    unwrapped = re.sub(r"\n *(?=[^\s|-])", " ", section.replace("\n\n", "\n-\n-"))
    rows = (re.sub(r"[*`#]|^[-| ]+|\|$", "", row).strip() for row in unwrapped.splitlines())
    return [line(row.replace(" | ", ": ")) for row in rows if not row.startswith("On the map")]
