"""What came of a poll: each question's answers, and each student's mark and credits."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import msgspec

from accounts.courses.models import Place
from accounts.courses.reach import Reach
from classroom.bank.content import Answer, Content, close_answers, in_words, key_in_words, score
from classroom.bank.content.keys import CloseAnswer
from classroom.bank.content.markup import plain
from classroom.marking import TOP_MARK, rounded
from polls import spreads, storing
from polls.models import BallotBox, Marking, Poll, PollQuestion, Respondent, Vote
from polls.rules.state import State, counting
from polls.tallies import Tally, tallies_of
from tables.models import Table
from tables.rules import Seat

CREDITS_FOR_ANSWERING = 2
CREDITS_FOR_BEING_RIGHT = 3


class Often(NamedTuple):
    text: str
    times: int


@dataclass(frozen=True)
class Outcome:
    """A question that was asked."""

    row: PollQuestion
    content: Content
    order: int  # from 1
    anonymous: bool
    revealed: bool
    rounds: Sequence[Sequence[Answer]]
    answers: dict[Seat, Answer]  # those that count, of those present; none if it is anonymous

    @property
    def counts(self) -> bool:
        """An anonymous one does not, since a mark would tell who had answered."""
        return not self.anonymous and not self.row.void

    @property
    def text(self) -> str:
        return plain(self.content.text)

    @cached_property
    def key(self) -> str:
        return key_in_words(self.content)

    @cached_property
    def final(self) -> Sequence[Answer]:
        return self.rounds[-1] if self.anonymous else list(self.answers.values())

    @property
    def answered(self) -> int:
        return len(self.final)

    @cached_property
    def scores(self) -> dict[Answer, Fraction]:
        """Empty for a kind that is not scored."""
        scored = ((answer, score(self.content, answer)) for answer in set(self.final))
        return {answer: share for answer, share in scored if share is not None}

    @property
    def mean_score(self) -> Fraction | None:
        if not self.scores:
            return None
        return sum((self.scores[answer] for answer in self.final), Fraction()) / len(self.final)

    @cached_property
    def tallies(self) -> list[Tally]:
        return tallies_of(self.content, self.row.seed, self.rounds)

    @cached_property
    def commonest_wrong(self) -> Often | None:
        wrong = [answer for answer in self.final if self.scores.get(answer, 1) < 1]
        if not wrong:
            return None
        if self.content.kind.is_typed:
            first = spreads.spread_of(self.content, self.row.seed, wrong).texts[0]
            return Often(first.text, first.count)
        answer, times = min(Counter(wrong).items(), key=lambda each: (-each[1], each[0].options))
        return Often(in_words(self.content, answer), times)

    @cached_property
    def close(self) -> list[CloseAnswer]:
        return close_answers(self.content, self.final)


class Said(NamedTuple):
    question: Outcome
    text: str  # empty for no answer
    score: Fraction | None
    key: str


@dataclass(frozen=True)
class Line:
    """One respondent's."""

    seat: Seat
    name: str
    place: Place | None  # None for a guest
    present: bool
    answered: int
    score: Fraction
    # What the mark is a share of: the questions since checking in, or all the scored ones.
    out_of: int
    mark: Decimal | None

    @property
    def credits(self) -> int:
        return CREDITS_FOR_ANSWERING * self.answered + int(CREDITS_FOR_BEING_RIGHT * self.score)


