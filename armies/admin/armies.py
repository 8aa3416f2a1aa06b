from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from armies.admin.base import FoldedSearchAdmin
from armies.admin.stamps import StampedAdmin
from armies.display.refusals import explain
from armies.models import Army, Commander, Troop
from rules import war
from rules.errors import RuleError


class TroopFormSet(forms.BaseInlineFormSet[Troop, Army, Any]):
    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        try:
            army = self.army()
        except RuleError as error:
            raise ValidationError(explain(error)) from None
        if not (army.troops or self.instance.wounded.exists()):
            raise ValidationError(_("An army needs at least one warrior."))

    def get_unique_error_message(self, unique_check: Any) -> str:
        return _("Two rows have the same unit type. Put its warriors in one.")

    def get_form_error(self) -> str:
        return _("This unit type is in another row too.")

    def army(self) -> war.Army:
        rows = [row for row in self.cleaned_data if row and not row["DELETE"]]
        counts = {row["unit_type"].unit: row["count"] for row in rows}
        return war.Army.of(counts, self.instance.melee_order)


class TroopInline(admin.StackedInline[Troop, Army]):
    model = Troop
    formset = TroopFormSet
    extra = 0

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """A plain list, without Django's buttons that edit or delete the unit type itself."""
        if db_field.name == "unit_type":
            return db_field.formfield(**kwargs)
        return super().formfield_for_dbfield(db_field, request, **kwargs)


class ArmyForm(forms.ModelForm[Army]):
    drawn_for = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["drawn_for"] = self.instance.version

    def clean(self) -> None:
        if self.cleaned_data.get("drawn_for") != self.instance.version:
            raise ValidationError(_("The army has changed since this page was opened. Reload it."))


@admin.register(Army)
class ArmyAdmin(StampedAdmin, FoldedSearchAdmin):
    form = ArmyForm
    inlines = (TroopInline,)
    list_display = ("shown_name", "commander", "size")
    list_select_related = ("commander",)
    search_fields = ("name_key", "commander__username_key")
    fields = ("name", "commander", "size", "drawn_for")
    readonly_fields = ("commander", "size")
    view_on_site = False

    @admin.display(description=pgettext_lazy("army", "name"), ordering="name")
    def shown_name(self, army: Army) -> str:
        return str(army)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A rung is never left without an army."""
        is_needed = obj and obj.commander.is_computer and obj == obj.commander.armies.first()
        return not is_needed and super().has_delete_permission(request, obj)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        army = super().get_object(request, object_id, from_field)
        if army and request.method == "POST":
            # The admin's views are transactions already; they only lack the commander's lock.
            Commander.objects.lock(army.commander_id)
            return super().get_object(request, object_id, from_field)
        return army

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Army]) -> None:
        Commander.objects.lock(*queryset.values_list("commander", flat=True))
        super().delete_queryset(request, queryset)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        """Stores the army whole. Row by row, two troops that swap types would collide."""
        formset.save(commit=False)
        form.instance.store(formset.army())
