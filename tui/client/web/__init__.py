"""The face for browsers: HTML and SVG, made on the host."""

from pathlib import Path

STATIC_FILES = Path(__file__).with_name("static")
