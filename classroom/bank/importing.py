"""Importing a file of questions. It adds to the bank and corrects it, and never takes from it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.courses.importing.importers import Importer
from accounts.courses.importing.plans import Difference, Line, Plan
from accounts.courses.models import Course
from classroom.bank import files, pairing, pictures, queries, services
from classroom.bank.content import Content, key_in_words
from classroom.bank.content.markup import plain
from classroom.bank.files import Entry
from classroom.bank.models import Question
from classroom.bank.scaling import Scaled
from classroom.terms.models import Topic
from classroom.terms.services import announce
from classroom.terms.term_file.reader import MAX_TOPIC
from documents.errors import MAX_LISTED, Remark, excerpt
from documents.text import fold, one_line
from live import bulk

_NUMBERED_TOPIC = re.compile(r"(?:topic|tema|theme|unit|unidad|unite) ?(\d+)")


@dataclass
class Arrival:
    """A question of the file, as it would be saved."""

    question: Question
    pk: int | None = None
    lacks_picture: bool = False
    picture: Scaled | None = None
    removed: bool = False

    def __str__(self) -> str:
        return self.question.text


@dataclass(frozen=True)
class BankPlan(Plan[Arrival]):
    is_table: bool = False


class Topics:
    """The course's topic that a file means by a name, or a new one."""

    def __init__(self, course: Course) -> None:
        self._course = course
        known = list(course.topics.order_by("-pk"))
        self._exact = {topic.name: topic for topic in known}
        self._alike = {self._sign(topic.name): topic for topic in known}

    def of(self, entry: Entry, *, apart: bool) -> Topic:
        """`apart` gives one beside it, which starts closed, for a question that cannot be asked."""
        name = entry.topic[:MAX_TOPIC].strip() or pgettext("topic", "General")
        topic = self._alike.get(self._sign(name.rpartition(" / ")[2])) if " / " in name else None
        topic = self._named(name, topic if topic and topic.pk else None)
        if apart:
            name = gettext("%(topic)s (needs a picture)") % {"topic": topic.title[: MAX_TOPIC - 50]}
            return self._named(name, None)
        return topic

    def _named(self, name: str, otherwise: Topic | None) -> Topic:
        found = self._exact.get(name) or self._alike.get(self._sign(name)) or otherwise
        return found or self._alike.setdefault(
            self._sign(name), Topic(course=self._course, name=name)
        )

    @staticmethod
    def _sign(name: str) -> str:
        numbered = _NUMBERED_TOPIC.fullmatch(fold(name))
        return numbered[1] if numbered else fold(name)


def plan(course: Course, read: files.Reading) -> Plan[Arrival]:
    remarks, topics = list(read.remarks), Topics(course)
    kept = set(course.pictures.values_list("key", flat=True))
    entries = [_with_picture_kept(entry, kept) for entry in _each_once(read, remarks)]
    known = list(queries.questions_of(course))
    places = pairing.partners(
        [pairing.likeness(each.content, each.topic.name) for each in known],
        [
            pairing.likeness(e.content, topics.of(e, apart=False).name, lacks_picture=bool(e.lack))
            for e in entries
        ],
    )
    lines = []
    for entry, place in zip(entries, places, strict=True):
        if place is None:
            question = Question(topic=topics.of(entry, apart=bool(entry.lack)))
            question.content = entry.content
            line = Line(Arrival(question, lacks_picture=bool(entry.lack)))
        else:
            line = _updated(known[place], entry.content)
        if line.item.question.picture_key not in kept:
            line.item.picture = read.pictures.get(entry.digest)
        lines.append(line)
    return BankPlan(lines, [], remarks, is_table=read.is_table)


