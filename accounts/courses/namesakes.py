"""Telling apart students of one name, on pages that the class may see."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext

from accounts.courses import identity, queries
from accounts.courses.models import Course

# The last two digits and the letter: too few to sign in or claim a place with.
ID_SHOWN = 3


def details(course: Course) -> dict[int, str]:
    """By place, for those alone who have a namesake: the first thing in which they all differ."""
    bearers: dict[str, dict[int, tuple[int, str, str]]] = defaultdict(dict)
    rows = queries.roster(course).values_list("pk", "name", "national_id", "email")
    for line, (pk, name, national_id, email) in enumerate(rows, 1):
        bearers[identity.name_key(name)][pk] = (line, national_id, email)
    found: dict[int, str] = {}
    for namesakes in bearers.values():
        if len(namesakes) > 1:
            kinds = zip(*(_details(*each) for each in namesakes.values()), strict=True)
            telling = next(kind for kind in kinds if all(kind) and len(set(kind)) == len(kind))
            found.update(zip(namesakes, telling, strict=True))
    return found


def _details(line: int, national_id: str, email: str) -> Iterator[str]:
    is_long = len(national_id) > ID_SHOWN and identity.id_key(national_id)
    yield gettext("ID ending in %(end)s") % {"end": national_id[-ID_SHOWN:]} if is_long else ""
    yield email
    yield gettext("Line %(number)s of the roster") % {"number": line}
