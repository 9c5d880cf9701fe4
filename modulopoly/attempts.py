"""What a class's answers leave behind: a line for the teacher, and credits for the student."""

from collections import Counter, defaultdict
from hashlib import sha256
from typing import NamedTuple

from django.db.models import Count, Q

from accounts.courses.models import Place
from accounts.ledger import services as ledger
from accounts.ledger.models import Reason
from classroom.learning.reporting import Score, report
from modulopoly import cards, deals
from modulopoly import edition as data
from modulopoly.models import Attempt, Deal, Edition, Question
from modulopoly.rules.state import Verdict
from tables.snapshots import Sitter

CREDITS_UNAIDED = 10
CREDITS_HELPED = 5
CREDITS_A_DAY = 100
HARDEST_SHOWN = 100
MISTAKES_SHOWN = 3


class Difficulty(NamedTuple):
    card: data.Question
    asked: int
    wrong: int
    helped: int
    mistakes: dict[str, int]  # the commonest wrong answers, and how often each was given

    @property
    def said(self) -> list[tuple[str, int]]:
        """For templates, where a student who answered "items" would hide the dictionary's own."""
        return list(self.mistakes.items())

    @property
    def percent_wrong(self) -> int:
        return round(100 * self.wrong / self.asked)


def record(*, table_id: int, sitter: Sitter, verdict: Verdict, judged: bool) -> None:
    """`judged` is true when the verdict is the reader's word, which earns no credits."""
    dealt = Deal.objects.filter(table=table_id).select_related("course").first()
    if dealt is None or dealt.course is None or sitter.user is None or sitter.program:
        return
    source = deals.sources_of(dealt)[verdict.asking.question]
    question = Question.objects.filter(pk=source.question).first()
    place = Place.objects.filter(course=dealt.course, user=sitter.user, removed=False).first()
    # A class may play as guests on the teacher's screen.
    is_in_class = place or (sitter.guest and dealt.course.teachers.filter(pk=sitter.user).exists())
    if question is None or not is_in_class:
        return
    attempt = Attempt.objects.create(
        question=question,
        student_id=None if sitter.guest else sitter.user,
        given=verdict.asking.given,
        right=verdict.right,
        helped=verdict.asking.helped,
    )
    if place and not sitter.guest:
        score = Score(place.pk, verdict.right, question.term_id, question.banked_id)
        report("modulopoly", str(attempt.pk), [score], user_id=sitter.user)
    if verdict.right and not (judged or sitter.guest):
        ledger.earn(
            user=sitter.user,
            amount=CREDITS_HELPED if verdict.asking.helped else CREDITS_UNAIDED,
            reason=Reason.ANSWER,
            key=f"modulopoly:{sitter.user}:{_identity(question)}",
            note="modulopoly",
            daily_cap=CREDITS_A_DAY,
        )


def _identity(question: Question) -> str:
    """The same in every copy of an edition, so that a question pays each student once."""
    if question.term_id:
        return f"term:{question.term_id}"
    if question.banked_id:
        return f"bank:{question.banked_id}"
    return sha256(f"{question.text}\n{question.answer}".encode()).hexdigest()[:32]


def hardest(edition: Edition) -> list[Difficulty]:
    """The questions that the class has got wrong, those with most wrong answers first."""
    attempts = Attempt.objects.filter(question__edition=edition)
    counted = attempts.values("question").annotate(
        asked=Count("pk"),
        wrong=Count("pk", filter=Q(right=False)),
        aided=Count("pk", filter=Q(helped=True)),
    )
    worst = list(
        counted.filter(wrong__gt=0).order_by("-wrong", "asked", "question")[:HARDEST_SHOWN]
    )
    ids = [row["question"] for row in worst]
    made = cards.make(edition.course, edition.questions.filter(pk__in=ids))
    faces = {card.source.question: card.face for card in made}
    mistakes: dict[int, Counter[str]] = defaultdict(Counter)
    wrong = attempts.filter(question__in=ids, right=False).exclude(given="")
    for question, given, times in wrong.values_list("question", "given").annotate(Count("pk")):
        mistakes[question][given] = times
    return [
        Difficulty(
            faces[row["question"]],
            row["asked"],
            row["wrong"],
            row["aided"],
            dict(mistakes[row["question"]].most_common(MISTAKES_SHOWN)),
        )
        for row in worst
        if row["question"] in faces
    ]
