"""Makes questions of a course's terms."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.courses.models import Course
from classroom.bank import queries
from classroom.bank.content import Choice, Content, Kind, Pair, checked, limits
from classroom.bank.content.markup import escaped
from classroom.bank.services import Draft
from classroom.terms.blanking import blank_out
from classroom.terms.models import Term
from classroom.terms.queries import terms_of
from classroom.terms.rivals import Rivals
from refusals import Malformed

KINDS = (Kind.CHOICE, Kind.TEXT, Kind.MATCHING)
PAIRS = 5


def drafts(course: Course, ids: Sequence[int], kind: Kind) -> list[Draft]:
    """Of those terms that have no question of that kind yet, and others to stand beside them."""
    terms = terms_of(course).filter(pk__in=ids)
    asked = queries.questions_of(course).filter(kind=kind).exclude(term=None)
    done = set(asked.values_list("term", flat=True))
    matched = {pair.match for question in asked for pair in question.content.pairs}
    new = [term for term in terms if term.pk not in done and escaped(term.text) not in matched]
    rivals = Rivals(course)
    if kind is Kind.MATCHING:
        made = [(group[0], _matching(course, group, rivals)) for group in _in_groups(new)]
    else:
        made = [(t, as_choice(t, rivals) if kind is Kind.CHOICE else _typed(t)) for t in new]
    valid = []
    for term, content in made:
        with suppress(Malformed):
            valid.append(Draft(checked(content), term.topic.name, term))
    return valid


def as_choice(term: Term, rivals: Rivals) -> Content:
    wrong = (Choice(escaped(word.text)) for word in rivals.of(term))
    return Content(
        Kind.CHOICE,
        _clue(term, limits.LONGEST_TEXT),
        explanation=_spelt_out(term),
        choices=(Choice(escaped(term.text), right=True), *wrong),
    )


def _typed(term: Term) -> Content:
    return Content(
        Kind.TEXT,
        _clue(term, limits.LONGEST_TEXT),
        explanation=_spelt_out(term),
        accepted=tuple(name for name in term.names if len(name) <= limits.LONGEST_TYPED),
    )


def _matching(course: Course, group: list[Term], rivals: Rivals) -> Content:
    if len(group) == 1:
        group = [*group, *terms_of(course).filter(pk__in=[w.term for w in rivals.of(group[0])])]
    # Terms that are described in the same words cannot be told apart.
    pairs = {_clue(term, limits.LONGEST_CHOICE): escaped(term.text) for term in group}
    text = _("Match each description with its term.")
    return Content(Kind.MATCHING, text, pairs=tuple(Pair(*pair) for pair in pairs.items()))


def _in_groups(terms: Sequence[Term]) -> Iterator[list[Term]]:
    """Each of one topic, and of even sizes."""
    by_topic = sorted(terms, key=lambda term: term.topic_id)
    for _topic, filed in groupby(by_topic, key=lambda term: term.topic_id):
        together = list(filed)
        count = math.ceil(len(together) / PAIRS)
        yield from (together[first::count] for first in range(count))


def _clue(term: Term, most: int) -> str:
    # Cut with room to spare, since escaping makes it longer.
    blanked = blank_out(term.description[: 2 * most], *term.names)
    return escaped(Truncator(blanked).chars(most * 3 // 4))


def _spelt_out(term: Term) -> str:
    return escaped(f"{term.text}: {term.expansion}") if term.expansion else ""
