"""Runs tables for people: bots' turns, autosave, the lobby. Knows nothing of screens."""
