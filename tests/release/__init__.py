"""What a release promised, pinned. These tests use commands, files and the rules, never `tui`."""
