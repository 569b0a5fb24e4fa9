"""Running bots: their processes, their clocks, and the loop that plays a table on."""
