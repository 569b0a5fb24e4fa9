"""Propaganda's presets as a player meets them."""

from whomp.tui.client.games.presenter import Mode

# The lengths are from `python -m tests.benchmarks.modes`.
MODES = {
    "campaign": Mode(
        "The 2s are dealt, so no seat has the pick of the map. Big tables play longer.",
        {2: (9, 12), 3: (9, 12), 4: (11, 15), 5: (11, 14), 6: (10, 13)},
    ),
    "balanced": Mode(
        "As written, but four or more players need more points.",
        {2: (9, 12), 3: (9, 12), 4: (11, 15), 5: (11, 14), 6: (10, 13)},
    ),
    "written": Mode(
        "The original game. It is short at big tables.",
        {2: (9, 12), 3: (9, 12), 4: (11, 15), 5: (11, 14), 6: (10, 13)},
    ),
}
