"""A question's spread in words, for the results and the workbook."""

from collections.abc import Sequence
from typing import NamedTuple

from classroom.bank.content import Answer, Content, Kind, revealed, shown
from polls.spreads import Spread, spread_of


class Tally(NamedTuple):
    text: str
    right: bool
    counts: list[int]  # for each round


def tallies_of(content: Content, seed: str, rounds: Sequence[Sequence[Answer]]) -> list[Tally]:
    """For a matching or an ordering: each part of the key, and how many had it."""
    spreads = [spread_of(content, seed, answers) for answers in rounds]
    if content.kind.is_typed:
        return _typed(spreads)
    question, key = shown(content, seed), revealed(content, seed)
    if content.kind not in (Kind.MATCHING, Kind.ORDERING):
        return [
            Tally(choice.text, place in key.picks, [each.counts[0][place] for each in spreads])
            for place, choice in enumerate(question.choices)
        ]
    leads = [f"{prompt.text} →" for prompt in question.prompts]
    return [
        Tally(
            f"{leads[row] if leads else f'{row + 1}.'} {question.choices[pick].text}",
            True,
            [each.counts[row][pick] for each in spreads],
        )
        for row, pick in enumerate(key.picks)
    ]


def _typed(spreads: Sequence[Spread]) -> list[Tally]:
    found: dict[tuple[str, bool], Tally] = {}
    for round, spread in enumerate(spreads):
        for each in spread.texts:
            blank = Tally(each.text, each.right, [0] * len(spreads))
            found.setdefault((each.id, each.right), blank).counts[round] = each.count
    return sorted(found.values(), key=lambda tally: (-tally.counts[-1], tally.text))
