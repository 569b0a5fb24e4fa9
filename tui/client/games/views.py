"""`MapLayer`, a way to draw a position, and the view of continents that both games share."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import ClassVar, Generic

from rich.cells import cell_len

from whomp.core.board.model import Board
from whomp.core.game import S
from whomp.tui.client.games.picture import (
    CONTINENT_TINTS,
    FIRST_CONTINENT,
    NEUTRAL,
    Arrow,
    Label,
    Tile,
)
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.lines import (
    Line,
    Span,
    Wordings,
    bold,
    cell,
    dim,
    first_fitting,
    fit,
    joined,
    line,
)

_LONGEST_NAME, _FIGURES_WIDTH = 22, 13  # in the list of continents


class MapLayer(ABC, Generic[S]):
    title: ClassVar[str] = ""  # empty for the usual view, which needs no legend

    def __init__(self, scene: Scene[S], state: S) -> None:
        self.scene, self.state = scene, state

    @abstractmethod
    def tile(self, land: int, tag: Span | None = None) -> Tile:
        """Return a territory's tile, with the short mark `tag` on it if one is given."""

    @abstractmethod
    def describe(self, land: int) -> Wordings:
        """Describe a territory, for the status line."""

    def legend(self, cursor: int, width: int, height: int) -> list[Line]:
        """Return the rows that explain this view, for the news pane."""
        return []

    def lit(self, cursor: int) -> Collection[int]:
        return ()

    def arrows(self, cursor: int) -> list[Arrow]:
        return []

    def labelled(self, land: int, colour: int, wordings: Sequence[Label], role: str = "") -> Tile:
        holder = self.holder(land) if colour <= NEUTRAL else None
        return Tile(colour, self.scene.land_names[land], role, wordings, holder=holder)

    def holder(self, land: int) -> int | None:
        return self.scene.game.holder(self.state, land)


@lru_cache(maxsize=4)
def _tints(board: Board) -> dict[str, int]:
    """Give each continent a tint that differs, where possible, from its neighbours' tints."""
    tints: dict[str, int] = {}
    for name, lands in board.continents.items():
        beyond = (other for land in lands for other in board.neighbours[land])
        around = {tints.get(board.data.territories[other].continent) for other in beyond}
        used = Counter(tints.values())
        tints[name] = min((tint in around, used[tint], tint) for tint in range(CONTINENT_TINTS))[2]
    return tints


class ContinentsView(MapLayer[S]):
    title = "Continents"

    def __init__(self, scene: Scene[S], state: S) -> None:
        super().__init__(scene, state)
        self._numbers = {name: number for number, name in enumerate(scene.board.continents, 1)}

    @abstractmethod
    def worth(self, continent: str) -> tuple[Span, str]:
        """Return what a continent is worth, both in a few characters and in words."""

    def _continent(self, land: int) -> str:
        return self.scene.board.data.territories[land].continent

    def tile(self, land: int, tag: Span | None = None) -> Tile:
        name, side = self._continent(land), self.holder(land)
        chip = line(self.scene.chip(side, self.scene.letter(side)), " ") if side is not None else []
        wording = [tag] if tag else [], line(chip, bold(f"#{self._numbers[name]}"))
        return self.labelled(land, FIRST_CONTINENT + _tints(self.scene.board)[name], [wording])

    def lit(self, cursor: int) -> Collection[int]:
        return self.scene.board.continents[self._continent(cursor)]

    def _held(self, name: str) -> Counter[int]:
        holders = map(self.holder, self.scene.board.continents[name])
        return Counter(side for side in holders if side is not None)

    def describe(self, land: int) -> Wordings:
        scene, name = self.scene, self._continent(land)
        size, words = len(scene.board.continents[name]), self.worth(name)[1]
        about = line(bold(name), f": {size} territories, {words}")
        shares = (line(" · ", scene.who(s), f" {n}") for s, n in self._held(name).most_common())
        where = line(bold(scene.land_name(land)), " is in ")
        held = line(*shares)
        return [where + about + held, about + held, about]

    def legend(self, cursor: int, width: int, height: int) -> list[Line]:
        """List the continents that fit, favouring the cursor's and those the reader holds most."""
        continents, reader = self.scene.board.continents, self.scene.reader
        name_width = min(_LONGEST_NAME, max(map(cell_len, continents)))
        columns = 1 if len(continents) <= height else max(1, width // (name_width + _FIGURES_WIDTH))

        def interest(name: str) -> tuple[bool, float]:
            own = 0 if reader is None else self._held(name)[reader]
            return name == self._continent(cursor), own / max(1, len(continents[name]))

        shown = sorted(continents, key=interest, reverse=True)[: columns * height]
        entries, room = [], width // columns
        for name in filter(shown.__contains__, continents):
            wordings = [self._entry(name, name_width, with_leader) for with_leader in (True, False)]
            entry = first_fitting(wordings if columns == 1 else wordings[1:], room)
            entries.append(fit(entry, room))
        return [line(*entries[at : at + columns]) for at in range(0, len(entries), columns)]

    def _entry(self, name: str, name_width: int, with_leader: bool) -> Line:
        scene, held, size = self.scene, self._held(name), len(self.scene.board.continents[name])
        leaders = [side for side, _ in held.most_common(1)]
        sides = leaders if scene.reader is None else [scene.reader]
        number = dim(f"#{self._numbers[name]:<{len(str(len(self._numbers)))}} ")
        entry = line(number, cell(name, name_width), " ", self.worth(name)[0], " ")
        if not with_leader:
            return line(entry, *(Span(f"{held[s]}/{size}", scene.who(s).role) for s in sides))
        shares = (line(scene.who(s), f" {held[s]}/{size}") for s in dict.fromkeys(sides + leaders))
        return line(entry, " ", joined("  ", shares))
