"""Judging played turns with the Hard bot."""
