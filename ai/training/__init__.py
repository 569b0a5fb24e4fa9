"""Fitting the shipped weights to self-play. Nothing that plays imports this."""
