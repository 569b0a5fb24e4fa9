"""The frames of a journey from one territory to another."""

from collections.abc import Iterator

from whomp.tui.client.games.presenter import Frame, Stage
from whomp.tui.client.lines import Span
from whomp.tui.client.map.picture import Traveller

_SECONDS = 0.06
_SHARES = 0.2, 0.4, 0.6, 0.8


def travel(origin: int, target: int, badge: Span, stage: Stage) -> Iterator[Frame]:
    for share in _SHARES:
        yield Frame(_SECONDS, (origin, target), stage, Traveller(origin, target, share, [badge]))
