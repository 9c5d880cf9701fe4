"""What is done to a quiz from outside its live screens."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext

from accounts.courses.models import Course, Place, Section
from accounts.models import User
from classroom.activities import queries as activities
from classroom.activities import services as planning
from classroom.activities.services.planning import sections_for
from classroom.terms.models import Term
from classroom.terms.queries import terms_of
from live import hub
from live.rates import Rate
from quiz import queries, rolls
from quiz.models import KIND, Note, Participant, Quiz, QuizTerm
from quiz.rehearsal import ALIASES
from quiz.rules.people import PER_GROUP
from quiz.rules.state import GROUPS, Options, Setup
from quiz.surroundings import TEACHERS_SEAT
from refusals import Refused, TooMany, gettext_noop
from tables import engine
from tables import services as tables
from tables.actions import with_id
from tables.dealer import dealing
from tables.models import Status, Table

MOST_RUNNING = 20
MOST_NOTES = 200

_notes_written = Rate(per_second=2, burst=20)


@transaction.atomic
def start_quiz(
    *,
    course: Course,
    teacher: User,
    terms: Iterable[Term] | None = None,
    title: str = "",
    options: Options | None = None,
    rehearsal: bool = False,
    sections: Collection[Section] = (),
) -> Quiz:
    """A quiz with its own copy of the roster's groups, and of these terms or all the course's."""
    require_unarchived(course)
    if rehearsal:
        for earlier in course.quizzes.filter(rehearsal=True, table__host=teacher):
            discard(earlier)
        quiz = course.quizzes.create(title=title or gettext("Rehearsal"), rehearsal=True)
    else:
        sections = sections_for(teacher, course, sections)
        title = title or next_title(course, sections)
        made = planning.create(
            course=course, teacher=teacher, kind=KIND, title=title, sections=sections
        )
        quiz = course.quizzes.create(title=made.title, activity=made)
    lay_out(quiz, teacher, terms_of(course) if terms is None else terms, options or Options())
    return quiz


def lay_out(quiz: Quiz, teacher: User, terms: Iterable[Term], options: Options) -> None:
    """Gives it its table, its terms and its students. Call inside a transaction."""
    by_topic: dict[str, list[Term]] = {}
    for term in terms:
        by_topic.setdefault(term.topic.title, []).append(term)
    course, places = quiz.course, list(rolls.invited_to(quiz))
    _require_playable(course, by_topic, places, quiz.rehearsal)
    setup = Setup(options, tuple(map(len, by_topic.values())))
    quiz.table = table = tables.open_table(game="quiz", host=teacher, options=setup, course=course)
    quiz.save(update_fields=["table"])
    ordered = [(topic, term) for topic, terms in by_topic.items() for term in terms]
    QuizTerm.objects.bulk_create(_copy(quiz, n, *entry) for n, entry in enumerate(ordered))
    Participant.objects.bulk_create(_simulated(quiz) if quiz.rehearsal else _real(quiz, places))
    tables.refresh(table.pk)
    hub.nudge(f"quizzes.{course.pk}")


def next_title(course: Course, sections: Collection[Section] = ()) -> str:
    return activities.next_title(
        course, KIND, sections, lambda number: gettext("Quiz %(number)s") % {"number": number}
    )


def require_unarchived(course: Course) -> None:
    if course.archived:
        raise Refused("archived", gettext_noop("This course is archived, so no quiz can start."))


def _require_playable(
    course: Course, by_topic: dict[str, list[Term]], places: list[Place], rehearsal: bool
) -> None:
    if not by_topic:
        raise Refused("no_terms", gettext_noop("A quiz needs at least one term."))
    if rehearsal:
        return
    if len(places) < PER_GROUP * len(GROUPS):
        raise Refused("no_students", gettext_noop("A quiz needs four students on the roster."))
    if queries.running().filter(course=course).count() >= MOST_RUNNING:
        why = gettext_noop("This course has %(most)s unfinished quizzes. End one first.")
        raise Refused("too_many_quizzes", why, most=MOST_RUNNING)


def _copy(quiz: Quiz, number: int, topic: str, term: Term) -> QuizTerm:
    return QuizTerm(
        quiz=quiz,
        number=number,
        source=term,
        topic=topic,
        text=term.text,
        expansion=term.expansion,
        description=term.description,
        forbidden=term.forbidden,
    )


def _real(quiz: Quiz, places: Iterable[Place], first: int = 0) -> list[Participant]:
    return [
        Participant(
            quiz=quiz, number=number, place=place, group=place.group, roster_group=place.group
        )
        for number, place in enumerate(places, first)
    ]


def _simulated(quiz: Quiz) -> list[Participant]:
    aliases = enumerate([gettext("You"), *ALIASES], TEACHERS_SEAT)
    return [Participant(quiz=quiz, number=n, alias=alias, group=n % 2) for n, alias in aliases]


def follow_roster(course: Course, **_signal: Any) -> None:
    """Seats each place's holder in every quiz, and brings unfinished ones up to date."""

    def follow() -> None:
        played_here = course.quizzes.exclude(table=None)
        tables.outdate(Table.objects.filter(pk__in=played_here.values("table")))
        for quiz in played_here.filter(ended_at=None):
            with dealing(queries.table_of(quiz)) as dealer:
                if quiz.rehearsal:
                    dealer.reread()
                else:
                    enrol_newcomers(quiz)
                    rolls.follow_sections(quiz, quiz.participants.all())
                    rolls.follow(quiz, dealer)

    # After the commit, since a move locks its table before any other row.
    transaction.on_commit(follow)


