from typing import Any

from django.contrib import admin
from django.db.models import ManyToManyField
from django.forms import CheckboxSelectMultiple, ModelMultipleChoiceField
from django.http import HttpRequest

from accounts.access import teacher
from accounts.courses.models import Course
from accounts.courses.services.changes import announce_roster
from accounts.courses.signals import archived_changed
from accounts.models import User
from live import hub


@admin.register(Course)
class CourseAdmin(admin.ModelAdmin):
    """Enough to hand over a course whose teacher has left. Its roster and marks are not here."""

    list_display = ["name", "archived", "created_at"]
    search_fields = ["name"]
    fields = ["name", "teachers", "archived"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Course | None = None) -> bool:
        return False

    def formfield_for_manytomany(
        self, db_field: ManyToManyField, request: HttpRequest, **options: Any
    ) -> ModelMultipleChoiceField | None:
        options["queryset"] = User.objects.filter(role__in=teacher.roles)
        options["widget"] = CheckboxSelectMultiple
        return super().formfield_for_manytomany(db_field, request, **options)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: Any) -> None:
        for former in form.instance.teachers.all():
            hub.recheck_access(former.pk)
        super().save_related(request, form, formsets, change)
        form.instance.posts.filter(user__in=form.instance.teachers.all()).delete()
        announce_roster(form.instance)
        if "archived" in form.changed_data:
            archived_changed.send(Course, course=form.instance)
