"""What tests and benchmarks share. None of it is shipped."""
