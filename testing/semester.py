"""A large gradebook, written straight into the database."""

from decimal import Decimal

from django.utils import timezone

from accounts.courses.models import Place
from classroom.activities.models import Activity, Mark
from live import bulk


def add_students(course, count):
    places = (Place(course=course, name=f"Student {n}", group=n % 2) for n in range(count))
    Place.objects.bulk_create(places)


def add_activities(course, kind, count):
    """Closed, with one student in ten absent from each."""
    places, now = list(course.places.values_list("pk", flat=True)), timezone.now()
    values = [None if n % 10 == 0 else Decimal(n).scaleb(-2) for n in range(1001)]
    for number in range(count):
        same = {"course": course, "kind": kind, "title": f"Week {number + 1}"}
        activity = Activity.objects.create(
            column=course.columns.create(**same), state="closed", opened_at=now, **same
        )
        bulk.insert(
            [
                Mark(activity=activity, place_id=place, value=values[place * (number + 7) % 1001])
                for place in places
            ]
        )
