from django.utils.translation import get_language

from heroes_lib.text import isolate


def in_viewers_language(words: str, russian: str) -> str:
    """For what the admin can write in both languages. A player's words have no `russian`."""
    return isolate(russian if russian and get_language() == "ru" else words)
