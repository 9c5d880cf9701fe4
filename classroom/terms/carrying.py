"""A copy of a course has its topics, all closed, and its terms with their clue rulings."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from accounts.courses.models import Course
from classroom.copies.parts import Arrival, Value
from classroom.terms.models import Term, Topic
from classroom.terms.services import MAX_ACCEPTED
from classroom.terms.term_file import reader as limits

MOST_TOPICS = 20_000
MOST_RULINGS = 5000
Word = Annotated[str, Meta(min_length=1, max_length=limits.MAX_TERM)]


class PackedTopic(Value, frozen=True):
    id: int
    name: Annotated[str, Meta(min_length=1, max_length=limits.MAX_TOPIC)]


class PackedTerm(Value, frozen=True):
    id: int
    topic: int
    text: Word
    description: Annotated[str, Meta(max_length=limits.MAX_DESCRIPTION)]
    expansion: Annotated[str, Meta(max_length=limits.MAX_EXPANSION)] = ""
    forbidden: Annotated[list[Word], Meta(max_length=limits.MAX_FORBIDDEN)] = []
    accepted: Annotated[list[Word], Meta(max_length=MAX_ACCEPTED)] = []
    clue_overrides: Annotated[dict[str, bool], Meta(max_length=MOST_RULINGS)] = {}


class Packed(Value, frozen=True):
    topics: Annotated[tuple[PackedTopic, ...], Meta(max_length=MOST_TOPICS)] = ()
    terms: Annotated[tuple[PackedTerm, ...], Meta(max_length=limits.MAX_TERMS)] = ()


def pack(course: Course) -> Packed:
    topics = course.topics.order_by("pk").values_list("pk", "name")
    terms = Term.objects.filter(topic__course=course).order_by("pk")
    return Packed(
        tuple(PackedTopic(*topic) for topic in topics),
        tuple(PackedTerm(**term) for term in terms.values(*PackedTerm.__struct_fields__)),
    )


def unpack(packed: Packed, into: Arrival) -> None:
    into.save([(each.id, Topic(course=into.course, name=each.name)) for each in packed.topics])
    into.save(
        [
            (each.id, Term(**asdict(each) | {"id": None, "topic": into.find(Topic, each.topic)}))
            for each in packed.terms
        ]
    )
