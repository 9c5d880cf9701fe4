from decimal import Decimal
from typing import Any

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, IntegerField, Serializer

from accounts.courses.roster_file import MAX_STUDENTS
from classroom.activities.kinds import Elsewhere
from classroom.activities.models import LONGEST_REASON, LONGEST_TITLE, Policy
from classroom.gradebook.models import HEAVIEST, MOST_DROPPED, Standing
from classroom.marking import TOP_MARK


def figure(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(4, 2, coerce_to_string=False, allow_null=True, **options)


def _id() -> IntegerField:
    return IntegerField(min_value=1, max_value=2**53)


def _reason() -> CharField:
    why = "The student sees it. Only a column by hand may do without."
    return CharField(max_length=LONGEST_REASON, allow_blank=True, default="", help_text=why)


class BookWeighting(Serializer):
    kind = CharField(read_only=True)
    weight = IntegerField(min_value=0, max_value=HEAVIEST, required=False)
    policy = serializers.ChoiceField(Policy.choices, required=False)
    drop = IntegerField(min_value=0, max_value=MOST_DROPPED, required=False)


class BookColumn(Serializer):
    id = IntegerField(read_only=True)
    title = CharField(max_length=LONGEST_TITLE)
    kind = CharField(max_length=24, default=Elsewhere.key, help_text="Among which it counts.")
    by_hand = BooleanField(read_only=True)
    activities: Any = serializers.PrimaryKeyRelatedField(
        many=True, read_only=True, pk_field=IntegerField()
    )


class BookJoin(Serializer):
    other = _id()


class BookCell(Serializer):
    standing = serializers.ChoiceField(Standing.choices)
    mark = figure(source="value")
    by_hand = BooleanField(source="is_ruled")
    made_up = BooleanField(source="is_made_up")
    reason = CharField(allow_blank=True)


class BookGiven(Serializer):
    standing = serializers.ChoiceField(
        Standing.choices,
        default=Standing.MARK,
        allow_null=True,
        help_text="Null undoes what was set by hand.",
    )
    mark = figure(min_value=Decimal(0), max_value=Decimal(TOP_MARK), default=None)


class BookRuling(BookGiven):
    reason = _reason()


class BookEntry(BookGiven):
    place = _id()


class BookEntries(Serializer):
    students = serializers.ListField(child=BookEntry(), max_length=MAX_STUDENTS)
    reason = _reason()


class BookChanged(Serializer):
    changed = IntegerField(help_text="How many cells were not like that already.")


class BookRow(Serializer):
    place = IntegerField()
    name = CharField()
    section = CharField(allow_null=True)
    cells = serializers.ListField(child=BookCell(), help_text="In the order of `columns`.")
    kinds = serializers.DictField(child=figure(), help_text="The mark in each kind of activity.")
    mark = figure()


class BookTable(Serializer):
    weights = BookWeighting(many=True)
    columns = BookColumn(many=True)
    students = BookRow(many=True)


class BookLine(Serializer):
    column = IntegerField(source="column.pk")
    title = CharField(source="column.title")
    kind = CharField(source="column.kind")
    cell = BookCell()
    final = BooleanField(source="is_final")
    dropped = BooleanField(source="is_dropped")
    credits = IntegerField()


class BookSummand(Serializer):
    weighting = BookWeighting(source="share.weighting")
    mark = figure(source="share.mark")
    percent = serializers.DecimalField(5, 2, coerce_to_string=False, help_text="Of `mark`.")


class BookRecord(Serializer):
    place = IntegerField(source="place.pk")
    mark = figure()
    kinds = BookSummand(many=True, source="summands")
    attendance = serializers.DictField(child=IntegerField(), help_text="present, absent, excused")
    columns = BookLine(many=True, source="lines")
