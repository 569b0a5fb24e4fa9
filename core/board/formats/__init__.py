"""The text of each kind of map file, read as `MapData`."""
