"""Bots for Propaganda."""
