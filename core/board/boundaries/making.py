"""The steps from boundary data to a playable map. Each says what it decided."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from whomp.core.board.boundaries.borders import (
    land_borders,
    neighbours_of,
    sea_routes,
    size_of,
    size_ranks,
)
from whomp.core.board.boundaries.continents import bonuses_of, continents_of
from whomp.core.board.boundaries.features import read_features
from whomp.core.board.boundaries.fields import FieldChooser
from whomp.core.board.boundaries.projection import closed_up, flattened
from whomp.core.board.build import MIN_TERRITORIES, check_size, told_apart
from whomp.core.board.labels import fill_codes, fill_shorts, telling_parts
from whomp.core.board.model import MapData, Path, Territory
from whomp.core.board.source import Source, listed
from whomp.core.board.tracing.outlines import BEST_PIXELS, SEA, Grid, outlines_of, without_lines
from whomp.core.text import counted

_COVERED = 0.8  # of an area, by smaller ones: it is the town, and they are its districts
_ONE_PLACE = 2  # times its size: areas of one name that lie nearer are one territory
_SPECK = 0.004  # of a territory's largest piece: a smaller one is not drawn
_LEAST_RADIUS = 3  # pixels


class _Area(NamedTuple):
    name: str
    group: str
    shape: BaseGeometry


def map_of_boundaries(
    text: str, name_field: str | None, group_field: str | None, source: Source
) -> MapData:
    areas = _read_areas(text, name_field, group_field, source)
    areas = _without_outer_limits(_one_for_each_place(areas, source), source)
    check_size(len(areas), source)
    if len(areas) < MIN_TERRITORIES:
        raise source.fault(f"only {counted(len(areas), 'area')}; a map needs {MIN_TERRITORIES}")
    names = told_apart(
        [area.name for area in areas], [area.group or str(n) for n, area in enumerate(areas, 1)]
    )
    names = told_apart(names, [str(number) for number in range(1, len(names) + 1)])

    borders = land_borders([area.shape for area in areas], source)
    shapes = [_without_specks(area.shape) for area in areas]
    routes = sea_routes(shapes, borders)
    source.is_traced, source.sea_routes = True, len(routes)
    if routes:
        crossings = listed([f"{names[one]} to {names[other]}" for one, other in routes], 30)
        source.notes.append(f"Sea routes join the islands: {crossings}.")

    mean_size = sqrt(sum(shape.area for shape in shapes) / len(shapes))
    drawn = closed_up(shapes, mean_size / 2)
    if not all(shapely.equals_exact(drawn, shapes, mean_size / 4)):
        source.notes.append("Far islands are drawn nearer than they are.")

    joined = neighbours_of({*borders, *routes}, len(names))
    continents = [area.group or "Other" for area in areas]
    if not group_field:
        places = shapely.get_coordinates(shapely.centroid(drawn)).tolist()
        continents = continents_of(names, places, neighbours_of(borders, len(names)), joined)
    bonuses = bonuses_of(continents, joined)
    sizes = listed([f"{name} ({continents.count(name)})" for name in bonuses], 12)
    how = "from that field" if group_field else "by position"
    source.notes.append(f"Continents are {how}: {sizes}.")
    telling, blanks = telling_parts(names), [""] * len(names)
    labels = zip(fill_shorts(telling, blanks), fill_codes(telling, blanks), strict=True)
    territories = []
    for land, (rings, label) in enumerate(zip(_outlines(drawn, source), labels, strict=True)):
        around = tuple(names[other] for other in joined[land])
        territories.append(Territory(names[land], continents[land], around, *label).shaped(rings))
    return MapData(bonuses, tuple(territories))


def _read_areas(
    text: str, name_field: str | None, group_field: str | None, source: Source
) -> list[_Area]:
    features = read_features(text, source)
    chooser = FieldChooser([feature.fields for feature in features], source)
    name_key = chooser.find(name_field) if name_field else chooser.guess_names()
    group_key = chooser.find(group_field) if group_field else None
    if not group_field:
        chooser.suggest_groups()
    shapes, areas, spellings = flattened(features, source), [], dict[str, str]()
    for number, (feature, shape) in enumerate(zip(features, shapes, strict=True), 1):
        name = feature.fields.get(name_key, "") if name_key else ""
        group = feature.fields.get(group_key, "") if group_key else ""
        if name_key and not name:
            source.warn(f"feature {number} has no {name_key}, and is called Area {number}")
        if shape.area:
            group = spellings.setdefault(group.casefold(), group)
            areas.append(_Area(name or f"Area {number}", group, shape))
        else:
            source.warn(f"{name or f'feature {number}'} has no area, and is left out")
    return areas


def _one_for_each_place(areas: Sequence[_Area], source: Source) -> list[_Area]:
    """Join the areas of one name and group that lie close together, as islands often do."""
    alike = defaultdict[tuple[str, str], list[int]](list)
    places, merged = dict[int, _Area](), []
    for number, area in enumerate(areas):
        alike[area.name.casefold(), area.group].append(number)
    check_size(len(alike), source)
    for numbers in alike.values():
        numbers.sort(key=lambda number: -areas[number].shape.area)
        while numbers:
            check_size(len(places), source)
            largest, shapes = areas[numbers[0]], np.array([areas[at].shape for at in numbers])
            is_near = shapely.distance(largest.shape, shapes) <= _ONE_PLACE * size_of(largest.shape)
            near = list(compress(numbers, is_near))
            places[min(near)] = largest._replace(shape=shapely.union_all(shapes[is_near]))
            if len(near) > 1:
                merged.append(largest.name)
            numbers[:] = compress(numbers, ~is_near)
    if merged:
        source.notes.append(f"Joined the areas that share a name: {listed(merged)}.")
    return [places[number] for number in sorted(places)]


def _without_outer_limits(areas: Sequence[_Area], source: Source) -> list[_Area]:
    """Leave out an area that others cover, such as a town's limit round its districts."""
    shapes = np.array([area.shape for area in areas])
    ranks = size_ranks(shapely.area(shapes))
    outer, inner = shapely.STRtree(shapely.point_on_surface(shapes)).query(shapes, "contains")
    if len(outer) > 5 * len(areas):
        raise source.fault("its areas lie on top of one another")
    kept = []
    for number, area in enumerate(areas):
        within = shapes[inner[(outer == number) & (ranks[inner] < ranks[number])]]
        if shapely.union_all(within).intersection(area.shape).area < _COVERED * area.shape.area:
            kept.append(area)
        else:
            source.warn(f"{area.name} is left out, since other areas cover it")
    return kept


