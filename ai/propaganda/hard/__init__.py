"""The Hard bot's planner. Only a process that needs it imports this, since it brings in numba."""
