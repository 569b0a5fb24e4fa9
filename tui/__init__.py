"""The commands and the screens. Nothing here is public API."""

__version__ = "2.0.0"