def _without_specks(shape: BaseGeometry) -> BaseGeometry:
    pieces = shapely.get_parts(shape)
    sizes = shapely.area(pieces)
    return shapely.MultiPolygon(list(pieces[sizes >= _SPECK * sizes.max()]))


def _outlines(shapes: Sequence[BaseGeometry], source: Source) -> list[list[Path]]:
    """Paint the shapes and trace them, which leaves no overlap or sliver between neighbours."""
    low, high = shapely.total_bounds(shapes).reshape(2, 2)
    extent = np.maximum(high - low, (high - low).max() / 20)
    scale, margin = sqrt(BEST_PIXELS / extent.prod()), 2 * _LEAST_RADIUS
    width, height = (ceil(side * scale) + 2 * margin for side in extent)
    grid = np.full((height, width), SEA, np.int16)
    placed = shapely.transform(np.array(shapes), lambda points: (points - low) * scale + margin)
    for land in np.argsort(-shapely.area(placed), kind="stable"):  # the small on top
        pieces = sorted(shapely.get_parts(placed[land]), key=lambda piece: -piece.area)
        if pieces[0].buffer(-_LEAST_RADIUS / 2).is_empty:
            pieces.append(pieces[0].point_on_surface().buffer(_LEAST_RADIUS))
        for piece in pieces:
            _paint(grid, piece, land)
    try:
        return outlines_of(without_lines(grid, 1), len(shapes))
    except OSError:
        raise source.fault("its shapes are too intricate to draw") from None


def _paint(grid: Grid, piece: shapely.Polygon, land: int) -> None:
    left, top, right, bottom = map(int, piece.bounds)
    mask = Image.new("1", (right - left + 1, bottom - top + 1))
    for number, ring in enumerate(shapely.get_rings(piece)):
        points = shapely.get_coordinates(ring) - (left, top)
        ImageDraw.Draw(mask).polygon(points.ravel().tolist(), fill=not number)
    grid[top : bottom + 1, left : right + 1][np.array(mask)] = land
