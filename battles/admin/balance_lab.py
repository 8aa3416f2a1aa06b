from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from armies.admin.unit_types import UnitTypeAdmin
from armies.models import UnitType
from battles.display.balance_lab import Lab
from heroes_lib.throttle import throttle


@admin.register(UnitType)
class UnitTypeWithLabAdmin(UnitTypeAdmin):
    change_form_template = "admin/battles/unit_type_form.html"
    change_list_template = "admin/battles/unit_type_list.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.balance_lab)
        return [
            path("lab/", view, name="armies_unittype_lab"),
            path("<id:unit_type_id>/lab/", view, name="armies_unittype_lab"),
            *super().get_urls(),
        ]

    def balance_lab(self, request: HttpRequest, unit_type_id: int | None = None) -> HttpResponse:
        """Shows the unit table as it is, or as the posted form would make it. Saves nothing."""
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        edited = None if unit_type_id is None else get_object_or_404(UnitType, pk=unit_type_id)
        current, proposed = UnitType.objects.by_key(), None
        context: dict[str, Any] = {"title": _("Balance lab"), "opts": self.opts}
        if request.method == "POST":
            form = context["form"] = self.get_form(request, edited)(request.POST, instance=edited)
            if form.is_valid():
                proposed = form.instance
        if proposed or (current and request.method != "POST"):
            throttle(request, "search")
            context["lab"] = Lab(current, proposed)
        return render(
            request, "admin/battles/lab.html", self.admin_site.each_context(request) | context
        )
