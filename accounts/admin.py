from typing import Any, cast

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts import access, invitations
from accounts.courses.models import Course
from accounts.models import Invitation, Role, SiteSettings, User
from accounts.moderation import administering
from accounts.moderation.records import Deed, ReasonForm, RecordAdmin, show_link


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


@admin.register(SiteSettings)
class SiteSettingsAdmin(admin.ModelAdmin):
    radio_fields = {"registration": admin.VERTICAL}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return SiteSettings.load()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        access.admin.enforce(cast(User, request.user), None)
        return redirect("admin:accounts_sitesettings_change", 1)


class TeacherForm(ReasonForm):
    username = forms.CharField(label=_("The teacher's username"), max_length=64)
    field_order = ["username", "reason"]


class EraseForm(ReasonForm):
    name = forms.CharField(label=_("To confirm, type the name of the course"), max_length=200)
    field_order = ["name", "reason"]


@admin.register(Course)
class CourseAdmin(RecordAdmin):
    """For a course whose teachers have gone. Its roster and marks are not shown here."""

    list_display = ["name", "taught_by"]
    fields = ["name", "taught_by"]
    search_fields = ["name"]
    ordering = ["-pk"]
    deeds = (
        Deed("teacher", _("Add a teacher"), administering.hand_over, TeacherForm),
        Deed(
            "erase",
            _("Erase the course"),
            administering.erase_course,
            EraseForm,
            explanation=_("This deletes its roster, terms, quizzes and marks, for good."),
        ),
    )

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("teachers")

    @admin.display(description=_("teachers"))
    def taught_by(self, course: Course) -> str:
        return ", ".join(teacher.username for teacher in course.teachers.all())
