"""A host from start to stop: its doors, its upkeep, and what `whomp host` asks of it."""
