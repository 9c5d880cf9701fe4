"""Which of the bank's questions a file's question is, and what the file would change in it."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from msgspec.structs import replace

from classroom.bank.content import Content, Kind, limits
from classroom.bank.content.markup import plain
from classroom.bank.files.drafts import truths
from documents.text import one_line


class Likeness(NamedTuple):
    """In plain words, since a file need not spell its markup as the bank does."""

    asked: Hashable  # all that a student sees, but the picture
    key: Hashable
    picture: str | None  # None for one that is needed and missing
    topic: str


def likeness(content: Content, topic: str, *, lacks_picture: bool = False) -> Likeness:
    prompts = frozenset(_words(pair.prompt) for pair in content.pairs)
    options = frozenset(map(_words, content.options))
    asked = content.kind, _words(content.text), options, prompts
    picture = content.picture.key if content.picture else None if lacks_picture else ""
    return Likeness(asked, _key(content), picture, topic)


def partners(known: Sequence[Likeness], read: Sequence[Likeness]) -> list[int | None]:
    """For each question read, the place among the known of the one that it is."""
    found: list[int | None] = [None] * len(read)
    for of_known, of_read in _WAYS:
        taken = set(found)
        free: dict[Hashable, deque[int]] = defaultdict(deque)
        for place, each in enumerate(known):
            if place not in taken and (sign := of_known(each)):
                free[sign].append(place)
        for place, each in enumerate(read):
            if found[place] is None and (alike := free.get(of_read(each))):
                found[place] = alike.popleft()
    return found


def merged(old: Content, new: Content) -> Content:
    """What the file does not have stays, since the teacher may have added it in the browser."""
    new = replace(
        new,
        picture=old.picture or new.picture,
        explanation=new.explanation or old.explanation,
        shuffle=old.shuffle and new.shuffle,
        wall=old.wall,
    )
    if new.kind is not Kind.TEXT or new.accepted[0] not in old.accepted:
        return new
    accepted = dict.fromkeys([*old.accepted, *(t for t in new.accepted if t not in old.wrong)])
    wrong = dict.fromkeys(text for text in (*old.wrong, *new.wrong) if text not in accepted)
    most = limits.MOST_TYPED
    return replace(new, accepted=tuple(accepted)[:most], wrong=tuple(wrong)[:most])


def scores_alike(old: Content, new: Content) -> bool:
    def fine_points(content: Content) -> Hashable:
        shares = frozenset((_words(c.text), round(c.share, 7)) for c in content.choices if c.share)
        return _key(content), shares, content.tolerance, frozenset(content.accepted)

    return fine_points(old) == fine_points(new)


def _key(content: Content) -> Hashable:
    if content.kind is Kind.ORDERING:
        return tuple(_words(choice.text) for choice in content.choices)
    right = frozenset(_words(choice.text) for choice in content.choices if choice.right)
    pairs = frozenset((_words(pair.prompt), _words(pair.match)) for pair in content.pairs)
    return right, pairs, content.accepted[:1], content.number


def _words(source: str) -> str:
    words = one_line(plain(source))
    return _truths_in_english().get(words, words)


@cache
def _truths_in_english() -> dict[str, str]:
    """True and false are worded in the language of whoever imports them."""
    spelt: dict[str, str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            spelt.update(zip(truths(), ("True", "False"), strict=True))
    return spelt


def _whole(each: Likeness) -> Hashable:
    return each.asked, each.key, each.picture or ""


def _any_picture(each: Likeness) -> Hashable:
    return each.asked, each.key


def _no_picture(each: Likeness) -> Hashable:
    return None if each.picture else _any_picture(each)


def _any_key(each: Likeness) -> Hashable:
    return each.asked, each.picture, each.topic


# In turn: the same question; one whose picture only the bank has, or only the file; a new key.
_WAYS: list[tuple[Callable[[Likeness], Hashable], Callable[[Likeness], Hashable]]] = [
    (_whole, _whole),
    (_any_picture, _no_picture),
    (_no_picture, _any_picture),
    (_any_key, _any_key),
]
