"""A page's choice of one section, as `courses/section_filter.html` offers it."""

from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.access import SignedInRequest
from accounts.courses import queries
from accounts.courses.models import Course, Section
from accounts.courses.reach import Reach, Row, reach_of

NO_SECTION = "none"


@dataclass(frozen=True)
class SectionFilter:
    reach: Reach
    offered: list[Section]
    # The address's `section`: an id, `NO_SECTION`, or empty for all that is within reach.
    value: str

    @property
    def chosen(self) -> Section | None:
        return next((each for each in self.offered if str(each.pk) == self.value), None)

    @property
    def has_choice(self) -> bool:
        """Not in a course with no sections, nor for somebody who has just one."""
        return len(self.offered) > int(self.reach.is_limited)

    @property
    def query(self) -> str:
        """Keeps the choice, at the end of an address."""
        return f"?section={self.value}" if self.value else ""

    def narrow(self, rows: QuerySet[Row], by: str = "section") -> QuerySet[Row]:
        rows = self.reach.narrow(rows, by)
        return rows.filter(**{by: self.chosen}) if self.value else rows


def section_filter(request: SignedInRequest, course: Course) -> SectionFilter:
    reach = reach_of(request.user, course)
    offered, value = queries.sections_of(course, reach), request.GET.get("section", "")
    known = [str(each.pk) for each in offered]
    if offered and not reach.is_limited:
        known.append(NO_SECTION)
    return SectionFilter(reach, offered, value if value in known else "")
