from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.views.main import SEARCH_VAR
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from armies.models import Army, Commander
from heroes_lib.text import fold

#: Each word is one more condition, and a database takes only so many.
MAX_SEARCH_LENGTH = 200


def campaign_names_holding(text: str) -> list[str]:
    """The English of those whose Russian holds the text."""
    if not (key := fold(text)):
        return []
    names = [
        *Army.objects.of_computers().values_list("name", "name_ru"),
        *Commander.objects.computers().values_list("username", "username_ru"),
    ]
    return [english for english, russian in names if key in fold(russian)]


def titled(title: Any, kind: Any = admin.ChoicesFieldListFilter) -> Any:
    """A filter with a heading other than its field's name."""

    class Titled(kind):  # type: ignore[misc]
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self.title = title

    return Titled


class BaseAdmin(admin.ModelAdmin[Any]):
    show_full_result_count = False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if len(request.GET.get(SEARCH_VAR, "")) > MAX_SEARCH_LENGTH:
            words = _("A search can have at most %(limit)s characters.")
            messages.error(request, words % {"limit": MAX_SEARCH_LENGTH})
            return redirect(request.path)
        heading = {"title": capfirst(self.opts.verbose_name_plural)}
        return super().changelist_view(request, heading | (extra_context or {}))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if row := context["original"]:
            context |= {"title": str(row), "subtitle": None}
        return super().render_change_form(request, context, *args, **kwargs)

    def action_checkbox(self, obj: Any) -> SafeString:
        """After Back, a browser would restore the ticks by position, on rows that have moved."""
        attrs = {"class": "action-select", "autocomplete": "off"}
        attrs["aria-label"] = _("Select “%(row)s”") % {"row": obj}
        box = forms.CheckboxInput(attrs, check_test=lambda value: False)
        return box.render(ACTION_CHECKBOX_NAME, str(obj.pk))

    def lookup_allowed(self, lookup: str, value: Any, request: Any = None) -> bool:
        """Or a moderator could spell out, filter by filter, a field that they aren't shown."""
        filters = (each[0] if isinstance(each, tuple) else each for each in self.list_filter)
        offered = {getattr(each, "parameter_name", each) for each in filters}
        may = request.user.is_superuser or lookup.partition("__")[0] in offered
        return may and super().lookup_allowed(lookup, value, request)


class OneRowAdmin(BaseAdmin):
    """Settings, whose list is skipped."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        self.model.objects.get_or_create(pk=1)
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", 1)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class FoldedSearchAdmin(BaseAdmin):
    """Searches folded keys, so that case doesn't matter in Cyrillic on SQLite either."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        found, duplicates = super().get_search_results(request, queryset, fold(search_term))
        # The campaign's keys are in English, whatever language they are shown in.
        for name in campaign_names_holding(search_term):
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
