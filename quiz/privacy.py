from typing import Any

from django.db.models import F

from accounts.courses.models import Course
from accounts.models import User
from quiz.models import Guess, Note, Participant
from quiz.services import discard


def export(user: User) -> dict[str, Any]:
    taken = Participant.objects.filter(place__user=user).select_related("quiz__course")
    notes = Note.objects.filter(author__place__user=user).order_by("pk")
    guesses = Guess.objects.filter(participant__place__user=user).order_by("pk")
    return {
        "attendance": [
            {
                "course": each.quiz.course.name,
                "quiz": each.quiz.title,
                "group": each.group,
                "present": each.present,
            }
            for each in taken.order_by("pk")
        ],
        "notes": list(notes.values_list("text", flat=True)),
        # Not with its term, which may still be in play.
        "guesses": list(guesses.values("text", "verdict", quiz=F("term__quiz__title"))),
    }


def erase(user: User) -> None:
    """Attendance and turns stay with the place, since they are the teacher's marks."""
    Note.objects.filter(author__place__user=user).delete()
    Guess.objects.filter(participant__place__user=user).update(text="")


def erase_course(course: Course) -> None:
    for quiz in course.quizzes.all():
        discard(quiz)
