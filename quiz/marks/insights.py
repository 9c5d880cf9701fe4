"""What a course's real quizzes say about its terms and its students."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from accounts.courses.models import Course
from accounts.courses.queries import roster
from classroom.gradebook.book import book_of
from classroom.terms.models import Topic
from quiz.marks import formula
from quiz.models import Participant, Turn
from quiz.queries import real_quizzes
from quiz.silent.results import Tally, counted, tallies_of

BEST_POINTS = formula.points_for(1).guesser


class Difficulty(NamedTuple):
    """Of a term or a topic, over the turns in which it was played."""

    name: str
    topic: str
    # The term on the course's list, if it is still there.
    term_id: int | None
    played: int
    guessed: int
    wrong_answers: int
    # The mean, over the turns in which it was guessed.
    words_needed: Decimal | None
    # The share of the guesser's points that the class let go: 0 to 100.
    percent: int
    # How many students guessed silently, and how many of them had it.
    silent: int = 0
    silent_right: int = 0
    # For a term: what most of them took it for, if several did.
    taken_for: str = ""


class Quiet(NamedTuple):
    name: str
    attended: int
    national_id: str


class Band(NamedTuple):
    label: str
    students: int


class Reading(NamedTuple):
    # None for the turns in which nobody guessed.
    last_word: int | None
    turns: int

    @property
    def label(self) -> str:
        return f"{self.last_word - 1}–{self.last_word}" if self.last_word else _("Nobody")


@dataclass(frozen=True)
class Insights:
    quizzes: int
    students: int
    terms: Sequence[Difficulty]
    topics: Sequence[Difficulty]
    readings: Sequence[Reading]
    quiet: Sequence[Quiet]
    spread: Sequence[Band]
    # For each of `quiet`, the quizzes that were held once they were on the roster.
    could_attend: Sequence[int] = ()

    @property
    def quiet_out_of(self) -> list[tuple[Quiet, int]]:
        return list(zip(self.quiet, self.could_attend, strict=True))


def insights_of(course: Course) -> Insights:
    turns = list(
        Turn.objects.filter(quiz__course=course, quiz__rehearsal=False, void=False)
        .select_related("term__source__topic")
        .order_by("pk")
    )
    # A turn with no valid clue says nothing of how well the class knows its term.
    read = [turn for turn in turns if turn.words_heard]
    by_term, by_topic = defaultdict(list), defaultdict(list)
    for turn in read:
        source = turn.term.source
        listed = source if source and not source.removed else None
        topic = listed.topic.title if listed else Topic(name=turn.term.topic).title
        by_term[(listed or turn.term).text, topic, listed.pk if listed else None].append(turn)
        by_topic[topic].append(turn)
    ends = Counter(turn.words_heard + turn.words_heard % 2 for turn in read if turn.guesser_id)
    readings = [Reading(last, ends[last]) for last in range(2, formula.MOST_WORDS + 1, 2)]
    quiet, tallies = _quiet(course, turns), tallies_of(read)
    return Insights(
        quizzes=real_quizzes(course).count(),
        students=roster(course).count(),
        terms=_hardest_first(
            _difficulty(*term, played, tallies) for term, played in by_term.items()
        ),
        topics=_hardest_first(
            _difficulty(name, name, None, of, tallies) for name, of in by_topic.items()
        ),
        readings=[*readings, Reading(None, len(read) - ends.total())],
        quiet=[student for student, _quizzes in quiet],
        could_attend=[quizzes for _student, quizzes in quiet],
        spread=_spread(row.mark for row in book_of(course).rows if not row.place.removed),
    )


def _difficulty(
    name: str, topic: str, term_id: int | None, turns: list[Turn], tallies: Mapping[int, Tally]
) -> Difficulty:
    guesses = [tallies[turn.term_id] for turn in turns if turn.term_id in tallies]
    mistakes = sum((each.mistakes for each in guesses), Counter[str]()) if term_id else Counter()
    words = [turn.words_heard for turn in turns if turn.guesser_id]
    won = Fraction(sum(formula.points_for(n).guesser for n in words), BEST_POINTS * len(turns))
    return Difficulty(
        name=name,
        topic=topic,
        term_id=term_id,
        played=len(turns),
        guessed=len(words),
        wrong_answers=sum(len(turn.missed_by) for turn in turns),
        words_needed=formula.mean(map(Decimal, words)),
        percent=round(100 * (1 - won)),
        silent=sum(each.students for each in guesses),
        silent_right=sum(each.right for each in guesses),
        taken_for=min(mistakes, key=lambda text: (-mistakes[text], text), default=""),
    )


def _hardest_first(found: Iterable[Difficulty]) -> list[Difficulty]:
    return sorted(found, key=lambda each: (-each.percent, -each.wrong_answers, each.name))


def _quiet(course: Course, turns: list[Turn]) -> list[tuple[Quiet, int]]:
    """Those who have never asked, answered or guessed silently, with their number of quizzes."""
    in_turns = {pk for t in turns for pk in (t.first_asker_id, t.second_asker_id, t.guesser_id)}
    missed = {(turn.quiz_id, number) for turn in turns for number in turn.missed_by}
    everyone = Participant.objects.filter(quiz__course=course, quiz__rehearsal=False)
    spoke = {
        place
        for key, quiz, number, place in everyone.values_list("pk", "quiz", "number", "place")
        if key in in_turns or (quiz, number) in missed
    }
    spoke.update(counted(turns).values_list("participant__place", flat=True).distinct())
    real = Q(participations__quiz__rehearsal=False, participations__left=False)
    places = roster(course).annotate(
        attended=Count("participations", filter=real & Q(participations__present=True)),
        quizzes=Count("participations", filter=real),
    )
    return [
        (Quiet(place.name, place.attended, place.national_id), place.quizzes)
        for place in places.order_by("attended", "pk")
        if place.pk not in spoke
    ]


def _spread(marks: Iterable[Decimal | None]) -> list[Band]:
    """Each band holds its lower end, and the last holds the top mark too."""
    top = formula.TOP_MARK
    counts = Counter(min(int(mark), top - 1) for mark in marks if mark is not None)
    return [Band(f"{low}–{low + 1}", counts[low]) for low in range(top)] if counts else []
