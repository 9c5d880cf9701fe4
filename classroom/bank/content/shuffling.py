"""The order in which a student sees things. It must tell nothing of the key.

A reply names places in it, so a log that holds replies needs it to stay as it is.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from classroom.bank.content.values import Content, Kind
from documents.text import fold
from tables.chance import Chance

_LABEL = r"(?:la |el |le )?\(?[a-h]\)?"
_AND = r"(?: ?[,&] ?|,? (?:and|or|nor|y|e|o|ni|et|ou|como|que) )"
_CHOICES = r"(?:answers?|options?|choices?|respuestas?|opcion(?:es)?|reponses?|propositions?|choix)"
_RIGHT = r"(?:correct|true|right|wrong|false|incorrect|ciert|verdader|fals|valid|vrai|fau|exact)"
_REFERENCES = re.compile(
    "|".join(
        [
            r"\b(?:of|all|both) (?:the )?(?:above|below|previous|preceding|foregoing|others?)\b",
            r"\b(?:all|none|both|neither|any|either) of (?:these|those|them)\b",
            r"\b(?:las|los|ambas) (?:\w+ )?(?:anteriores|demas|otras|otros|primeras|ultimas)\b",
            r"\b(?:todo|nada de) lo anterior\b|\b(?:todas|ningun[ao] de) (?:ell|est)[ao]s\b",
            r"\bci[- ]dess(?:us|ous)\b|\bprecedente?s\b|\bce qui precede\b|\bdes autres\b",
            r"\baucune? (?:de ce(?:s|lles|ux)|d'entre|des (?:deux|trois))\b",
            rf"\b(?:all|none|no|both|todas|ninguna|ambas|toutes|aucune)\b.{{0,20}}\b{_CHOICES}\b",
            rf"^(?:all|none|both|neither|todas|ninguna|ambas|toutes|aucune|les deux)"
            rf"(?: (?:are|is|son|es|sont|n'est))?(?: {_RIGHT}\w*)?$",
            r"^(?:todos|ninguno|ambos|tous|aucun|ninguna de las dos|ni l'une? ni l'autre)$",
            rf"^(?:(?:both|only|neither|solo|tanto|ni|seulement|las|les|the) )?(?:{_CHOICES} )?"
            rf"{_LABEL}(?:{_AND}{_LABEL})+(?: only| seulement| (?:are|is|son|es|sont) .*)?$",
            rf"\b{_CHOICES} (?:\(?[a-h1-8]\)?(?:{_AND}|$)|anterior|above|precedente)",
        ]
    )
)


class Layout(NamedTuple):
    """For each place on the screen, the number of what is shown there."""

    options: list[int]
    prompts: list[int]


@lru_cache(maxsize=4096)
def refers_to_others(choice: str) -> bool:
    """As "a and b" and "none of the above" do, in English, Spanish or French."""
    bare = re.sub(r"[*_`\\\"“”«».!]", "", fold(choice).replace("’", "'"))
    return bool(_REFERENCES.search(" ".join(bare.split())))


def choices_refer(content: Content) -> bool:
    return content.kind in (Kind.CHOICE, Kind.SEVERAL) and any(
        refers_to_others(choice.text) for choice in content.choices
    )


def layout(content: Content, seed: str) -> Layout:
    # With the text, since one seed may serve many questions whose first choice is right.
    chance = Chance(f"{seed}:{content.text}")
    texts = content.options
    options, prompts = list(range(len(texts))), list(range(len(content.prompts)))
    if content.kind is Kind.ORDERING:
        solved = [texts.index(choice.text) for choice in content.choices]
        chance.shuffle(options)
        # Two items that were never shown solved would always be shown backwards.
        while len(options) > 2 and options == solved:
            chance.shuffle(options)
    elif content.kind is Kind.MATCHING:
        chance.shuffle(options)
        if content.shuffle:
            chance.shuffle(prompts)
    elif content.kind.is_scored and content.shuffle and not choices_refer(content):
        chance.shuffle(options)
    return Layout(options, prompts)
