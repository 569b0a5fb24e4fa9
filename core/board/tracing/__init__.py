"""Shapes from pixels. It needs pillow and shapely, so it is imported only when it is used."""
