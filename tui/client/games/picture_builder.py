"""Puts the map's picture together: the chosen view, the news, the decision and the cursor."""

from whomp.core.game import State
from whomp.tui.client.games.news import News
from whomp.tui.client.games.picture import Light, Picture, Tile
from whomp.tui.client.games.presenter import Frame, Marks, Presenter
from whomp.tui.client.games.views import MapLayer
from whomp.tui.client.lines import Span


class PictureBuilder:
    def __init__(self, presenter: Presenter[State]) -> None:
        self._presenter, self._scene, self._chosen = presenter, presenter.scene, 0
        self.follow_scene()

    def follow_scene(self) -> None:
        """Rebuild the news and the views. Call it whenever the position has changed."""
        self.news, self._views = News(self._presenter), self._presenter.views()
        self._tags, self._trail = self.news.tags(), self.news.trail()
        self._tiles: dict[tuple[int, int, Span | None], Tile] = {}

    @property
    def view(self) -> MapLayer[State]:
        return self._views[self._chosen]

    @property
    def next_title(self) -> str:
        return self._views[(self._chosen + 1) % len(self._views)].title

    def next_view(self) -> None:
        self._chosen = (self._chosen + 1) % len(self._views)

    def _tile(self, view: int, land: int, tag: Span | None) -> Tile:
        if (view, land, tag) not in self._tiles:
            self._tiles[view, land, tag] = self._views[view].tile(land, tag)
        return self._tiles[view, land, tag]

    def picture(self, marks: Marks) -> Picture:
        board, cursor, view = self._scene.board, self._scene.cursor, self.view
        tags = {} if view.title else self._tags
        touch = "»" if marks.are_keys else None
        tags = tags | {
            land: Span(text, "tag", touch=touch) for land, text in marks.targets.items() if text
        }
        tiles = [self._tile(self._chosen, land, tags.get(land)) for land in range(board.size)]
        # A titled view lights its own territories, so in one a choice shows only by its tag.
        lit = view.lit(cursor) if view.title else marks.targets
        lights: dict[int, Light] = dict.fromkeys(lit, "target")
        if marks.selected is not None:
            lights[marks.selected] = "selected"
        lights[cursor] = "cursor"
        for land, light in lights.items():
            tiles[land] = tiles[land]._replace(light=light)
        for land in board.neighbours[cursor]:
            tiles[land] = tiles[land]._replace(beside_cursor=True)
        arrows = view.arrows(cursor) if view.title else self._trail
        return Picture(board, tiles, arrows + marks.arrows, cursor)

    def moving_picture(self, frame: Frame) -> Picture:
        """Return the picture for a frame of animation, in the usual view and with no cursor."""
        lands = range(self._scene.board.size)
        tiles = [
            frame.snapshot.tiles.get(land) or self._tile(0, land, self._tags.get(land))
            for land in lands
        ]
        return Picture(self._scene.board, tiles, traveller=frame.traveller)
