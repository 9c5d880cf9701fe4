from typing import Any

from accounts.models import User
from classroom.gradebook.records import record_of


def export(user: User) -> dict[str, Any]:
    records = [record_of(place) for place in user.places.select_related("course")]
    return {
        "courses": [
            {
                "course": record.place.course.name,
                "mark": record.mark,
                "visited": [each.title for each in record.place.visits.all() if not each.is_draft],
                "columns": [
                    {
                        "title": line.column.title,
                        "standing": line.cell.standing,
                        "mark": line.cell.value,
                        "teachers_reason": line.cell.reason,
                        "credits": line.credits,
                    }
                    for line in record.lines
                ],
            }
            for record in records
        ]
    }
