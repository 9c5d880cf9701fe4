"""Admin pages that show a record, and change it only through named acts, each with its reason."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import access, searching, visitors
from accounts.models import User
from accounts.moderation.log import LONGEST_REASON
from refusals import Malformed


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=LONGEST_REASON)

    def __init__(self, *arguments: Any, record: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.record = record


@dataclass(frozen=True)
class Deed:
    name: str
    label: str | Promise
    # Called with the member of staff, the record and the form's values. A link that it gives
    # back is shown to them.
    run: Callable[..., Any]
    form: type[ReasonForm] = ReasonForm
    rule: access.Rule = access.admin
    applies: Callable[[Any], object] = bool
    explanation: str | Promise = ""


class PlainAdmin(admin.ModelAdmin):
    """Under every admin page. Django builds titles from phrases that do not agree in French."""

    rule = access.admin
    # Deleting many at once would ask for no reason.
    actions = None
    show_facets = admin.ShowFacets.NEVER
    view_on_site = False

    def title_of(self, record: Any) -> str:
        kind = capfirst(self.opts.verbose_name)
        return str(kind) if record is None or capfirst(record) == kind else f"{kind} · {record}"

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        """Accents are ignored, but in the fields that must match exactly."""
        return [
            field if field.startswith("=") else f"{field}__{searching.LOOKUP}"
            for field in self.search_fields
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *arguments: Any, **options: Any
    ) -> HttpResponse:
        context.update(
            title=self.title_of(options["obj"]),
            subtitle=None,
            show_save_and_add_another=False,
            show_save_and_continue=False,
        )
        return super().render_change_form(request, context, *arguments, **options)


class RecordAdmin(PlainAdmin):
    deeds: tuple[Deed, ...] = ()
    change_form_template = "admin/record.html"
    list_per_page = 50
    # Filters that links may name in the address, besides `list_filter`.
    lookups: tuple[str, ...] = ()

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return getattr(request.user, "role", None) in self.rule.roles

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        # Django would filter by any field, and so spell out a hash or a hand letter by letter.
        return lookup in self.lookups or lookup.removesuffix("__exact") in self.list_filter

    def surroundings(self, request: HttpRequest, record: Any) -> dict[str, Any]:
        """Further values for the record's page."""
        return {}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self._do))
        view.model_admin = self  # type: ignore[attr-defined]
        name = f"{self.opts.app_label}_{self.opts.model_name}_do"
        return [path("<int:object_id>/do/<slug:name>/", view, name=name), *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *arguments: Any, **options: Any
    ) -> HttpResponse:
        record = options["obj"]
        route = f"admin:{self.opts.app_label}_{self.opts.model_name}_do"
        context["deeds"] = [
            (
                deed,
                deed.form(record=record, auto_id=f"{deed.name}_%s"),
                reverse(route, args=[record.pk, deed.name]),
            )
            for deed in self.deeds
            if cast(User, request.user).role in deed.rule.roles and deed.applies(record)
        ]
        context.update(self.surroundings(request, record))
        return super().render_change_form(request, context, *arguments, **options)

    def _do(self, request: access.SignedInRequest, object_id: int, name: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        record = self.get_object(request, str(object_id))
        deed = next((deed for deed in self.deeds if deed.name == name), None)
        if record is None or deed is None:
            raise Http404
        deed.rule.enforce(request.user, None)
        if deed.applies(record):
            form = deed.form(request.POST, record=record)
            if not form.is_valid():
                field = next(field for field in form if field.errors)
                raise Malformed("invalid", "%(why)s", why=f"{field.label}: {field.errors[0]}")
            outcome = deed.run(request.user, record, **form.cleaned_data)
            if isinstance(outcome, str):
                show_link(request, outcome)
            else:
                messages.success(request, _("Done, and written in the staff log."))
        else:
            messages.warning(request, _("That no longer applies. Nothing was changed."))
        page = f"admin:{self.opts.app_label}_{self.opts.model_name}_change"
        is_gone = not self.get_queryset(request).filter(pk=object_id).exists()
        return redirect(f"{page}list") if is_gone else redirect(page, object_id)


def link_to(model: str, pk: int | str, words: object) -> str:
    """To a record's page. `model` is such as "accounts_user"."""
    return format_html('<a href="{}">{}</a>', reverse(f"admin:{model}_change", args=[pk]), words)


def show_link(request: HttpRequest, link_path: str) -> None:
    link = visitors.public_url(request, link_path)
    words = _("Give them this link. It works once, and is not shown again:")
    messages.success(request, format_html("{} <code>{}</code>", words, link))
