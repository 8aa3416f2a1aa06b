"""Why a unit type or a change to an army is refused."""

from rules.errors import RuleError


class ImpossibleStatError(RuleError):
    def __init__(self, stat: str) -> None:
        super().__init__(stat)
        self.stat = stat


class BadCountError(RuleError):
    """A number of warriors that is negative or not whole."""

    def __init__(self, unit_key: str) -> None:
        super().__init__(unit_key)
        self.unit_key = unit_key


class NotEnoughWarriorsError(RuleError):
    def __init__(self, unit_key: str, available: int) -> None:
        super().__init__(unit_key, available)
        self.unit_key = unit_key
        self.available = available


class ArmyTooLargeError(RuleError):
    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.size = size


class EmptyArmyError(RuleError):
    """An army without a warrior was asked to fight."""


class NobodyLeavesError(RuleError):
    """A split whose new army would be empty."""


class NobodyStaysError(RuleError):
    """A split that would empty the old army."""


class BadOrderError(RuleError):
    """A melee order that doesn't name each of the army's melee types once."""
