from rest_framework import serializers

from accounts.courses.api.sections import section_names
from classroom.activities.models import LONGEST_TITLE


class ActivityStart(serializers.Serializer):
    # What every kind's POST takes. `accounts.courses.queries.sections_named` finds the sections.
    title = serializers.CharField(max_length=LONGEST_TITLE, allow_blank=True, default="")
    sections = section_names(default=list, help_text="Left out, it is for all that you have.")
    draft = serializers.BooleanField(default=False, help_text="Students see no draft.")
    planned_on = serializers.DateField(allow_null=True, default=None)
