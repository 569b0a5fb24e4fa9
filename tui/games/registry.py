"""The presenter of each game."""

from typing import Any

from whomp.tui.games.capitals.presenter import CapitalsPresenter
from whomp.tui.games.presenter import Presenter
from whomp.tui.games.propaganda.presenter import PropagandaPresenter
from whomp.tui.games.scene import Scene

PRESENTERS: dict[str, type[Presenter[Any]]] = {
    "propaganda": PropagandaPresenter,
    "capitals": CapitalsPresenter,
}


def presenter_for(scene: Scene[Any]) -> Presenter[Any]:
    return PRESENTERS[scene.game.name](scene)
