"""The SSH door: logging in by key, a terminal for each shell, and the command `turns`."""
