from typing import Any

from django.contrib import admin
from django.db.models import BigIntegerField, Case, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Cast, Substr
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import access
from accounts.models import User
from accounts.moderation.models import Act
from accounts.moderation.records import RecordAdmin, link_to
from accounts.moderation.wording import action_in_words, subject_in_words

_PAGES = {"user": "accounts_user", "report": "moderation_report", "table": "tables_table"}


class ByAction(admin.SimpleListFilter):
    title = _("action")
    parameter_name = "action"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        taken = model_admin.get_queryset(request).order_by("action").values_list("action")
        return [(action, action_in_words(action)) for (action,) in taken.distinct()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(action=self.value()) if self.value() else queryset


@admin.register(Act)
class ActAdmin(RecordAdmin):
    rule = access.moderator
    list_display = ["at", "who", "what", "about", "reason"]
    fields = ["at", "who", "what", "in_course", "about", "reason", "details"]
    list_filter = [ByAction]
    lookups = ("subject", "action")
    search_fields = ["=subject", "reason", "=actor__username", "=subject_name"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        number = Cast(Substr("subject", len("user:") + 1), BigIntegerField())
        named = User.objects.filter(pk=OuterRef("subject_id")).values("username")
        acts = (
            Act.objects.select_related("actor", "course")
            .alias(subject_id=Case(When(subject__startswith="user:", then=number)))
            .annotate(subject_name=Subquery(named))
        )
        # The rest of the log holds marks.
        return acts if request.user.is_superuser else acts.filter(action__startswith="moderation.")

    @admin.display(description=_("who"))
    def who(self, act: Act) -> str:
        if act.actor_id is None:
            return str(_("A command on the server"))
        return act.actor.username if act.actor else subject_in_words(f"user:{act.actor_id}")

    @admin.display(description=_("action"))
    def what(self, act: Act) -> str:
        return action_in_words(act.action)

    @admin.display(description=_("subject"))
    def about(self, act: Any) -> str:
        kind, _colon, number = act.subject.partition(":")
        words = act.subject_name or subject_in_words(act.subject) or self.in_course(act)
        if kind not in _PAGES or not number.isdecimal():
            return words
        return link_to(_PAGES[kind], number, words)

    @admin.display(description=_("course"))
    def in_course(self, act: Act) -> str:
        if act.course_id is None:
            return "-"
        return act.course.name if act.course else subject_in_words(f"course:{act.course_id}")

    @admin.display(description=_("details"))
    def details(self, act: Act) -> str:
        return "\n".join(f"{key}: {it}" for key, it in act.data.items() if it is not None) or "-"
