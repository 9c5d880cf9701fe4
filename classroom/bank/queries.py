from collections.abc import Iterable, Sequence

from django.db.models import QuerySet
from msgspec.structs import replace
from rapidfuzz import fuzz, process

from accounts.courses.models import Course
from accounts.models import User
from classroom.activities.kinds import all_kinds
from classroom.bank.content import Content, Kind, limits
from classroom.bank.models import Question
from classroom.terms.queries import position_of, terms_of, topics_open_to
from documents.answers import Verdict, judge
from documents.text import fold
from refusals import Malformed, gettext_noop

# Of a course's thousands of terms, only those that look like the key can be taken for it.
LOOKALIKES = 15


def questions_of(course: Course) -> QuerySet[Question]:
    found = Question.objects.filter(topic__course=course)
    return found.select_related("topic").order_by("position", "pk")


def questions_open_to(user: User, course: Course) -> QuerySet[Question]:
    """The gate: outside an activity, whatever a student can reach is made from these alone."""
    in_open_topics = questions_of(course).filter(topic__in=topics_open_to(user, course))
    return in_open_topics.exclude(pk__in=withheld(course))


def withheld(course: Course) -> set[int]:
    """The questions that an activity has still to ask, or whose keys it has still to show."""
    return {question for kind in all_kinds() for question in kind.withheld(course)}


def by_topic(questions: Iterable[Question]) -> list[Question]:
    """As the bank's page lists them: topic 2 before topic 10, and each in its teacher's order."""
    return sorted(questions, key=lambda question: position_of(question.topic))


def named(course: Course, ids: Sequence[int]) -> list[Question]:
    """In the order given, and each once."""
    found = questions_of(course).in_bulk([each for each in ids if 0 < each < 2**63])
    if missing := [each for each in ids if each not in found]:
        message = gettext_noop("The course has no question %(number)s. It may have been removed.")
        raise Malformed("no_such_question", message, number=missing[0])
    return [found[each] for each in dict.fromkeys(ids)]


def search(questions: Iterable[Question], sought: str) -> list[Question]:
    """Those that have every word, in the question or its answers, whatever the case and accents."""
    wanted = fold(sought).split()

    def is_found(question: Question) -> bool:
        content = question.content
        prompts = (pair.prompt for pair in content.pairs)
        whole = fold(" ".join([question.text, *content.options, *content.accepted, *prompts]))
        return all(word in whole for word in wanted)

    return list(filter(is_found, questions))


def ready_to_ask(course: Course, contents: Sequence[Content]) -> list[Content]:
    """With the course's other terms as wrong answers, so that each can be scored by itself."""
    if all(content.kind is not Kind.TEXT for content in contents):
        return list(contents)
    pairs = terms_of(course).values_list("text", "expansion")
    names = {name: fold(name) for pair in pairs for name in pair if name}
    return [_among(names, each) if each.kind is Kind.TEXT else each for each in contents]


def _among(names: dict[str, str], content: Content) -> Content:
    keys = {key.casefold() for key in content.accepted}
    alike = dict.fromkeys(
        name
        for key in content.accepted[:3]
        for scorer in (fuzz.ratio, fuzz.token_set_ratio)
        for *_, name in process.extract(
            fold(key), names, scorer=scorer, limit=LOOKALIKES, score_cutoff=60
        )
    )
    others = [n for n in alike if n.casefold() not in keys and len(n) <= limits.LONGEST_TYPED]
    if len(others) == len(alike):
        # No term is spelt as the key is, so "the routers" may be the teacher's way to say Router.
        others = [n for n in others if judge(n, content.accepted).verdict is not Verdict.RIGHT]
    # Room is left for the close answers that a teacher turns down.
    wrong = dict.fromkeys([*content.wrong, *others[: limits.MOST_TYPED // 2]])
    return replace(content, wrong=tuple(wrong)[: limits.MOST_TYPED])
