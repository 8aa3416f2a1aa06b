"""Things done to one row, each on a page of its own with a short form."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.views.generic import FormView
from django_stubs_ext import StrOrPromise

from armies.admin.base import BaseAdmin
from armies.models import Commander
from heroes_lib.refusals import RefusedError


class RowAction(FormView[Any]):
    template_name = "admin/row_action.html"
    form_class: Any = forms.Form
    model_admin: Any = None
    #: The last part of its address.
    slug: ClassVar[str]
    title: ClassVar[StrOrPromise]
    explanation: ClassVar[StrOrPromise]

    @staticmethod
    def owner_of(row: Any) -> Commander | None:
        """Whom the action touches."""
        return row if isinstance(row, Commander) else row.commander

    @classmethod
    def is_allowed(cls, row: Any, user: Any) -> bool:
        return bool(user.may_moderate(cls.owner_of(row)))

    @staticmethod
    def applies_to(row: Any) -> bool:
        return True

    def perform(self, **answers: Any) -> str:
        """Returns what was done, for the message and the row's history."""
        raise NotImplementedError

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.row = self.model_admin.get_object(request, kwargs["object_id"])
        if self.row is None:
            raise Http404
        if not self.is_allowed(self.row, request.user):
            raise PermissionDenied
        if not self.applies_to(self.row):
            messages.warning(request, _("That is done already, or can't be done here."))
            return redirect(self.get_success_url())
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page = {"title": self.title, "opts": self.model_admin.opts, "original": self.row}
        site = self.model_admin.admin_site.each_context(self.request)
        return super().get_context_data(**site, **page, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            done = self.perform(**form.cleaned_data)
        except RefusedError as refusal:
            form.add_error(refusal.field, refusal.message)
            return self.form_invalid(form)
        self.row.refresh_from_db()
        self.model_admin.log_change(self.request, self.row, done)
        messages.success(self.request, done)
        return super().form_valid(form)

    def get_success_url(self) -> str:
        return page_of(self.model_admin, "change", self.row)


def page_of(model_admin: admin.ModelAdmin[Any], page: str, row: Any) -> str:
    opts = model_admin.opts
    return reverse(f"admin:{opts.app_label}_{opts.model_name}_{page}", args=[row.pk])


class RowActionsAdmin(BaseAdmin):
    """templates/admin/change_form.html draws the buttons."""

    row_actions: tuple[type[RowAction], ...] = ()

    def get_urls(self) -> list[URLPattern]:
        pages = [
            path(
                f"<id:object_id>/{action.slug}/",
                self.admin_site.admin_view(action.as_view(model_admin=self)),
                name=f"{self.opts.app_label}_{self.opts.model_name}_{action.slug}",
            )
            for action in self.row_actions
        ]
        return [*pages, *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if row := context["original"]:
            context["row_actions"] = [
                (action.title, page_of(self, action.slug, row))
                for action in self.row_actions
                if action.is_allowed(row, request.user) and action.applies_to(row)
            ]
        return super().render_change_form(request, context, *args, **kwargs)
