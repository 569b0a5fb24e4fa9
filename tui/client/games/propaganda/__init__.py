"""Showing and playing Propaganda."""

from typing import cast

from whomp.core.propaganda.rules import Propaganda
from whomp.core.propaganda.state import Position
from whomp.tui.client.games.scene import Scene


def rules_of(scene: Scene[Position]) -> Propaganda:
    return cast(Propaganda, scene.game)
