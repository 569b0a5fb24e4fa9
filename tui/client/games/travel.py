"""The frames of a journey from one territory to another."""

from collections.abc import Iterator, Mapping

from whomp.tui.client.games.presenter import Frame
from whomp.tui.client.lines import Span
from whomp.tui.client.map.picture import Tile, Traveller

_SECONDS = 0.06
_SHARES = 0.2, 0.4, 0.6, 0.8


def travel(origin: int, target: int, badge: Span, tiles: Mapping[int, Tile]) -> Iterator[Frame]:
    for share in _SHARES:
        yield Frame(_SECONDS, (origin, target), tiles, Traveller(origin, target, share, [badge]))
