"""The descriptions of Propaganda's presets that a player is shown."""

MODES = {
    "campaign": "The 2s are dealt, so no seat has the pick of the map. Big tables play longer.",
    "balanced": "As written, but four or more players need more points.",
    "written": "The original game. It is short at big tables.",
}