@dataclass(frozen=True)
class Results:
    poll: Poll
    questions: list[Outcome]
    lines: list[Line]

    @property
    def students(self) -> list[Line]:
        return [line for line in self.lines if line.place]

    @property
    def guests(self) -> list[Line]:
        return [line for line in self.lines if not line.place]

    @property
    def present(self) -> int:
        return sum(line.present for line in self.lines)

    @property
    def gives_marks(self) -> bool:
        by_score = self.poll.marking == Marking.RIGHT_ANSWERS
        return any(q.counts and (q.content.kind.is_scored or not by_score) for q in self.questions)

    @property
    def mean(self) -> Decimal | None:
        marks = [Fraction(line.mark) for line in self.lines if line.mark is not None]
        return rounded(sum(marks, Fraction()) / len(marks)) if marks else None

    def within(self, reach: Reach) -> "Results":
        """For a teacher who has only some of its sections."""
        own = [line for line in self.lines if line.place and reach.covers(line.place.section_id)]
        is_theirs = not self.poll.activity or reach.covers_all(self.poll.activity.section_ids)
        return self if is_theirs else Results(self.poll, self.questions, own)

    def said_by(self, line: Line) -> Iterator[Said]:
        for question in self.questions:
            if not question.anonymous:
                answer = question.answers.get(line.seat)
                text = in_words(question.content, answer) if answer else ""
                scored = question.scores.get(answer) if answer else None
                yield Said(question, text, scored, question.key)


def state_of(poll: Poll) -> State:
    stored = Table.objects.filter(pk=poll.table_id or 0).values_list("state", flat=True).first()
    return msgspec.json.decode(stored, type=State) if stored else State()


def results_of(
    poll: Poll, state: State | None = None, only: Collection[Respondent] | None = None
) -> Results:
    """`state` is for a move that is not saved yet. With `only`, nobody else's answers are read."""
    state = state or state_of(poll)
    questions = _outcomes(poll, state, only)
    everyone = poll.respondents.select_related("place").order_by("number") if only is None else only
    listed = (r for r in everyone if state.is_present(r.number) or (r.place_id and r.expected))
    return Results(poll, questions, [_line(poll, state, questions, each) for each in listed])


def answers_of(poll: Poll, place: Place, *, as_student: bool) -> tuple[Line, list[Said]] | None:
    """A student gets no score for a key that the class was not shown: others may yet be asked."""
    results = results_of(poll, only=poll.respondents.filter(place=place).select_related("place"))
    if not results.lines:
        return None
    [line] = results.lines
    said = list(results.said_by(line)) if line.present or not as_student else []
    if as_student:
        said = [
            each if each.question.revealed else each._replace(score=None, key="") for each in said
        ]
    return line, said


def _outcomes(poll: Poll, state: State, only: Collection[Respondent] | None) -> list[Outcome]:
    rows = {row.number: row for row in poll.questions.all()}
    cast = Vote.objects.filter(question__poll=poll)
    votes = storing.votes_in(cast if only is None else cast.filter(respondent__in=only))
    boxes = defaultdict(list)
    for box in BallotBox.objects.filter(question__poll=poll) if only is None else ():
        boxes[box.question_id].append(box)
    outcomes = []
    for order, asked in enumerate(state.asked, 1):
        row = rows[asked.question]
        first, second = (
            {seat: given for seat, given in each.items() if state.is_present(seat)}
            for each in votes.get(row.number, ({}, {}))
        )
        signed = [[given.answer for given in each.values()] for each in (first, second)]
        once, *again = storing.answers_in(boxes[row.pk]) or signed
        answers = {seat: given.answer for seat, given in counting((first, second)).items()}
        is_revealed, rounds = row.number in state.revealed, [once, *filter(None, again)]
        outcomes.append(
            Outcome(row, row.content, order, asked.anonymous, is_revealed, rounds, answers)
        )
    return outcomes


def _line(poll: Poll, state: State, questions: list[Outcome], who: Respondent) -> Line:
    seat, counted = who.number, [each for each in questions if each.counts]
    answered = [each for each in counted if seat in each.answers]
    total = Fraction(sum(each.scores.get(each.answers[seat], 0) for each in answered))
    if poll.marking == Marking.RIGHT_ANSWERS:
        got, out_of = total, sum(each.content.kind.is_scored for each in counted)
    else:
        # The question that was open when they came counts only if they answered it.
        missed = state.missed.get(seat, 0)
        got = Fraction(len(answered))
        out_of = sum(each.order > missed or seat in each.answers for each in counted)
    present = state.is_present(seat)
    mark = rounded(TOP_MARK * got / out_of) if present and out_of else None
    name = who.place.name if who.place else who.nickname
    return Line(seat, name, who.place, present, len(answered), total, out_of, mark)
