"""The Textual app. It knows a server only through the protocol."""
