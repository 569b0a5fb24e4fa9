"""Propaganda's presets as a player meets them."""

from whomp.tui.client.games.presenter import Mode

# The lengths are from `python -m tests.benchmarks.modes`.
_AS_WRITTEN = {2: (25, 29), 3: (14, 18), 4: (9, 11), 5: (5, 7), 6: (5, 6)}
MODES = {
    "campaign": Mode(
        "The 2s are dealt, so no seat has the pick of the map. Big tables play longer.",
        {2: (24, 30), 3: (14, 19), 4: (13, 16), 5: (10, 12), 6: (10, 12)},
    ),
    "balanced": Mode(
        "As written, but four or more players need more points.",
        _AS_WRITTEN | {4: (13, 16), 5: (9, 11), 6: (9, 11)},
    ),
    "written": Mode("The original game. It is short at big tables.", _AS_WRITTEN),
}
