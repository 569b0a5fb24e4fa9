"""Capitals: infantry, cavalry and cannon."""
