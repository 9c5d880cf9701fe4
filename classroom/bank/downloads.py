"""A course's bank as a file for Moodle, or for another course."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from accounts import heavy
from accounts.courses.models import Course
from accounts.limits import Limit
from accounts.models import User
from classroom.bank import queries
from classroom.bank.files import gift_writer, moodle_writer
from classroom.bank.files.outgoing import Outgoing
from documents.writing.downloads import download
from refusals import Refused, gettext_noop

EXPORTS = Limit("bank_exports", times=20, seconds=10 * 60)
# Each one's writer, and the extension that Moodle expects.
FORMATS = {"gift": (gift_writer.written, "txt"), "xml": (moodle_writer.written, "xml")}


def file_of(user: User, course: Course, kind: str, topic: str | None = None) -> HttpResponse:
    """`topic` is the name of the only one wanted."""
    EXPORTS.spend(user.pk)
    content = heavy.run(user, _written, course, kind, topic)
    return download(content, f"{course.name} - {topic or _('Questions')}", FORMATS[kind][1])


def _written(course: Course, kind: str, topic: str | None) -> bytes:
    found = queries.questions_of(course)
    found = found.filter(topic__name=topic) if topic else found
    if not (questions := queries.by_topic(found)):
        raise Refused("no_questions", gettext_noop("There are no questions to export."))
    shown = course.pictures.filter(key__in=found.values("picture_key"))
    pictures = dict(shown.values_list("key", "large"))
    return FORMATS[kind][0](
        Outgoing(each.content, each.topic.name, bytes(pictures.get(each.picture_key, b"")))
        for each in questions
    )
