"""Finding the picture that goes with a Domination or Conquest map, for its true shapes."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from whomp.core.board.build import clean_name
from whomp.core.board.bundle import PICTURE_SUFFIXES, Bundle, stem_of, suffix_of
from whomp.core.board.model import MapData, Territory
from whomp.core.board.source import Source, listed
from whomp.core.text import folded


def with_shapes(
    data: MapData, numbers: Sequence[int] | None, named: str, bundle: Bundle, source: Source
) -> MapData:
    """Give the territories their shapes from the picture, as far as it has them.

    In Domination's picture they go by their `numbers`; in Conquest's, which has none, by centres.
    """
    own_stem = stem_of(bundle.name) + ("" if numbers is None else "_map")
    beside = bundle.list_beside()
    picture = _find_picture(beside, named, own_stem)
    if picture is None:
        if named:
            source.notes.append(
                f"No shapes: the picture {clean_name(named)} is not beside the map."
            )
        return data
    from whomp.core.board.tracing.reading import trace_picture  # brings in pillow and shapely

    lands, called = data.territories, clean_name(picture)
    try:
        shapes = trace_picture(beside[picture](), numbers, [land.centre for land in lands])
    except OSError as error:
        source.warn(f"no shapes from {called}: {error.strerror or error}")
        return data
    missing = [clean_name(land.name) for land, own in zip(lands, shapes, strict=True) if not own]
    if missing:
        source.warn(f"{called} has no shape for {listed(missing, 30)}")
    if len(missing) < len(lands):
        source.is_traced = True
        source.notes.append(f"Shapes are traced from {called}.")
    return replace(data, territories=tuple(map(Territory.shaped, lands, shapes)))


def _find_picture(files: Collection[str], named: str, own_stem: str) -> str | None:
    """The picture that the map names, however it is spelled, or else one with `own_stem`."""
    named = named.strip("\"'")
    # The kind that is named comes first, and else a JPEG last, since its colours are inexact.
    kinds = sorted(PICTURE_SUFFIXES, key=lambda kind: kind != suffix_of(named))
    pictures = [name for kind in kinds for name in files if suffix_of(name) == kind]
    stems = [folded(stem) for stem in (stem_of(named), own_stem) if stem]
    found = (name for stem in stems for name in pictures if folded(stem_of(name)) == stem)
    return next(found, None)
