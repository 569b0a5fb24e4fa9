"""The frames of a journey from one territory to another."""

from collections.abc import Iterator

from whomp.tui.client.games.presenter import Frame, Snapshot
from whomp.tui.client.lines import Span
from whomp.tui.client.map.picture import Traveller

_SECONDS = 0.06
_SHARES = 0.2, 0.4, 0.6, 0.8


def travel(origin: int, target: int, badge: Span, snapshot: Snapshot) -> Iterator[Frame]:
    for share in _SHARES:
        yield Frame(_SECONDS, (origin, target), snapshot, Traveller(origin, target, share, [badge]))
