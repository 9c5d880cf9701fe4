"""Django's admin, with the site's own sign-in, its staff log, and a first page of what is due."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import access
from accounts.moderation import log
from accounts.moderation.records import PlainAdmin
from staff import attention

# Roles replace groups, and nobody may make a token in another's name. Jobs see to themselves.
_LEFT_OUT = ("auth", "knox", "django_tasks_database")
_FIRST = ["moderation", "tables", "accounts", "ledger"]


class Logged(PlainAdmin):
    """Writes to the staff log, by number, what Django would write to its own by name."""

    def log_addition(self, request: Any, obj: Any, message: Any) -> Any:
        return self._record(request, "admin.add", obj.pk)

    def log_change(self, request: Any, obj: Any, message: Any) -> Any:
        return self._record(request, "admin.change", obj.pk, changes=message)

    def log_deletions(self, request: Any, queryset: Any) -> Any:
        return [self._record(request, "admin.delete", obj.pk) for obj in queryset]

    def history_view(self, request: Any, object_id: str, extra_context: Any = None) -> Any:
        self.rule.enforce(request.user, None)
        query = urlencode({"subject": f"{self.opts.model_name}:{object_id}"})
        return redirect(f"{reverse('admin:moderation_act_changelist')}?{query}")

    def _record(self, request: Any, action: str, pk: object, **data: Any) -> Any:
        subject = f"{self.opts.model_name}:{pk}"
        reason = request.POST.get("staff_reason", "")[: log.LONGEST_REASON]
        return log.record(
            actor=request.user, action=action, subject=subject, reason=reason, data=data
        )


class StaffSite(admin.AdminSite):
    rule = access.moderator
    site_title = site_header = "Recreo"
    index_title = _("What needs attention")
    index_template = "admin/attention.html"

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        many = isinstance(model_or_iterable, list | tuple)
        for model in model_or_iterable if many else [model_or_iterable]:
            if model._meta.app_label not in _LEFT_OUT:
                bases = (admin_class, Logged) if admin_class else (Logged,)
                logged = type(bases[0].__name__, bases, {"__module__": bases[0].__module__})
                super().register(model, logged, **options)

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().index(request, attention.due())

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        def place(app: dict[str, Any]) -> int:
            return [*_FIRST, app["app_label"]].index(app["app_label"])

        return sorted(super().get_app_list(request, app_label), key=place)

    @method_decorator(never_cache)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Django's own form would know of neither the limits nor the second factor."""
        if not request.user.is_authenticated:
            return redirect_to_login(request.GET.get("next", reverse("admin:index")))
        if not self.has_permission(request):
            raise PermissionDenied
        return redirect("admin:index")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("accounts:sign_out", preserve_request=True)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("accounts:security")

    password_change_done = password_change
