from django.contrib import admin

from accounts.moderation.records import RecordAdmin
from quiz.models import Quiz


@admin.register(Quiz)
class QuizAdmin(RecordAdmin):
    """To look at only: marks change through the teacher's pages, which log the reason."""

    list_display = fields = ["title", "course", "rehearsal", "created_at", "ended_at", "closed_at"]
    list_filter = ["rehearsal"]
    search_fields = ["title", "course__name"]
