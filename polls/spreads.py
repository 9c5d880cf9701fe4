"""How a round's answers are spread, by their places on the screen. Free of Django."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from classroom.bank.content import Answer, Content, Kind, as_reply, numbers, score
from documents.text import fold


class Text(Struct, frozen=True):
    """Typed answers that say the same."""

    id: str
    text: str  # the commonest spelling
    count: int
    right: bool


class Spread(Struct, frozen=True):
    answered: int
    right: int | None = None  # how many are wholly right
    # How many picked each choice: one row, or one for each prompt or each place in the order.
    counts: list[list[int]] = []
    texts: list[Text] = []  # the commonest first


def is_free_text(content: Content) -> bool:
    return content.kind in (Kind.TEXT, Kind.OPEN)


def spread_of(content: Content, seed: str, answers: Sequence[Answer]) -> Spread:
    """It tells of the key. See `without_key`."""
    alike = Counter(answers)
    right = {answer for answer in alike if score(content, answer) == 1}
    counted = sum(alike[answer] for answer in right) if content.kind.is_scored else None
    if content.kind.is_typed:
        return Spread(len(answers), counted, texts=_texts(content.kind, seed, alike, right))
    return Spread(len(answers), counted, _counts(content, seed, alike))


def without_key(spread: Spread) -> Spread:
    return replace(spread, right=None, texts=[replace(each, right=False) for each in spread.texts])


def _counts(content: Content, seed: str, alike: Mapping[Answer, int]) -> list[list[int]]:
    places = len(content.options)
    rows = {Kind.MATCHING: len(content.prompts), Kind.ORDERING: places}.get(content.kind)
    counts = [[0] * places for _ in range(rows or 1)]
    for answer, times in alike.items():
        for row, pick in enumerate(_picks(content, answer, seed)):
            if pick >= 0:
                counts[row if rows else 0][pick] += times
    return counts


@lru_cache(maxsize=4096)
def _picks(content: Content, answer: Answer, seed: str) -> tuple[int, ...]:
    """Kept, since the console's spread is drawn again as each answer comes."""
    return as_reply(content, answer, seed).picks


def _texts(kind: Kind, seed: str, alike: Mapping[Answer, int], right: set[Answer]) -> list[Text]:
    groups: dict[tuple[str, bool], list[Answer]] = defaultdict(list)
    for answer in alike:
        groups[_id(kind, seed, answer.text), answer in right].append(answer)
    texts = [
        Text(
            id,
            min(spellings, key=lambda each: (-alike[each], each.text)).text,
            sum(map(alike.__getitem__, spellings)),
            is_right,
        )
        for (id, is_right), spellings in groups.items()
    ]
    return sorted(texts, key=lambda each: (-each.count, each.id))


@lru_cache(maxsize=8192)
def _id(kind: Kind, seed: str, typed: str) -> str:
    """With the secret seed, so that no text can be made to pass for one that was let through."""
    gist: Hashable = fold(typed).strip(" .!¡")
    if kind is Kind.NUMBER:
        gist = tuple(sorted(numbers.readings(typed)))
    return hashlib.sha256(f"{seed}:{gist}".encode()).hexdigest()[:10]
