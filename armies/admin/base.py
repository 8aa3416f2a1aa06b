from itertools import chain
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from armies.models import Army
from armies.models.ladder import ladder_words
from heroes_lib.text import fold


def ladder_names_holding(text: str) -> list[str]:
    """As they are stored, where the text is only in their translation."""
    if not (key := fold(text)):
        return []
    armies = Army.objects.of_computers()
    names = chain.from_iterable(armies.values_list("name", "commander__username"))
    return [name for name in names if key in fold(ladder_words(name)) and key not in fold(name)]


class FoldedSearchAdmin(admin.ModelAdmin[Any]):
    """Searches folded keys, so that case doesn't matter in Cyrillic on SQLite either."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        found, duplicates = super().get_search_results(request, queryset, fold(search_term))
        # The ladder's names are stored in English, whatever language they are shown in.
        for name in ladder_names_holding(search_term):
            found |= super().get_search_results(request, queryset, f'"{fold(name)}"')[0]
        return found, duplicates


class RecordAdmin(FoldedSearchAdmin):
    """Rows that only the game writes, and that nobody changes."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
