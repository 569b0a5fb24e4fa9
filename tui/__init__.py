"""The commands and the screens. Nothing here is public API."""

__version__ = "1.0.0"
