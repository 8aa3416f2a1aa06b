"""The look-ahead that the solver and the coach share. Nothing outside them needs it."""
