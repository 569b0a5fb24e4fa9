"""Each game's wording, labels, keys and lesson. It knows nothing of Textual."""
