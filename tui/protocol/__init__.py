"""All that passes between a client and the server, in one process or over a socket."""
