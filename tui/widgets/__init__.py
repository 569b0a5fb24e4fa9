"""The panes, the map, and the dialogs that float over them."""
