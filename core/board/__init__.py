"""Territories and borders, and the files they come from."""
