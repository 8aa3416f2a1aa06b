"""A rung of the campaign in one form: its place, its words in both languages, and its army."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AdminTextInputWidget
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from armies.admin.stamps import StampedAdmin
from armies.admin.troops import TroopsField, as_rows
from armies.models import Army, Commander, Rung, UnitType, army, commander
from armies.services import campaign
from heroes_lib.numbers import PercentField, WholeNumberField, format_number
from heroes_lib.text import NameField, validate_visible


def _words(label: Any, max_length: int, *, required: bool = False) -> NameField:
    is_long = max_length == commander.MAX_LESSON_LENGTH
    return NameField(
        label=label,
        max_length=max_length,
        required=required,
        validators=[validate_visible],
        widget=forms.Textarea(attrs={"rows": 3}) if is_long else AdminTextInputWidget,
    )


class RungForm(forms.ModelForm[Rung]):
    place = WholeNumberField(
        label=_("Order"),
        min_value=1,
        help_text=_("1 is the easiest. The other rungs move to make room."),
    )
    username = _words(_("In English"), commander.MAX_NAME_LENGTH, required=True)
    username_ru = _words(_("In Russian"), commander.MAX_NAME_LENGTH)
    army_name = _words(_("Name in English"), army.MAX_NAME_LENGTH, required=True)
    army_name_ru = _words(_("Name in Russian"), army.MAX_NAME_LENGTH)
    lesson = _words(_("In English"), commander.MAX_LESSON_LENGTH)
    lesson_ru = _words(_("In Russian"), commander.MAX_LESSON_LENGTH)
    ground = forms.ChoiceField(
        label=_("Ground"),
        required=False,
        choices=[("", _("None: the attacker chooses")), *army.GROUND_CHOICES],
    )
    #: Replaced below, when the unit types are known.
    troops = forms.Field()

    class Meta:
        labels = {"is_active": _("Shown to players")}
        help_texts = {"is_active": _("A hidden rung takes no place: those after it move up.")}
        field_classes = {"third_star_percent": PercentField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        unit_types = UnitType.objects.by_key()
        self.fields["troops"] = TroopsField(unit_types, label=_("Warriors"))
        self.last_place = Rung.objects.exclude(pk=self.instance.pk).count() + 1
        self.initial["place"] = self.instance.ladder_rank if self.instance.pk else self.last_place
        if stored := self.instance.pk and self.instance.armies.first():
            self.initial.update(
                army_name=stored.name,
                army_name_ru=stored.name_ru,
                ground=stored.ground,
                troops=as_rows(stored.load(unit_types)),
            )

    def clean_place(self) -> int:
        place: int = self.cleaned_data["place"]
        if place > self.last_place:
            raise ValidationError(_("The last place is %(place)s.") % {"place": self.last_place})
        return place

    def clean_username_ru(self) -> str:
        name: str = self.cleaned_data["username_ru"]
        if name and name != self.initial.get("username_ru"):
            Commander.objects.check_name_is_free(name, self.instance.pk)
        return name

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("lesson_ru") and self.cleaned_data.get("lesson") == "":
            self.add_error("lesson", _("Write the lesson in English too."))


@admin.register(Rung)
class RungAdmin(StampedAdmin):
    form = RungForm
    list_display = ("place", "shown_name", "warriors", "price", "is_shown")
    list_display_links = ("shown_name",)
    fieldsets = (
        (None, {"fields": ("place", "is_active")}),
        (_("Commander's name"), {"fields": ("username", "username_ru")}),
        (
            _("Army"),
            {"fields": ("army_name", "army_name_ru", "troops", "ground", "third_star_percent")},
        ),
        (_("Lesson"), {"fields": ("lesson", "lesson_ru")}),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Rung]:
        return super().get_queryset(request).prefetch_related("armies__troops__unit_type")

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        data = form.cleaned_data
        stored = (change and obj.armies.first()) or Army(slot=1)
        stored.name, stored.name_ru = data["army_name"], data["army_name_ru"]
        stored.ground = data["ground"]
        campaign.save_rung(obj, data["place"], stored, data["troops"])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its army, and the prizes won from it, can't be deleted alone but go with it."""
        deleted, counts, _forbidden, protected = super().get_deleted_objects(objs, request)
        return deleted, counts, set(), protected

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        campaign.delete_rungs([obj.pk])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Rung]) -> None:
        campaign.delete_rungs([rung.pk for rung in queryset])

    @admin.display(description=_("Place"), ordering="ladder_rank")
    def place(self, rung: Rung) -> int | None:
        return Rung.objects.place_of(rung) if rung.is_active else None

    @admin.display(description=_("name"))
    def shown_name(self, rung: Rung) -> str:
        return rung.name

    @admin.display(description=_("warriors"))
    def warriors(self, rung: Rung) -> str:
        return ", ".join(str(troop) for each in rung.armies.all() for troop in each.troops.all())

    @admin.display(description=_("price in gold"))
    def price(self, rung: Rung) -> str:
        troops = (troop for each in rung.armies.all() for troop in each.troops.all())
        return format_number(sum(troop.count * troop.unit_type.price for troop in troops))

    @admin.display(description=_("Shown to players"), boolean=True)
    def is_shown(self, rung: Rung) -> bool:
        return rung.is_active
