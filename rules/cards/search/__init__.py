"""The look-ahead that the solver, the coach and the puzzles share. It is private to the rules."""
