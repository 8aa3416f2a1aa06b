"""The computer commanders' words, which are stored in English, and their Russian."""

from django.conf import settings
from django.db import models
from django.utils import translation
from django.utils.translation import get_language, pgettext, pgettext_lazy

from heroes_lib.per_request import once_per_request

#: Those that a migration creates, listed here for the catalog.
NAMES_AND_LESSONS = (
    pgettext_lazy("ladder", "Old Scarecrow"),
    pgettext_lazy("ladder", "Field poachers"),
    pgettext_lazy(
        "ladder",
        "In a Basic battle only damage counts. Archers and axemen deal the most for their price.",
    ),
    pgettext_lazy("ladder", "Marta the Woodcutter"),
    pgettext_lazy("ladder", "Logging gang"),
    pgettext_lazy(
        "ladder", "In a Tactical battle, let one warrior take all the axes, then send in cavalry."
    ),
    pgettext_lazy("ladder", "Baron Spur"),
    pgettext_lazy("ladder", "Sunday hunt"),
    pgettext_lazy(
        "ladder", "Spearmen do double damage to cavalry. Bring them to an Armored battle."
    ),
    pgettext_lazy("ladder", "Widow Yew"),
    pgettext_lazy("ladder", "Longbow sisters"),
    pgettext_lazy("ladder", "Arrows barely scratch sword and shield. Make it an Armored battle."),
    pgettext_lazy("ladder", "Captain Hedgehog"),
    pgettext_lazy("ladder", "Pike square"),
    pgettext_lazy(
        "ladder",
        "Leave your horses at home. In an Armored battle, axes cut through spearmen's armor.",
    ),
    pgettext_lazy("ladder", "Abbot Anvil"),
    pgettext_lazy("ladder", "Shield brothers"),
    pgettext_lazy(
        "ladder",
        "These shields stop most blows, but in a Basic battle armor counts for nothing. "
        "Bring axes.",
    ),
    pgettext_lazy("ladder", "Khan Dust"),
    pgettext_lazy("ladder", "Steppe riders"),
    pgettext_lazy(
        "ladder",
        "Shields for the arrows, or spears for the horses? In an Armored battle, choose spears.",
    ),
    pgettext_lazy("ladder", "Jarl Frostbeard"),
    pgettext_lazy("ladder", "Longship crews"),
    pgettext_lazy(
        "ladder",
        "Axes and bows, with little armor. In an Armored battle, sword and shield beats both.",
    ),
    pgettext_lazy("ladder", "Marshal Ironside"),
    pgettext_lazy("ladder", "Iron legion"),
    pgettext_lazy(
        "ladder",
        "In a Tactical battle, meet each of the three types with one warrior. Put cavalry fourth.",
    ),
    pgettext_lazy("ladder", "The Ashen Empress"),
    pgettext_lazy("ladder", "Imperial host"),
    pgettext_lazy(
        "ladder",
        "Every type, in strength. One well-chosen type beats a mix: find it in the simulator.",
    ),
)


class LadderPhrase(models.Model):
    """The Russian that the admin gave. It outlives its rung, as reports hold only the English."""

    english = models.CharField(max_length=200, unique=True)
    russian = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.english


def ladder_words(text: str) -> str:
    """In the viewer's language, as the admin or else the catalog has it."""
    typed = _typed_russian().get(text) if get_language() == "ru" else None
    return typed or pgettext("ladder", text)


def russian_of(text: str) -> str:
    """Empty where it has none."""
    with translation.override("ru"):
        words = ladder_words(text)
    return "" if words == text else words


@once_per_request
def _typed_russian() -> dict[str, str]:
    return dict(LadderPhrase.objects.values_list("english", "russian"))


def in_every_language(text: str) -> list[str]:
    versions = []
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            versions.append(ladder_words(text))
    return versions
