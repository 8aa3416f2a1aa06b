import re
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from simple_history.admin import SimpleHistoryAdmin

from armies.admin.specialities import SpecialitiesField
from armies.admin.stamps import StampedAdmin
from armies.display.unit_types import describe_specialities
from armies.models import Army, UnitPicture, UnitType
from armies.services.pictures import remove_picture, set_picture
from armies.templatetags.art import unit_figure
from heroes_lib import pictures
from heroes_lib.converters import IdConverter
from heroes_lib.text import NameField


class KeyField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class UnitTypeForm(forms.ModelForm[UnitType]):
    #: Replaced below, where the viewer's language is known.
    picture = forms.Field()
    no_picture = forms.BooleanField(label=_("Remove the uploaded picture"), required=False)

    class Meta:
        field_classes = {"key": KeyField, "name_en": NameField, "name_ru": NameField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        limits = _(
            "PNG, JPEG, WebP or GIF, up to %(size)s MB and %(side)s pixels a side. It is shown "
            "small, on white."
        ) % {"size": pictures.MAX_MEGABYTES, "side": pictures.MAX_SIDE}
        self.fields["picture"] = pictures.PictureField(
            label=_("New picture"), required=False, help_text=limits
        )
        stored = UnitPicture.objects.filter(unit_type=self.instance.pk)
        # No field shows it, but the stamp covers it.
        self.initial["digest"] = stored.values_list("digest", flat=True).first()
        if not self.initial["digest"]:
            self.fields["no_picture"].widget = forms.HiddenInput()

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors and self.cleaned_data.get("picture"):
            self.add_error("picture", _("Choose the file again: a browser doesn't keep it."))


class UnitTypeAdmin(StampedAdmin, SimpleHistoryAdmin):  # type: ignore[misc]
    """Registered by the battles app, which adds the balance lab to it."""

    form = UnitTypeForm
    list_display = ("shown_name", "key", "damage", "hp", "armor", "ranged", "price", "bonuses")
    object_history_form_template = "admin/armies/unit_type_revert.html"
    object_history_list_template = "admin/armies/unit_type_history.html"
    fieldsets = (
        (None, {"fields": ("key", "name_en", "name_ru")}),
        (_("Stats"), {"fields": ("min_damage", "max_damage", "hp", "armor", "ranged", "price")}),
        (None, {"fields": ("specialities",)}),
        (_("Picture"), {"fields": ("figure", "picture", "no_picture")}),
    )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("key", "figure") if obj else ("figure",)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "specialities":
            return SpecialitiesField(UnitType.objects.by_key(), label=_("Specialities"))
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if png := form.cleaned_data["picture"]:
            set_picture(obj, png)
        elif form.cleaned_data["no_picture"]:
            remove_picture(obj)

    def history_view(self, request: HttpRequest, object_id: str, *args: Any) -> Any:
        self._require_version(request, object_id)
        return super().history_view(request, object_id, *args)

    @transaction.atomic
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
        """Counts the armies in the way, where Django would list every one of them.

        With none, it names the specialities that go too.
        """
        holding = Q(troops__unit_type__in=objs) | Q(wounded__unit_type__in=objs)
        if count := Army.objects.filter(holding).distinct().count():
            text = ngettext(
                "%(count)s army has warriors of this type.",
                "%(count)s armies have warriors of this type.",
                count,
            )
            return [], {}, set(), [text % {"count": count}]
        deleted, *rest = super().get_deleted_objects(objs, request)
        words = _("The speciality of “%(unit)s” against “%(enemy)s”")
        dropped = [
            words % {"unit": other, "enemy": each}
            for other in UnitType.objects.all()
            for each in objs
            if each.key in other.specialities and other not in objs
        ]
        return [*deleted, *dropped], *rest

    @admin.display(description=_("name"))
    def shown_name(self, unit_type: UnitType) -> str:
        return format_html("{} {}", self.figure(unit_type), unit_type)

    @admin.display(description=_("Now"))
    def figure(self, unit_type: UnitType) -> str:
        return unit_figure(unit_type.key, UnitPicture.objects.digests())

    @admin.display(description=_("damage"))
    def damage(self, unit_type: UnitType) -> str:
        return f"{unit_type.min_damage}–{unit_type.max_damage}"

    @admin.display(description=_("specialities"))
    def bonuses(self, unit_type: UnitType) -> str:
        return "; ".join(describe_specialities(unit_type, UnitType.objects.by_key()))
