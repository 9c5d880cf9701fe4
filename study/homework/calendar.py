"""A student's deadlines as a calendar that their phone can subscribe to."""

from django.utils import timezone
from django.utils.translation import gettext
from icalendar import Calendar, Event

from accounts.models import User
from study.homework import queries


def feed_of(user: User, site_url: str) -> bytes:
    calendar = Calendar()
    for name, value in {
        "version": "2.0",
        "prodid": "-//Recreo//EN",
        "x-wr-calname": "Recreo",
    }.items():
        calendar.add(name, value)
    for task in queries.tasks_of(queries.places_in_play(user), past_too=True):
        homework, event = task.homework, Event()
        address = site_url + homework.get_absolute_url()
        names = {"title": homework.title, "course": homework.course.name}
        event.add("uid", address)
        event.add("dtstamp", timezone.now())
        event.add("dtstart", task.due)
        event.add("dtend", task.due)
        event.add("summary", gettext("%(title)s is due (%(course)s)") % names)
        event.add("url", address)
        calendar.add_component(event)
    return calendar.to_ical()
