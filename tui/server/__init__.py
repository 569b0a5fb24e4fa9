"""Runs tables for people: their seats, bots, clocks and saves. It knows nothing of screens."""
