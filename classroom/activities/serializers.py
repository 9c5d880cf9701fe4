from rest_framework import serializers

from accounts.courses.models import LONGEST_SECTION
from classroom.activities.models import LONGEST_TITLE

MOST_SECTIONS_NAMED = 200


class ActivityStart(serializers.Serializer):
    # What every kind's POST takes. `accounts.courses.queries.sections_named` finds the sections.
    title = serializers.CharField(max_length=LONGEST_TITLE, allow_blank=True, default="")
    sections = serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_SECTION),
        max_length=MOST_SECTIONS_NAMED,
        default=list,
        help_text="Their names. Left out, it is for all that you have.",
    )
    draft = serializers.BooleanField(default=False, help_text="Students see no draft.")
    planned_on = serializers.DateField(allow_null=True, default=None)
