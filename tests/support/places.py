"""Boundary data and maps with pictures, made for the tests."""

import io
import json
import zipfile
from math import cos, sin, tau

from PIL import Image, ImageDraw


def box(x, y, width=1, height=1):
    return [[x, y], [x + width, y], [x + width, y + height], [x, y + height], [x, y]]


def area(name, *rings, **fields):
    """A feature with one polygon for each ring."""
    geometry = {"type": "MultiPolygon", "coordinates": [[ring] for ring in rings]}
    properties = ({"name": name} if name else {}) | fields
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def geojson(features):
    return json.dumps({"type": "FeatureCollection", "features": features}, ensure_ascii=False)


def squares(columns=3, rows=2, gap=0):
    """Areas called A1, B1 and so on from the south-west, each a degree wide less the `gap`."""
    return [
        area(f"{chr(65 + x)}{y + 1}", box(10 + x, y, 1 - gap, 1 - gap))
        for y in range(rows)
        for x in range(columns)
    ]


def wavy_squares(side, points):
    """`side` by `side` areas whose borders wind, with about `points` in all."""
    steps = max(1, points // (4 * side**2))

    def bent(x, y):
        waves = [(0.06 / k, 0.83 * tau * k) for k in (1, 7, 49)]
        x, y = (
            x + sum(a * sin(y * k) for a, k in waves),
            y + sum(a * cos(x * k) for a, k in waves) / 2,
        )
        return [round(x / 10, 7), round(40 + y / 10, 7)]

    def ring(x, y):
        edges = zip(box(x, y), box(x, y)[1:], strict=False)
        return [
            bent(ax + (bx - ax) * n / steps, ay + (by - ay) * n / steps)
            for (ax, ay), (bx, by) in edges
            for n in range(steps)
        ]

    return [area(f"Ward {x}-{y}", ring(x, y)) for y in range(side) for x in range(side)]


# Where each territory of the twin isles lies in their picture, which is 100 by 80.
PATCHES = [(x, y, x + 29, y + 24) for x in (2, 68) for y in (2, 27, 52)]
ISLET = 44, 36, 52, 44  # of the first


def _saved(image, kind):
    image.save(stream := io.BytesIO(), kind)
    return stream.getvalue()


def domination_picture(without=(), kind="GIF"):
    image = Image.new("L", (100, 80), 255)
    for number, patch in [*enumerate(PATCHES, 1), (1, ISLET)]:
        if number not in without:
            ImageDraw.Draw(image).rectangle(patch, number)
    return _saved(image, kind)


def conquest_picture(gap_in_a_line=False):
    image = Image.new("RGB", (100, 80), "navy")
    for patch in PATCHES:
        ImageDraw.Draw(image).rectangle(patch, "white", "black")
    ImageDraw.Draw(image).line((8, 10, 12, 10), "black")  # writing, on the first centre
    if gap_in_a_line:
        ImageDraw.Draw(image).rectangle((75, 20, 78, 30), "white")
    return _saved(image, "BMP")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()
