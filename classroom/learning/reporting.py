"""The one way in which a source says how students did."""

from collections.abc import Collection, Iterable
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from classroom.bank.models import Question
from classroom.learning.models import Outcome
from classroom.terms.models import Term
from live import bulk


class Score(NamedTuple):
    """By ids. It is of a term or of a question, so give one of the two."""

    place: int
    value: Fraction | float  # from 0 to 1
    term: int | None = None
    question: int | None = None


@transaction.atomic
def report(
    source: str,
    occasion: str,
    scores: Iterable[Score],
    *,
    activity_id: int | None = None,
    user_id: int | None = None,
    places: Collection[int] | None = None,
) -> None:
    """Makes these the occasion's scores, in place of any that it had: for `places`, or for all.

    So report it again when a key changes, and with no scores when it is undone or voided. A score
    keeps the time at which it was first reported. It takes five queries at most, for any class.

    Never report an anonymous question, a guest or a rehearsal. Outside an activity, say whose
    account answered. `Kind.withheld` keeps a question out of practice until its key may be shown.
    """
    wanted = {(each.place, each.term, each.question): float(each.value) for each in scores}
    stored = Outcome.objects.filter(source=source, occasion=occasion)
    stored = stored if places is None else stored.filter(place__in=places)
    times: dict[tuple[int, int | None, int | None], datetime] = {}
    outdated = []
    for pk, place, term, question, score, at in stored.values_list(
        "pk", "place", "term", "question", "score", "at"
    ):
        if wanted.get((place, term, question)) == score:
            del wanted[place, term, question]
        else:
            times[place, term, question] = at
            outdated.append(pk)
    Outcome.objects.filter(pk__in=outdated).delete()

    # An activity's copy outlives what it was copied from.
    terms = Term.with_removed.filter(pk__in={term for _, term, _ in wanted if term})
    questions = Question.objects.filter(pk__in={each for _, _, each in wanted if each})
    standing = {(pk, None) for pk in terms.values_list("pk", flat=True)}
    standing_questions = {(None, pk) for pk in questions.values_list("pk", flat=True)}
    now = timezone.now()
    bulk.insert(
        [
            Outcome(
                place_id=place,
                term_id=term,
                question_id=question,
                score=score,
                at=times.get((place, term, question), now),
                source=source,
                occasion=occasion,
                activity_id=activity_id,
                user_id=user_id,
            )
            for (place, term, question), score in wanted.items()
            if (term, question) in standing or (term, question) in standing_questions
        ]
    )
