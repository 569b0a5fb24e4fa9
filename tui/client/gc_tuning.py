"""Keeping the garbage collector's pauses shorter than a frame."""

import gc
from functools import cache


@cache
def shorten_collections(stage: str) -> None:
    """Call once a `stage` of the program is imported. Later calls for it do nothing."""
    # Sweeping the modules takes 60 ms, and in a forked screen would copy shared pages.
    gc.freeze()
    # Textual's rows are cycles: sweep a few thousand often, not 50,000 at once.
    gc.set_threshold(700, 4, 3)
    gc.enable()
