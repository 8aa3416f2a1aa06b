"""Real server processes on loopback, and a client for them. Benchmarks and tests share these."""
