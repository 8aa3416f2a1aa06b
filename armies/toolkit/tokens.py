"""Released migrations import this module by name, so it stays."""

from heroes_lib.tokens import new_token

__all__ = ["new_token"]
