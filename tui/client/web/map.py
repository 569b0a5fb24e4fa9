"""A `Picture` as the parts of a map that change."""

from functools import lru_cache

import htpy as h
from htpy import Node

from whomp.core.game import State
from whomp.tui.client.games.picture import Picture, Tile, Traveller
from whomp.tui.client.games.scene import Scene
from whomp.tui.client.web.drawing import along, drawing_of
from whomp.tui.client.web.messages import Parts
from whomp.tui.client.web.text import html, inline, unseen


@lru_cache(maxsize=8192)
def _shape(land: int, classes: str) -> str:
    return html(h.use(href=f"#s{land}", class_=classes))


@lru_cache(maxsize=1024)
def _owner(name: str) -> str:
    return html(unseen(f", {name}"))


class MapView:
    def __init__(self, scene: Scene[State]) -> None:
        self._scene, self.drawing = scene, drawing_of(scene.board)
        self._tiles: list[Tile | None] = [None] * scene.board.size
        self._parts: Parts = {"canvas": self.drawing.canvas}

    def parts(self, picture: Picture) -> Parts:
        for land, (tile, before) in enumerate(zip(picture.tiles, self._tiles, strict=True)):
            if tile is not before:
                self._show(land, tile, before)
        self._tiles = list(picture.tiles)
        self._parts["marks"] = self._marks(picture)
        self._parts["traveller"] = html(picture.traveller and self._traveller(picture.traveller))
        return self._parts

    def _show(self, land: int, tile: Tile, before: Tile | None) -> None:
        is_lit = tile.light in ("target", "selected")
        light = " lit" if is_lit else " faded" if tile.light == "faded" else ""
        self._parts[f"f{land}"] = _shape(land, f"land c{tile.colour}{light}")
        if not before or (tile.wordings[0], tile.holder) != (before.wordings[0], before.holder):
            after, under = tile.wordings[0]
            owner = "" if tile.holder is None else _owner(self._scene.name(tile.holder))
            self._parts[f"t{land}"], self._parts[f"u{land}"] = inline(after), inline(under) + owner

    def _marks(self, picture: Picture) -> str:
        """Return the outlines of what is lit, the brightest on top, and the arrows."""
        tiles, cursor = list(enumerate(picture.tiles)), picture.cursor
        outlines = [
            _shape(land, light)
            for light in ("target", "selected", "cursor")
            for land, tile in tiles
            if tile.light == light
        ]
        routes = "" if cursor is None else self.drawing.own_routes(cursor)
        return "".join([*outlines, routes, *map(self.drawing.arrow, picture.arrows)])

    def _traveller(self, traveller: Traveller) -> Node:
        ways = self.drawing.shapes.ways(traveller.origin, traveller.target)
        stretch, share = divmod(traveller.share * len(ways), 1)
        where = self.drawing.place(along(*ways[int(stretch)], share))
        journey = f"{traveller.origin} {traveller.target} {stretch}"
        kind = "rising" if traveller.origin == traveller.target else "moving"
        return h.span(class_=kind, style=where, data_id=journey)[inline(traveller.text)]
