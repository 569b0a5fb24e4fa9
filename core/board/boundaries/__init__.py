"""A playable map from GeoJSON. It needs shapely, so it is imported only when it is used."""
