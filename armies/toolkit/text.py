"""Released migrations import this module by name, so it stays."""

from heroes_lib.text import validate_visible

__all__ = ["validate_visible"]
