"""The presenter of each game."""

from typing import cast

from whomp.core.game import State
from whomp.tui.client.games.capitals.presenter import CapitalsPresenter
from whomp.tui.client.games.presenter import Presenter
from whomp.tui.client.games.propaganda.presenter import PropagandaPresenter
from whomp.tui.client.games.scene import Scene

PRESENTERS = {
    "propaganda": cast(type[Presenter[State]], PropagandaPresenter),
    "capitals": cast(type[Presenter[State]], CapitalsPresenter),
}


def presenter_for(scene: Scene[State]) -> Presenter[State]:
    return PRESENTERS[scene.game.name](scene)
