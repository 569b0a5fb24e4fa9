"""Keeping the garbage collector's pauses shorter than a frame."""

import gc
from functools import cache


@cache
def shorten_collections(stage: str) -> None:
    """Freeze what is loaded and make collections small, once for each `stage` of imports."""
    # Sweeping the modules takes 60 ms, and in a forked screen would copy shared pages.
    gc.freeze()
    # Textual's rows are cycles: sweep a few thousand often, not 50,000 at once.
    gc.set_threshold(700, 4, 3)
    gc.enable()
