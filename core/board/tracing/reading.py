"""Which pixels of a map's picture belong to which territory."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import product
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from whomp.core.board.model import Path, Point
from whomp.core.board.tracing.outlines import BEST_PIXELS, SEA, Grid, outlines_of, without_lines

MAX_PIXELS = 20_000_000
_WHITE = 0xFFFFFF
_DARK = 200  # a colour whose red, green and blue add up to less is a line's
_AROUND = 4  # pixels round a centre that decide which patch it means
_STEPS_AROUND = sorted(
    product(range(-_AROUND, _AROUND + 1), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2
)
_LEAST_PATCH, _MOST_RUNS = 8, 500_000
_SEA_SIZE = 5  # times the usual patch: one as large that meets three edges of the picture is sea
Colours = NDArray[np.int32]  # [row, column]: 0xRRGGBB


def trace_picture(
    raw: bytes, numbers: Sequence[int] | None, centres: Sequence[Point | None]
) -> list[list[Path]]:
    """Return each territory's rings, or none where it is not found. Raises `OSError`."""
    colours = _read_colours(raw)
    step = ceil(sqrt(colours.size / BEST_PIXELS))
    if numbers is None:
        grid = without_lines(_by_patches(colours, centres)[::step, ::step], 3)
    else:
        grid = without_lines(_by_numbers(colours[::step, ::step], numbers), 2)
    return outlines_of(grid, len(centres), step)


def _read_colours(raw: bytes) -> Colours:
    too_large = OSError(f"it has more than {MAX_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(BytesIO(raw), formats=("GIF", "BMP", "PNG", "JPEG"))
            fits = picture.width * picture.height <= MAX_PIXELS
            packed = picture.convert("RGB").tobytes("raw", "BGRX") if fits else None
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception:  # each of pillow's decoders fails in a way of its own
        raise OSError("it is damaged, or is no GIF, BMP, PNG or JPEG") from None
    if packed is None:
        raise too_large
    return np.frombuffer(packed, "<i4").reshape(picture.height, picture.width)


def _by_numbers(colours: Colours, numbers: Sequence[int]) -> Grid:
    """Domination: the low byte of a colour is a territory's number."""
    lands = np.full(256, SEA, np.int16)
    for land, number in enumerate(numbers):
        if 0 <= number < len(lands):
            lands[number] = land
    return np.where(colours == _WHITE, np.int16(SEA), lands[colours & 0xFF])


def _by_patches(colours: Colours, centres: Sequence[Point | None]) -> Grid:
    """Conquest: a territory is the patch of one colour round its centre."""
    height, width = colours.shape
    patches, grid = _Patches(colours), np.full(colours.shape, SEA, np.int16)
    found = [patches.around(centre) if centre else frozenset() for centre in centres]
    claims, sizes = Counter(found), {patch: patches.size(patch) for patch in set(found)}
    usual = np.median([sizes[patch] for patch in found if patch] or [0])
    for land, patch in enumerate(found):
        # With two centres in one patch, a line has a gap or both lie at sea.
        if patch and claims[patch] == 1:
            pixels = np.concatenate([np.arange(*patches.span(run)) for run in patch])
            rows, columns = np.divmod(pixels, width)
            edges = 0 in rows, height - 1 in rows, 0 in columns, width - 1 in columns
            if sum(edges) < 3 or sizes[patch] < _SEA_SIZE * usual:
                grid[rows, columns] = land
    return grid


class _Patches:
    """A picture's patches of one colour, each as the runs of pixels that it has in each row."""

    def __init__(self, colours: Colours) -> None:
        self._colours, self._width = colours, colours.shape[1]
        begins = np.ones(colours.shape, bool)
        begins[:, 1:] = colours[:, 1:] != colours[:, :-1]
        self._starts = np.append(np.flatnonzero(begins), colours.size)
        self._known: dict[int, frozenset[int]] = {}

    def span(self, run: int) -> tuple[int, int]:
        return int(self._starts[run]), int(self._starts[run + 1])

    def size(self, patch: frozenset[int]) -> int:
        runs = np.fromiter(patch, int)
        return int((self._starts[runs + 1] - self._starts[runs]).sum())

    def around(self, centre: Point) -> frozenset[int]:
        """The patch at `centre`, or the nearest if that is on a line or a speck; or none."""
        x, y = round(centre[0]), round(centre[1])
        for dx, dy in _STEPS_AROUND:
            if 0 <= x + dx < self._width and 0 <= y + dy < len(self._colours):
                colour = int(self._colours[y + dy, x + dx])
                if sum(colour.to_bytes(3)) >= _DARK:
                    patch = self._patch(self._run_at((y + dy) * self._width + x + dx), colour)
                    if self.size(patch) >= _LEAST_PATCH:
                        return patch
        return frozenset()

    def _run_at(self, pixel: int) -> int:
        return int(self._starts.searchsorted(pixel, "right")) - 1

    def _runs_touching(self, run: int) -> Iterator[int]:
        start, stop = self.span(run)
        for shift in (-self._width, self._width):
            if 0 <= start + shift < self._colours.size:
                yield from range(self._run_at(start + shift), self._run_at(stop - 1 + shift) + 1)

    def _patch(self, first: int, colour: int) -> frozenset[int]:
        if first not in self._known:
            pixels, queue, seen = self._colours.ravel(), [first], {first}
            for run in queue:
                if len(seen) + len(self._known) > _MOST_RUNS:
                    raise OSError("it is too speckled to trace")
                for other in self._runs_touching(run):
                    if other not in seen and pixels[self._starts[other]] == colour:
                        seen.add(other)
                        queue.append(other)
            self._known |= dict.fromkeys(seen, frozenset(seen))
        return self._known[first]
