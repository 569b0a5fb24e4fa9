"""The areas in a GeoJSON file, each with its fields."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from whomp.core.board.build import clean_name
from whomp.core.board.formats.json_text import parse_json
from whomp.core.board.source import Source
from whomp.core.text import counted

MAX_POINTS, MAX_FEATURES = 1_000_000, 20_000
Ring = NDArray[np.float64]  # [point, axis]


class Feature(NamedTuple):
    fields: dict[str, str]  # those that are not blank, as clean text
    polygons: list[list[Ring]]  # each is its edge, and then its holes


def read_features(text: str, source: Source) -> list[Feature]:
    # Each point ends in a bracket, so they are counted before any takes memory.
    if text.count("]") > 1.25 * MAX_POINTS:
        raise _too_many_points(source)
    if text.count("{") > 10 * MAX_FEATURES:
        raise _too_many_features(source)
    entries = _entries(parse_json(text, source), source)
    if len(entries) > MAX_FEATURES:
        raise _too_many_features(source)

    features, others = [], Counter[str]()
    for number, given in enumerate(entries, 1):
        geometry = _member(given, "geometry") or given
        try:
            polygons = list(_polygons(geometry))
        except (TypeError, ValueError, IndexError, OverflowError, RecursionError):
            cause = f"the coordinates of feature {number} are not rings of numbers"
            raise source.fault(cause) from None
        if polygons:
            features.append(Feature(_fields(given), polygons))
        else:
            others[_kind_in_words(geometry)] += 1
    if sum(map(len, rings_of(features))) > MAX_POINTS:
        raise _too_many_points(source)
    left_out = " and ".join(counted(number, kind) for kind, number in others.items())
    if not features:
        raise source.fault(
            f"it holds {left_out or 'nothing'}, and no areas; a territory needs a polygon"
        )
    if others:
        source.warn(f"left out {left_out}, since a territory needs an area")
    return features


def rings_of(features: Iterable[Feature]) -> list[Ring]:
    return [ring for feature in features for polygon in feature.polygons for ring in polygon]


def _entries(top: object, source: Source) -> list[object]:
    """Return the features or geometries of a collection, of a bare list, or of a file of one."""
    if _kind(top) == "topology":
        raise source.fault("this is TopoJSON; save it as GeoJSON first, as geojson.io can")
    for entries in (top, _member(top, "features") or _member(top, "geometries")):
        if isinstance(entries, list):
            return entries
    return [] if _kind(top) == "featurecollection" else [top]


def _too_many_points(source: Source) -> Exception:
    return source.fault(f"more than {MAX_POINTS:,} points; simplify it first, as mapshaper can")


def _too_many_features(source: Source) -> Exception:
    return source.fault(f"more than {MAX_FEATURES:,} features")


def _member(given: object, name: str) -> Any:
    members = given.items() if isinstance(given, dict) else ()
    return next((value for key, value in members if key.strip().lower() == name), None)


def _kind(given: object) -> str:
    return str(_member(given, "type")).strip().lower()


def _kind_in_words(geometry: object) -> str:
    return next((word for word in ("point", "line") if word in _kind(geometry)), "empty feature")


def _polygons(geometry: object) -> Iterator[list[Ring]]:
    kind, coordinates = _kind(geometry), _member(geometry, "coordinates") or []
    for part in _member(geometry, "geometries") or ():
        yield from _polygons(part)
    for rings in {"polygon": [coordinates], "multipolygon": coordinates}.get(kind, []):
        if rings and len(rings[0]) >= 3:
            yield [_ring(ring) for ring in rings if len(ring) >= 3]


def _ring(points: list[list[float]]) -> Ring:
    ring = np.array([(point[0], point[1]) for point in points], float)  # some have a height too
    if ring.ndim != 2 or not (abs(ring) < 1e12).all():
        raise ValueError
    return ring


def _fields(feature: object) -> dict[str, str]:
    properties = _member(feature, "properties")
    given = {"id": _member(feature, "id"), **(properties if isinstance(properties, dict) else {})}
    # Some sites put each value in a list of one.
    fields = {
        clean_name(key): _text(v[0] if isinstance(v, list) and len(v) == 1 else v)
        for key, v in given.items()
    }
    return {key: text for key, text in fields.items() if text}


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return clean_name(str(int(value)))
    return clean_name(str(value)) if type(value) in (str, int, float) else ""
