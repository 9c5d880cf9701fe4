"""Where no mark is at stake, a slip of the keys counts as right, unless it spells another word."""

from collections.abc import Collection

from accounts.courses.models import Course
from classroom.terms.queries import terms_of
from documents.answers import Judgement, Verdict
from documents.dictionary.inflection import readings
from documents.text import words


def words_of(course: Course) -> set[str]:
    """Those of its terms, which may be jargon that no dictionary has."""
    texts = terms_of(course).values_list("text", flat=True)
    return {word for text in texts for word in words(text)}


def forgiven(judgement: Judgement, jargon: Collection[str]) -> Verdict:
    spells_a_word = any(
        slip in jargon or any(readings(slip, language) for language in ("en", "es", "fr"))
        for slip in judgement.slips
    )
    return Verdict.RIGHT if judgement.slips and not spells_a_word else judgement.verdict
