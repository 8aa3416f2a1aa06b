"""Released migrations import this module by name, so it stays."""

from heroes_lib.limits import BoundedField

__all__ = ["BoundedField"]
