from typing import Any

from accounts.courses.models import Course
from accounts.models import User
from polls.models import Respondent
from polls.results import answers_of
from polls.services.planning import leave_hall


def export(user: User) -> dict[str, Any]:
    """Nothing of anonymous questions, since nothing says who answered them."""
    polls = []
    seats = Respondent.objects.filter(place__user=user).order_by("pk")
    for seat in seats.select_related("poll__course", "poll__activity", "place"):
        if seat.place and (found := answers_of(seat.poll, seat.place, as_student=True)):
            line, said = found
            answers = [{"question": s.question.text, "answer": s.text} for s in said if s.text]
            where = {"course": seat.poll.course.name, "poll": seat.poll.title}
            polls.append({**where, "present": line.present, "answers": answers})
    return {"polls": polls}


def erase_course(course: Course) -> None:
    """An account's erasure leaves answers with its place, since they are the teacher's marks."""
    for poll in course.polls.all():
        leave_hall(poll)
    course.polls.all().delete()
