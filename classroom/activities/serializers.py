from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied

from accounts.courses.api.sections import section_names
from accounts.courses.queries import sections_named
from accounts.rest.views import RuledView
from classroom.activities.models import LONGEST_TITLE


class ActivityStart(serializers.Serializer):
    # What every kind's POST takes. `accounts.courses.queries.sections_named` finds the sections.
    title = serializers.CharField(max_length=LONGEST_TITLE, allow_blank=True, default="")
    sections = section_names(default=list, help_text="Left out, it is for all that you have.")
    draft = serializers.BooleanField(default=False, help_text="Students see no draft.")
    planned_on = serializers.DateField(allow_null=True, default=None)


def start_sent_to(view: RuledView) -> tuple[dict[str, Any], bool]:
    """An `ActivityStart` from the staff, with its sections found, and whether it is a draft."""
    if not view.reach.is_staff:
        raise PermissionDenied
    sent = view.sent()
    sent["sections"] = sections_named(view.course, sent["sections"], view.reach)
    return sent, sent.pop("draft")
