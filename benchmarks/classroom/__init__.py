"""A class of 35 behind one address, on default settings."""
