"""All that a player can do, with no toolkit in it. A face draws it, and passes on choices."""
