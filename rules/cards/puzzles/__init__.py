"""Puzzles: late positions of real games, deck face up, in which exactly one move still wins."""
