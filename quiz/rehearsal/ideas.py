"""The words that a simulated representative thinks of, best first. The checker sifts them."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

from classroom.terms import sample
from documents.dictionary.spelling import lookup_key
from quiz.clues.function_words import FUNCTION_WORDS
from quiz.models import Turn
from quiz.surroundings import Card

TURNS_RECALLED = 3
MOST_NEIGHBOURS = 200
_EMPTY_WORDS = frozenset().union(*FUNCTION_WORDS.values())


def for_term(card: Card, deck: Sequence[Card]) -> Iterator[str]:
    played = Turn.objects.filter(term__source=card.source or 0, quiz__rehearsal=False)
    for clues in played.order_by("-pk").values_list("clues", flat=True)[:TURNS_RECALLED]:
        yield from clues
    yield from _for_the_sample().get((card.text, card.description), ())
    own = words_of(card.description, 5)
    yield from sorted(own, key=len, reverse=True)
    # Then the names of the terms that are described most like this one.
    neighbours = [each for each in deck if each.topic == card.topic and each is not card]
    for each in sorted(
        neighbours[:MOST_NEIGHBOURS],
        key=lambda other: -len({*own} & {*words_of(f"{other.text} {other.description}", 5)}),
    ):
        yield from words_of(each.text, 3)


def words_of(text: str, letters: int) -> list[str]:
    found = re.findall(rf"\b[^\W\d_]{{{letters},20}}\b", text)
    plain = (word if word.isupper() else word.lower() for word in found)
    return list(dict.fromkeys(word for word in plain if lookup_key(word) not in _EMPTY_WORDS))


@cache
def _for_the_sample() -> dict[tuple[str, str], list[str]]:
    """By term and description, since "Virus" is a term in every language."""
    _note, *lines = files(__package__).joinpath("sample_clues.tsv").read_text("utf-8").splitlines()
    written = {(code, term): words for code, term, words in (line.split("\t") for line in lines)}
    return {
        (term["termino"], term["descripcion"]): written.get((code, term["termino"]), "").split()
        for code in {code for code, _term in written}
        for term in json.loads(sample.terms_json(code))
    }
