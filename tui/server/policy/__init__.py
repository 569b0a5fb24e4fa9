"""Who may do what, which games are rated, the limits, and the time that they go by."""
