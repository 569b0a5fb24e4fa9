"""The panes of the board, and the parts that screens are composed of."""
