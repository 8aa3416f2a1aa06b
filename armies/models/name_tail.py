"""An index for finding names by any part of them, which neither database has built in."""

from django.db import models

#: Folding can make a name many times longer; the excess is not searched.
MAX_SEARCHED_LENGTH = 60


def tails_of(key: str) -> set[bytes]:
    """A text is part of a name where it begins one of the name's tails.

    >>> sorted(tails_of("a la"))
    [b'a', b'a la', b'la']
    """
    key = key[:MAX_SEARCHED_LENGTH]
    return {key[start:].lstrip().encode() for start in range(len(key))} - {b""}


class NameTailManager(models.Manager["NameTail"]):
    def beginning_with(self, key: str) -> models.QuerySet["NameTail"]:
        # No byte of UTF-8 is as great as 0xFF.
        return self.filter(tail__gte=key.encode(), tail__lt=key.encode() + b"\xff")

    def replace(self, key: str, **owner: models.Model) -> None:
        self.filter(**owner).delete()
        self.bulk_create(NameTail(tail=tail, **owner) for tail in sorted(tails_of(key)))


class NameTail(models.Model):
    """One ending of the folded name of a commander or of an army."""

    #: Bytes, because they sort alike in every database and locale.
    tail = models.BinaryField()
    commander = models.ForeignKey("Commander", models.CASCADE, null=True, related_name="+")
    army = models.ForeignKey("Army", models.CASCADE, null=True, related_name="+")

    objects = NameTailManager()

    class Meta:
        indexes = [models.Index(name="armies_nametail_tail", fields=["tail"])]

    def __str__(self) -> str:
        return bytes(self.tail).decode()
