"""Showing and playing Capitals."""

from typing import cast

from whomp.core.capitals.rules import Capitals
from whomp.core.capitals.state import Position
from whomp.tui.client.games.scene import Scene


def rules_of(scene: Scene[Position]) -> Capitals:
    return cast(Capitals, scene.game)
