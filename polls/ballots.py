"""An anonymous question's answers, kept apart from who gave them, with no order and no time."""

import hashlib
import secrets
from collections.abc import Iterable

import msgspec

from classroom.bank.content import Answer
from tables.rules import Refused, Seat, gettext_noop


class Box(msgspec.Struct):
    # So that nobody answers twice. None once the poll has moved on.
    voters: set[Seat] | None = set()
    # By the digest of a secret that only the voter's phone has.
    ballots: dict[str, Answer] = {}

    def is_first(self, seat: Seat, ballot: str) -> bool:
        """False for a change of answer. Raises Refused."""
        if self.voters is None:
            why = gettext_noop("This anonymous question takes no more answers.")
            raise Refused("question_closed", why)
        has_voted = seat in self.voters
        if has_voted != (_digest(ballot) in self.ballots):
            why = gettext_noop("An anonymous answer can be changed only where it was given.")
            raise Refused("already_answered", why)
        return not has_voted

    def cast(self, seat: Seat, ballot: str, answer: Answer) -> None:
        assert self.voters is not None
        self.voters.add(seat)
        self.ballots[_digest(ballot or secrets.token_hex())] = answer

    def seal(self) -> None:
        """Forgets who answered, and what would let a phone point to its answer."""
        self.voters = None
        self.ballots = {str(number): answer for number, answer in enumerate(self.answers())}

    def answers(self) -> list[Answer]:
        return _in_order(self.ballots.values())

    def written(self) -> str:
        return msgspec.json.encode(self, order="deterministic").decode()


def read(written: str) -> Box:
    return msgspec.json.decode(written, type=Box)


def _in_order(answers: Iterable[Answer]) -> list[Answer]:
    return sorted(answers, key=lambda answer: (answer.options, answer.text))


def _digest(ballot: str) -> str:
    return hashlib.sha256(ballot.encode()).hexdigest()[:24]