def apply(course: Course, plan: Plan[Arrival], _remove_missing: bool) -> None:
    pictures.keep(course=course, pictures=filter(None, (line.item.picture for line in plan.lines)))
    new = [arrival.question for arrival in plan.new]
    topics = {question.topic.name: question.topic for question in new}
    Topic.objects.bulk_create(topic for topic in topics.values() if topic.pk is None)
    for question in new:
        question.topic = question.topic  # Takes the key that a new topic has just been given.
    services.append(course, new)
    changed = [arrival.question for arrival in plan.altered]
    bulk.update(changed, ["stored", "text", "picture_key"])
    announce(course)


def summary(plan: Plan[Arrival]) -> dict[str, Any]:
    return {
        "topics": list(Counter(line.item.question.topic.title for line in plan.lines).items()),
        "shown_at_once": _in_open_topics(plan.new),
        "more_remarks": plan.remarks[MAX_LISTED:],
        "lack_pictures": sum(arrival.lacks_picture for arrival in plan.new),
    }


def _in_open_topics(arrivals: Sequence[Arrival]) -> int:
    topics = [arrival.question.topic for arrival in arrivals]
    named = Topic.objects.filter(pk__in={topic.pk for topic in topics} - {None})
    for_a_section = set(named.exclude(open_for=None).values_list("pk", flat=True))
    return sum(topic.is_open or topic.pk in for_a_section for topic in topics)


def _each_once(read: files.Reading, remarks: list[Remark]) -> Iterator[Entry]:
    seen = set()
    for entry in read.entries:
        if (whole := (entry.content, entry.topic, entry.lack)) in seen:
            cause = gettext("“%(question)s” comes twice, and is imported once.")
            shown = {"question": excerpt(plain(entry.content.text))}
            remarks.append(Remark(read.name, cause % shown, entry.line))
        else:
            seen.add(whole)
            yield entry


def _with_picture_kept(entry: Entry, kept: set[str]) -> Entry:
    """Scaling again a picture that was exported here would make it another."""
    if not entry.content.picture or entry.digest not in kept:
        return entry
    picture = replace(entry.content.picture, key=entry.digest)
    return entry._replace(content=replace(entry.content, picture=picture))


def _updated(known: Question, read: Content) -> Line[Arrival]:
    old, question = known.content, copy(known)
    new = pairing.merged(old, read)
    if differences := list(_differences(old, new)):
        question.content = new
    return Line(Arrival(question, known.pk), differences=differences)


def _differences(old: Content, new: Content) -> Iterable[Difference]:
    yes, no = gettext("Yes"), gettext("No")
    if not pairing.scores_alike(old, new):
        yield Difference("key", gettext("Right answer"), _key(old), _key(new))
    before, after = (one_line(plain(each.explanation)) for each in (old, new))
    if before != after:
        yield Difference("explanation", gettext("Explanation"), before, after)
    if old.picture != new.picture:
        yield Difference("picture", gettext("Picture"), no, yes)
    if old.shuffle != new.shuffle:
        yield Difference("shuffle", gettext("Shuffled"), yes, no)


def _key(content: Content) -> list[str]:
    shares = [f"{plain(each.text)} ({each.share:%})" for each in content.choices if each.share]
    return [key_in_words(content), *content.accepted[1:], *shares]


def _rows(course: Course) -> list[QuerySet[Any]]:
    return [course.topics.all(), Question.objects.filter(topic__course=course)]


QUESTIONS = Importer(
    kind="bank",
    title=_("Questions"),
    help=_(
        "Moodle's GIFT, Aiken or XML, or a spreadsheet: your own, or one made for Kahoot, Wooclap, "
        "Quizizz or Blooket."
    ),
    example=_("What is 2 + 2?\nA. 3\nB. 4\nC. 5\nANSWER: B"),
    fields=files.FIELDS,
    read=files.read_bank,
    plan=plan,
    apply=apply,
    template="bank/import.html",
    summary=summary,
    list_page="bank:list",
    upload_page="bank:import",
    preview_page="bank:preview",
    next_page="bank:list",
    rows=_rows,
    with_new_course=False,
)
