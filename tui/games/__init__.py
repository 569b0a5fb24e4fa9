"""Each game's wording, labels and input flow. Knows nothing of Textual."""
