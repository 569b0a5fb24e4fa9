"""A board as rows of styled text."""
