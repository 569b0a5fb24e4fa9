"""The Hard bot: a compiled model of the game, its plans and its network."""
