from typing import Any

from accounts.courses.models import Course
from accounts.models import User
from quiz.models import Note, Participant
from quiz.services import discard


def export(user: User) -> dict[str, Any]:
    taken = Participant.objects.filter(place__user=user).select_related("quiz__course")
    notes = Note.objects.filter(author__place__user=user).order_by("pk")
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
    }


def erase(user: User) -> None:
    """Attendance and turns stay with the place, since they are the teacher's marks."""
    Note.objects.filter(author__place__user=user).delete()


def erase_course(course: Course) -> None:
    for quiz in course.quizzes.all():
        discard(quiz)
