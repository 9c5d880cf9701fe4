"""A copy of a course has each poll's choices and questions, those made up on the spot too."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from accounts.courses.models import Course
from classroom.activities.carrying import drafts_of, travelling
from classroom.bank import carrying as bank
from classroom.bank.content import Content, checked
from classroom.bank.models import Question
from classroom.copies.parts import Arrival, Value
from live import bulk
from polls.models import KIND, Marking, Poll, PollQuestion
from polls.rules.actions import LONGEST_CLOCK, MOST_QUESTIONS


class PackedQuestion(Value, frozen=True):
    question: int | Content  # the bank's, or one that it does not have
    anonymous: bool = False


class PackedPoll(Value, frozen=True):
    questions: Annotated[tuple[PackedQuestion, ...], Meta(max_length=MOST_QUESTIONS)]
    marking: Marking
    seconds: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)] = 0
    podium: bool = False
    race: bool = False
    guests: bool = False


class Packed(Value, frozen=True):
    polls: dict[int, PackedPoll] = {}  # by activity


def pack(course: Course) -> Packed:
    polls = Poll.objects.filter(activity__in=travelling(course)).order_by("pk")
    return Packed({p.activity_id or 0: _packed(p) for p in polls.prefetch_related("questions")})


def _packed(poll: Poll) -> PackedPoll:
    copies = sorted(poll.questions.all(), key=lambda copy: copy.number)
    questions = tuple(PackedQuestion(c.source_id or c.content, c.anonymous) for c in copies)
    choices = (poll.seconds, poll.podium, poll.race, poll.guests)
    return PackedPoll(questions, Marking(poll.marking), *choices)


def check(packed: Packed) -> Packed:
    def sound(each: PackedQuestion) -> PackedQuestion:
        own = each.question
        return replace(each, question=checked(own)) if isinstance(own, Content) else each

    polls = packed.polls.items()
    return Packed({n: replace(p, questions=tuple(map(sound, p.questions))) for n, p in polls})


def unpack(packed: Packed, into: Arrival) -> None:
    copies = []
    drafts = drafts_of(KIND, list(packed.polls), into)
    for draft, each in zip(drafts, packed.polls.values(), strict=True):
        choices = {name: getattr(each, name) for name in each.__struct_fields__[1:]}
        poll = into.course.polls.create(activity=draft, **choices)
        copies += [_copy(poll, n, question, into) for n, question in enumerate(each.questions)]
    bank.hand_out(into, (copy.content for copy in copies))
    bulk.insert(copies)


def _copy(poll: Poll, number: int, packed: PackedQuestion, into: Arrival) -> PollQuestion:
    copy = PollQuestion(poll=poll, number=number, anonymous=packed.anonymous)
    if isinstance(packed.question, Content):
        copy.content = packed.question
    else:
        copy.source = into.find(Question, packed.question)
        copy.stored = copy.source.stored
    return copy
