"""Showing and playing Capitals."""
