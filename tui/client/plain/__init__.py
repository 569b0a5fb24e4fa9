"""The client for screen readers and pipes: a conversation, line by line. It knows no Textual."""
