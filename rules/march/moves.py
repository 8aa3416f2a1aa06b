"""A move, and its notation: `skip`, a banner's key, a card's code, or `B7:archer,axe`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Move:
    choice: str
    #: The keys of the companies sent against a band.
    sent: frozenset[str] = frozenset()

    @classmethod
    def parse(cls, text: str) -> "Move":
        choice, _, sent = text.partition(":")
        return cls(choice, frozenset(filter(None, sent.split(","))))

    def __str__(self) -> str:
        return f"{self.choice}:{','.join(sorted(self.sent))}" if self.sent else self.choice


SKIP = Move("skip")
