from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from quiz.models import Quiz


@admin.register(Quiz)
class QuizAdmin(admin.ModelAdmin):
    """To look at only: marks change through the teacher's pages, which log the reason."""

    list_display = ["title", "course", "rehearsal", "created_at", "ended_at", "closed_at"]
    list_filter = ["rehearsal"]
    search_fields = ["title", "course__name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
