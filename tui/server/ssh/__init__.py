"""The SSH door: each connection gets a client process of its own, on a PTY."""