def enrol_newcomers(quiz: Quiz, only: Place | None = None) -> None:
    last = quiz.participants.aggregate(last=Max("number", default=-1))["last"]
    newcomers = rolls.invited_to(quiz).exclude(participations__quiz=quiz)
    newcomers = newcomers.filter(pk=only.pk) if only else newcomers
    Participant.objects.bulk_create(_real(quiz, newcomers, last + 1))
    rolls.copy_groups(quiz.participants.filter(group=None))


def reconcile(*, quiz: Quiz, teacher: User) -> None:
    """Brings the live screens into line with corrected turns and attendance."""
    if table_id := _open_table_id(quiz):
        with dealing(table_id) as dealer:
            dealer.reread()
            send(table_id, teacher, "recount")
            rolls.reseat(dealer)


def finish(*, quiz: Quiz, teacher: User) -> None:
    """Stops play for good."""
    if table_id := _open_table_id(quiz):
        send(table_id, teacher, "seal")


def _open_table_id(quiz: Quiz) -> int | None:
    in_play = Table.objects.filter(pk=quiz.table_id or 0, status=Status.PLAYING)
    return quiz.table_id if in_play.exists() else None


def send(table_id: int, user: User, kind: str, **fields: Any) -> None:
    engine.act(table_id, user, with_id({"type": kind, **fields}))


def write_note(*, quiz: Quiz, author: User, text: str) -> None:
    with dealing(queries.table_of(quiz)) as dealer:
        around = dealer.snapshot.surroundings
        card, seat = queries.card_for(dealer.snapshot, author), around.seats.get(author.pk)
        if not dealer.snapshot.state.asks(seat):
            raise Refused("not_yours", gettext_noop("Only the two who ask can write here."))
        full = Note.objects.filter(term=card.pk).count() >= MOST_NOTES
        if full or not _notes_written.allows(author.pk):
            raise TooMany("too_many_notes", gettext_noop("Too many messages. Wait a moment."))
        Note.objects.create(term_id=card.pk, author_id=around.people[seat].pk, text=text)
        dealer.reread()


@transaction.atomic
def delete_quiz(*, quiz: Quiz, teacher: User) -> None:
    """For a rehearsal, a draft, or a quiz started by mistake."""
    if quiz.activity:
        planning.delete(activity=quiz.activity, teacher=teacher)
    else:
        discard(quiz)


def discard(quiz: Quiz) -> None:
    if quiz.table_id:
        tables.close(quiz.table_id)
    hub.nudge(f"quizzes.{quiz.course_id}")
    quiz.delete()
    if quiz.table_id:
        tables.refresh(quiz.table_id)  # so that no process keeps its names
