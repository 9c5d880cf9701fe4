"""A whole edition as one JSON file."""

from typing import Any

import msgspec
from django.utils.translation import gettext as _

from classroom.bank.files.drafts import Draft
from documents.errors import FileError, excerpt
from documents.structured import load_json
from documents.text import one_line, tidy
from modulopoly.edition import Edition


def written(edition: Edition) -> bytes:
    return msgspec.json.format(msgspec.json.encode(edition), indent=1)


def recognises(text: str) -> bool:
    return text.lstrip().startswith("{") and '"modulopoly/' in text


def read(data: bytes | str, name: str) -> Edition:
    """Its questions are still to be checked: see `drafts_of`."""
    document = load_json(data, name)
    if not isinstance(document, dict) or "board" not in document:
        raise FileError(
            name, _("this is not an edition's file. Export one from an edition's page.")
        )
    try:
        return msgspec.convert(cleaned(document), Edition)
    except msgspec.ValidationError as error:
        cause = _("this edition cannot be used: %(cause)s.") % {"cause": excerpt(str(error), 200)}
        raise FileError(name, cause) from None


def cleaned(value: Any) -> Any:
    """The same JSON, without invisible characters."""
    if isinstance(value, dict):
        return {one_line(key): cleaned(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [cleaned(inner) for inner in value]
    return tidy(value) if isinstance(value, str) else value


def drafts_of(edition: Edition) -> list[Draft]:
    return [
        Draft(
            number,
            card.question,
            card.choices,
            [card.answer],
            also=card.also,
            topic=card.topic,
            from_term=card.from_term,
            shuffle=not card.in_order,
        )
        for number, card in enumerate(edition.questions, 1)
    ]
