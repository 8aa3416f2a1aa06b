"""Names that differ in their letters but not to the eye, by Unicode's table of confusables."""

import unicodedata
from functools import cache

from heroes_lib.text import fold, without_invisibles


def skeleton(name: str) -> str:
    """The same for names that look alike. See Unicode Technical Standard 39.

    >>> skeleton("Racer") == skeleton("R\\N{CYRILLIC SMALL LETTER A}cer")
    True
    >>> skeleton("Bill") == skeleton("BiII"), skeleton("Ilya") == skeleton("Liya")
    (True, False)
    """
    # The table comes before NFKD, which would turn a "ϲ" that looks like c into a sigma.
    as_typed = unicodedata.normalize("NFD", without_invisibles(name)).translate(prototypes())
    as_typed = unicodedata.normalize("NFKD", as_typed).translate(prototypes())
    # Capitals have look-alikes that their small letters lack, and the other way round.
    return fold(as_typed.casefold().translate(prototypes()))


def look_alike(name: str, other: str) -> bool:
    return fold(name) == fold(other) or skeleton(name) == skeleton(other)


@cache
def prototypes() -> dict[int, str]:
    """For each character, the one that stands for all that look like it."""
    # Imported here, as most processes never need its megabyte of tables.
    from confusable_homoglyphs.confusables import confusables_data

    # The library lists every pair both ways, so a prototype is the side with more look-alikes.
    def rank(text: str) -> tuple[int, int, bool, str]:
        return len(confusables_data.get(text, ())), len(text), text.isascii(), text

    return {
        ord(char): without_invisibles(max(listed, *(each["c"] for each in alike), key=rank))
        for listed, alike in confusables_data.items()
        if len(char := without_invisibles(listed)) == 1
    }
