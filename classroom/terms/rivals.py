"""The terms that stand beside a term as wrong choices."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from random import Random
from typing import NamedTuple

from accounts.courses.models import Course
from classroom.terms.models import Term
from classroom.terms.queries import terms_of, topics_open_throughout
from documents.text import words

WRONG_ANSWERS = 3
RIVALS_COMPARED = 40


class Word(NamedTuple):
    term: int
    topic: int
    text: str
    description: str


@lru_cache(maxsize=4096)
def _keywords(description: str) -> frozenset[str]:
    """The starts of its longer words, which stand for their stems in any language."""
    return frozenset(word[:6] for word in words(description) if len(word) > 3)


def _likeness(one: str, other: str) -> float:
    ours, theirs = _keywords(one), _keywords(other)
    # A term described in just the same words would be a second right answer.
    return len(ours & theirs) / len(ours | theirs) if ours != theirs else -1


class Rivals:
    """Wrong answers: the topic's terms that are described most alike, then open topics' terms."""

    def __init__(self, course: Course, sections: Collection[int] = ()) -> None:
        self.open_topics = set(
            topics_open_throughout(course, sections).values_list("pk", flat=True)
        )
        fields = ("pk", "topic", "text", "description")
        every = list(map(Word._make, terms_of(course).values_list(*fields)))
        self._by_topic: dict[int, list[Word]] = defaultdict(list)
        for word in every:
            self._by_topic[word.topic].append(word)
        self._open = [word for word in every if word.topic in self.open_topics]

    def of(self, term: Term) -> list[Word]:
        dice = Random(term.pk)
        taken = {name.casefold() for name in term.names}
        chosen: list[Word] = []
        for pool in (self._by_topic[term.topic_id], self._open):
            if len(chosen) == WRONG_ANSWERS:
                break
            drawn = dice.sample(pool, min(len(pool), RIVALS_COMPARED))
            drawn.sort(key=lambda word: -_likeness(term.description, word.description))
            for word in drawn:
                if len(chosen) < WRONG_ANSWERS and word.text.casefold() not in taken:
                    taken.add(word.text.casefold())
                    chosen.append(word)
        return chosen
