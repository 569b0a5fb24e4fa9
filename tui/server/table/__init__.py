"""One table in memory: who is at it, its turns and clocks, and what it tells them."""
