"""What a client asks, and how each request is answered."""
