"""What a quiz writes in a teacher's own gradebook: the mark, and the figures behind it."""

from django.utils.translation import gettext_lazy as _

from classroom.gradebook.filling.entries import Entry
from documents.tabular import Field
from quiz.marks.results import Results

BESIDE_THE_MARK = (
    Field("group", _("Group"), ["grupo", "grup", "groupe", "group (0/1)", "grupo (0/1)"]),
    Field(
        "points",
        _("Own points"),
        [
            *("own points", "individual points", "puntos", "puntos propios", "puntos individuales"),
            *("punts", "points personnels", "points individuels"),
        ],
    ),
    Field(
        "weighted",
        _("Weighted group points"),
        [
            *("weighted group points", "weighted points", "puntos de grupo ponderados"),
            *("puntos ponderados", "ponderados", "points de groupe pondérés", "points pondérés"),
        ],
    ),
)


def of_quiz(results: Results) -> list[Entry]:
    return [
        Entry(
            line.student.name,
            line.student.national_id,
            line.student.email,
            {
                "mark": line.mark,
                "group": line.student.group,
                "points": line.points,
                "weighted": line.weighted,
            },
        )
        for line in results.lines
    ]
