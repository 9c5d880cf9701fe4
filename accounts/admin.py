from typing import Any, cast

from django.contrib import admin
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts import access, invitations, switches
from accounts.courses.models import Course
from accounts.forms import SwitchesField
from accounts.models import Invitation, Role, SiteSettings, User
from accounts.moderation.records import show_link


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):
    """Deleting one withdraws it."""

    list_display = ["note", "role", "expires_at", "used_by"]
    list_select_related = ["used_by"]
    ordering = ["-pk"]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def formfield_for_choice_field(self, db_field: Any, request: Any, **options: Any) -> Any:
        options["choices"] = [(role, role.label) for role in Role if role != Role.STUDENT]
        return super().formfield_for_choice_field(db_field, request, **options)

    def save_model(self, request: HttpRequest, obj: Invitation, form: Any, change: bool) -> None:
        show_link(request, invitations.issue(admin=cast(User, request.user), invitation=obj))


class SiteSettingsForm(ModelForm):
    switched_off = SwitchesField(
        help_text=_("What is off is on no page. Its open tables close, and their stakes go back.")
    )


@admin.register(SiteSettings)
class SiteSettingsAdmin(admin.ModelAdmin):
    form = SiteSettingsForm
    radio_fields = {"registration": admin.VERTICAL}

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save()
        if "retention_months" in form.changed_data:
            Course.objects.update(erased_on=None)
        switches.announce(None)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return SiteSettings.load()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        access.admin.enforce(cast(User, request.user), None)
        return redirect("admin:accounts_sitesettings_change", 1)
