"""Saved games: the format and the store. The format is public: see docs/saves.md."""
