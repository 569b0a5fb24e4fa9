"""Propaganda: four tokens, two dice, claims."""
