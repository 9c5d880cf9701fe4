"""The class of the rules' worked example, and quizzes that it has played."""

from django.utils import timezone

from accounts.courses.models import Course, Place
from accounts.ledger.queries import balance
from classroom.terms.models import Term, Topic
from quiz.marks.queries import results_of
from quiz.marks.services import closing, corrections
from quiz.models import Participant, Quiz, QuizTerm, Turn

GROUPS = {"Ana": 0, "Bea": 0, "Carlos": 1, "Dani": 1, "Eva": 0, "Fran": 1, "Gil": 0, "Hugo": 1}
NUMBER = {name: number for number, name in enumerate(GROUPS)}
TURNS = [
    ("Ana Bea", "Eva", 2),
    ("Carlos Dani", "Eva", 6),
    ("Ana Bea", "Fran", 4),
    ("Carlos Dani", None, 8),
]
TERMS = {"router": "1", "trama": "2", "socket": "1", "latencia": "2"}


class Classroom:
    def __init__(self, make_user):
        self.teacher = make_user("teacher", role="teacher")
        self.course = Course.objects.create(name="Redes 2ºB / mañana")
        self.course.teachers.add(self.teacher)
        self.places = {
            name: Place.objects.create(
                course=self.course,
                name=name,
                national_id=str(12345600 + 2 * NUMBER[name] + group),
                email=f"{name.lower()}@example.org",
                group=group,
                user=make_user(name.lower()),
            )
            for name, group in GROUPS.items()
        }
        topics = {name: Topic.objects.create(course=self.course, name=name) for name in "12"}
        self.terms = [
            Term.objects.create(topic=topics[topic], text=text, description="Algo de redes.")
            for text, topic in TERMS.items()
        ]

    def worked_example(self, *, absent=("Hugo",), turns=TURNS, **fields):
        """A quiz that has ended, and is not closed."""
        title = f"Quiz {self.course.quizzes.count() + 1}"
        quiz = Quiz.objects.create(
            course=self.course, **{"title": title, "ended_at": timezone.now(), **fields}
        )
        people = {
            name: Participant.objects.create(
                quiz=quiz, number=n, place=place, group=place.group, present=name not in absent
            )
            for n, (name, place) in enumerate(self.places.items())
        }
        for number, (askers, guesser, words) in enumerate(turns):
            source = self.terms[number % len(self.terms)]
            first, second = map(people.get, askers.split())
            Turn.objects.create(
                quiz=quiz,
                number=number + 1,
                term=QuizTerm.objects.create(
                    quiz=quiz,
                    number=number,
                    source=source,
                    text=source.text,
                    topic=source.topic.title,
                ),
                asking_group=first.group,
                first_asker=first,
                second_asker=second,
                guesser=people.get(guesser),
                guesser_group=GROUPS.get(guesser),
                words_heard=words,
                clues=["cable", "camino"],
            )
        return quiz

    def marks(self, quiz):
        return " ".join(
            "-" if line.mark is None else str(line.mark) for line in results_of(quiz).lines
        )

    def credits(self, name):
        return balance(self.places[name].user)

    def close(self, quiz):
        closing.close(quiz=quiz, teacher=self.teacher)

    def reopen(self, quiz):
        closing.reopen(quiz=quiz, teacher=self.teacher, reason="A complaint")

    def amend(self, quiz, number, askers, guesser, words, *, void=False, reason="Misjudged"):
        corrections.amend_turn(
            quiz=quiz,
            teacher=self.teacher,
            number=number,
            askers=tuple(NUMBER[name] for name in askers.split()),
            guesser=NUMBER.get(guesser),
            words_heard=words,
            void=void,
            reason=reason,
        )

    def override(self, quiz, name, mark, reason="Excused"):
        corrections.override_mark(
            quiz=quiz, teacher=self.teacher, number=NUMBER[name], mark=mark, reason=reason
        )

    def attend(self, quiz, **changes):
        corrections.take_attendance(quiz=quiz, teacher=self.teacher, **changes)
