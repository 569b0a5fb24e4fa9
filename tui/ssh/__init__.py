"""The SSH gateway: each connection gets a screen process of its own, on a PTY."""
