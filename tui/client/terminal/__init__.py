"""The Textual face: it draws the model's pages and board, and passes on keys and clicks."""
