import re
from typing import Any

from django import forms
from django.contrib import admin
from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from simple_history.admin import SimpleHistoryAdmin

from armies.admin.specialities import SpecialitiesField
from armies.display.unit_types import describe_specialities
from armies.models import Troop, UnitType
from heroes_lib.converters import IdConverter


class KeyField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class UnitTypeAdmin(SimpleHistoryAdmin):  # type: ignore[misc]
    """Registered by the battles app, which adds the balance lab to it."""

    list_display = ("__str__", "key", "damage", "hp", "armor", "ranged", "price", "bonuses")
    object_history_form_template = "admin/armies/unit_type_revert.html"
    object_history_list_template = "admin/armies/unit_type_history.html"
    fieldsets = (
        (None, {"fields": ("key", "name_en", "name_ru")}),
        (_("Stats"), {"fields": ("min_damage", "max_damage", "hp", "armor", "ranged", "price")}),
        (None, {"fields": ("specialities",)}),
    )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("key",) if obj else ()

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "specialities":
            return SpecialitiesField(UnitType.objects.by_key(), label=_("Specialities"))
        if db_field.name == "key":
            kwargs["form_class"] = KeyField
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def history_view(self, request: HttpRequest, object_id: str, *args: Any) -> Any:
        self._require_version(request, object_id)
        return super().history_view(request, object_id, *args)

    def history_form_view(self, request: HttpRequest, object_id: str, version_id: str) -> Any:
        self._require_version(request, object_id, version_id)
        return super().history_form_view(request, object_id, version_id)

    def _require_version(self, request: HttpRequest, object_id: str, version_id: str = "1") -> None:
        """A deleted type stays deleted: another may have taken its key."""
        if not (
            self.get_object(request, object_id) and re.fullmatch(IdConverter.regex, version_id)
        ):
            raise Http404

    def set_history_delta_changes(self, request: HttpRequest, records: Any, **kwargs: Any) -> None:
        """Each version is listed whole, with its specialities in words rather than as JSON."""
        unit_types = UnitType.objects.by_key()
        for record in records:
            record.bonuses = describe_specialities(record.instance, unit_types)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Counts the armies in the way, where Django would list every one of them."""
        if count := Troop.objects.filter(unit_type__in=objs).values("army").distinct().count():
            text = ngettext(
                "%(count)s army has warriors of this type.",
                "%(count)s armies have warriors of this type.",
                count,
            )
            return [], {}, set(), [text % {"count": count}]
        return super().get_deleted_objects(objs, request)

    @admin.display(description=_("damage"))
    def damage(self, unit_type: UnitType) -> str:
        return f"{unit_type.min_damage}–{unit_type.max_damage}"

    @admin.display(description=_("specialities"))
    def bonuses(self, unit_type: UnitType) -> str:
        return "; ".join(describe_specialities(unit_type, UnitType.objects.by_key()))
