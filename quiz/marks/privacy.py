from typing import Any

from accounts.models import User
from quiz.marks.queries import own_results


def export(user: User) -> dict[str, Any]:
    return {
        "marks": [
            {
                "course": place.course.name,
                "quiz": participant.quiz.title,
                "final": participant.quiz.closed_at is not None,
                "present": line.student.present,
                "group": line.student.group,
                "points": line.points,
                "weighted_group_points": line.weighted,
                "mark": line.mark,
                "teachers_reason": line.student.override_reason,
            }
            for place in user.places.select_related("course")
            for participant, _results, line in own_results(place)
        ]
    }
