from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from armies.toolkit.text import fold


class FoldedSearchAdmin(admin.ModelAdmin[Any]):
    """Searches folded keys, so that case doesn't matter in Cyrillic on SQLite either."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return super().get_search_results(request, queryset, fold(search_term))


class RecordAdmin(FoldedSearchAdmin):
    """Rows that only the game writes, and that nobody changes."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
