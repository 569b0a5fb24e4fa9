"""Bots for Capitals."""
