"""Answers on their way to the database. A crowd's are gathered, and written once a commit."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec
from django.db.models import QuerySet

from classroom.bank.content import Answer
from polls import ballots
from polls.ballots import Box
from polls.models import BallotBox, Vote
from polls.rules.state import Given, Votes
from tables import memo
from tables.rules import Seat

_VOTES, _BOXES = "poll votes", "poll boxes"
_read_answer = msgspec.json.Decoder(Answer).decode


def keep_vote(question_id: int, round: int, respondent_id: int, given: Given) -> None:
    memo.of(_VOTES)[question_id, round, respondent_id] = given


def box(question_id: int, round: int) -> Box:
    """What is done to it is saved with the table."""
    opened = memo.of(_BOXES)
    if (question_id, round) not in opened:
        row = BallotBox.objects.filter(question=question_id, round=round).first()
        opened[question_id, round] = ballots.read(row.contents) if row else Box()
    return opened[question_id, round]


def write() -> None:
    """It forgets nothing, since a move that called it may yet be refused and rolled back."""
    votes = [
        Vote(None, *whose, answer=msgspec.json.encode(given.answer).decode(), ms=given.ms)
        for whose, given in memo.of(_VOTES).items()
    ]
    Vote.objects.bulk_create(
        votes,
        update_conflicts=True,
        unique_fields=["question", "round", "respondent"],
        update_fields=["answer", "ms"],
    )
    BallotBox.objects.bulk_create(
        [BallotBox(None, *which, each.written()) for which, each in memo.of(_BOXES).items()],
        update_conflicts=True,
        unique_fields=["question", "round"],
        update_fields=["contents"],
    )


def discard(question_id: int, round: int) -> None:
    """The asking of that round has been undone."""
    for gathered in map(memo.of, (_VOTES, _BOXES)):
        for key in [key for key in gathered if key[:2] == (question_id, round)]:
            del gathered[key]
    for model in (Vote, BallotBox):
        model.objects.filter(question=question_id, round=round).delete()


def votes_in(rows: QuerySet[Vote]) -> dict[int, Votes]:
    """By the question's number, with both rounds."""
    found: dict[int, tuple[dict[Seat, Given], ...]] = defaultdict(lambda: ({}, {}))
    columns = rows.values_list("question__number", "round", "respondent__number", "answer", "ms")
    for number, round, seat, answer, ms in columns:
        found[number][round - 1][seat] = Given(_read_answer(answer), ms)
    return dict(found)


def answers_in(boxes: Iterable[BallotBox]) -> list[list[Answer]]:
    """For each round of one question."""
    in_order = sorted(boxes, key=lambda row: row.round)
    return [ballots.read(row.contents).answers() for row in in_order]
