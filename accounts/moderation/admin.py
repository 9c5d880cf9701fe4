from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import access
from accounts.moderation.models import Act
from accounts.moderation.records import RecordAdmin

_PAGES = {"user": "accounts_user", "report": "moderation_report", "table": "tables_table"}


@admin.register(Act)
class ActAdmin(RecordAdmin):
    rule = access.moderator
    list_display = ["at", "who", "action", "about", "reason"]
    fields = ["at", "who", "action", "in_course", "about", "reason", "data"]
    list_filter = ["action"]
    lookups = ("subject",)
    search_fields = ["=subject", "reason"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        acts = super().get_queryset(request).select_related("actor", "course")
        # The rest of the log holds marks.
        return acts if request.user.is_superuser else acts.filter(action__startswith="moderation.")

    @admin.display(description=_("who"))
    def who(self, act: Act) -> str:
        return act.actor.username if act.actor else f"user:{act.actor_id or '-'}"

    @admin.display(description=_("subject"))
    def about(self, act: Act) -> str:
        kind, _colon, number = act.subject.partition(":")
        if kind not in _PAGES or not number.isdecimal():
            return act.subject
        page = reverse(f"admin:{_PAGES[kind]}_change", args=[number])
        return format_html('<a href="{}">{}</a>', page, act.subject)

    @admin.display(description=_("course"))
    def in_course(self, act: Act) -> str:
        return act.course.name if act.course else str(act.course_id or "-")
