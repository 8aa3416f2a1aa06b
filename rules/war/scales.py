from typing import NamedTuple


class Scale(NamedTuple):
    """Nothing up to one percentage, everything from another, and a straight line between."""

    least: int
    full: int

    def measure(self, part: int, whole: int) -> float:
        """
        >>> [Scale(10, 50).measure(part, 100) for part in (0, 10, 20, 50, 90)]
        [0.0, 0.0, 0.25, 1.0, 1.0]
        """
        percent = 100 * part / max(1, whole)
        if percent <= self.least:
            return 0.0
        return 1.0 if percent >= self.full else (percent - self.least) / (self.full - self.least)
