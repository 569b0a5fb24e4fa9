"""Showing and playing Propaganda."""
