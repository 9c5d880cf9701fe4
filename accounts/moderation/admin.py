from collections.abc import Collection
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import access
from accounts.models import User
from accounts.moderation.details import Fact, Mention, facts_of, mentions_in, subject_of
from accounts.moderation.models import Act
from accounts.moderation.names import Names, naming
from accounts.moderation.records import RecordAdmin, link_to
from accounts.moderation.wording import action_in_words, subject_in_words

LONGEST_SUMMARY = 120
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
    list_display = ["at", "who", "what", "about", "summary", "reason"]
    fields = ["at", "who", "what", "in_course", "about", "reason", "details"]
    list_filter = [ByAction]
    lookups = ("subject", "action")
    search_fields = ["=subject", "reason"]
    search_help_text = _("The name of a person or a course, or words of a reason.")
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        acts = Act.objects.select_related("actor", "course")
        # The rest of the log holds marks.
        return acts if request.user.is_superuser else acts.filter(action__startswith="moderation.")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        found, repeats = super().get_search_results(request, queryset, search_term)
        if search_term.strip():
            found |= queryset.filter(naming(search_term, queryset))
        return found, repeats

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        listing = super().get_changelist_instance(request)
        _give_names(listing.result_list)
        return listing

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        if act := super().get_object(request, object_id, from_field):
            _give_names([act])
        return act

    @admin.display(description=_("who"))
    def who(self, act: Act) -> str:
        if act.actor_id is None:
            return str(_("A command on the server"))
        return _person(act.actor) if act.actor else subject_in_words(f"user:{act.actor_id}")

    @admin.display(description=_("action"))
    def what(self, act: Act) -> str:
        return action_in_words(act.action)

    @admin.display(description=_("subject"))
    def about(self, act: Any) -> str:
        if not (subject := subject_of(act)):
            return subject_in_words(act.subject) or self.in_course(act)
        if isinstance(user := act.names.records.get(subject), User):
            return _person(user, link_to(_PAGES["user"], user.pk, user.username))
        words = act.names.of(subject)
        if act.course and subject.kind != "course":
            words = f"{words} · {act.course.name}"
        return (
            link_to(_PAGES[subject.kind], subject.number, words)
            if subject.kind in _PAGES
            else words
        )

    @admin.display(description=_("course"))
    def in_course(self, act: Act) -> str:
        if act.course_id is None:
            return "-"
        return act.course.name if act.course else subject_in_words(f"course:{act.course_id}")

    @admin.display(description=_("details"))
    def details(self, act: Any) -> str:
        return "\n".join(_in_words(fact, act.names) for fact in facts_of(act)) or "-"

    @admin.display(description=_("details"))
    def summary(self, act: Act) -> str:
        return Truncator("; ".join(self.details(act).splitlines())).chars(LONGEST_SUMMARY)


def _give_names(acts: Collection[Any]) -> None:
    subjects = filter(None, map(subject_of, acts))
    names = Names([*subjects, *(each for act in acts for each in mentions_in(facts_of(act)))])
    for act in acts:
        act.names = names


def _person(user: User, username: str = "") -> str:
    username = username or user.username
    return format_html("{} ({})", user.name, username) if user.name != user.username else username


def _in_words(fact: Fact, names: Names) -> str:
    values = (
        " → ".join(names.of(part) if isinstance(part, Mention) else part for part in value)
        for value in fact.values
    )
    return gettext("%(label)s: %(values)s") % {"label": fact.label, "values": ", ".join(values)}
