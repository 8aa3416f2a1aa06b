"""The rules of both games: immutable values and pure functions, with randomness passed in."""
