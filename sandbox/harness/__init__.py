"""Real server processes on loopback, and a client for them."""
