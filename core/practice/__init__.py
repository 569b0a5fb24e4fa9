"""Tables that teach: scripted lessons, puzzles, reviews, and second tries."""
