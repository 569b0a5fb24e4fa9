"""Modal screens: boxes that open over a screen and take its keys."""
