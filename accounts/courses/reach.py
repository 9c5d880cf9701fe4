"""What each member of a course's staff may see and do."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Model, Q, QuerySet

from accounts.courses.models import Course, Post, Section
from accounts.models import User

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Reach:
    # May run activities, and see every term and question.
    is_staff: bool = False
    # May see marks, DNIs, e-mail addresses and extra time.
    sees_marks: bool = False
    # None for the whole course, which takes in the students who are in no section.
    section_ids: frozenset[int] | None = frozenset()

    @property
    def is_limited(self) -> bool:
        return self.section_ids is not None

    @property
    def runs_course(self) -> bool:
        """One of `course.teachers`, who alone change its material, settings and staff."""
        return self.sees_marks and not self.is_limited

    def covers(self, section_id: int | None) -> bool:
        """Whether it takes in a student of that section, or of none."""
        return self.section_ids is None or section_id in self.section_ids

    def covers_all(self, section_ids: Collection[int]) -> bool:
        """Whether it takes in an activity for these sections. No sections mean the whole course."""
        return all(map(self.covers, section_ids)) if section_ids else not self.is_limited

    def narrow(self, rows: QuerySet[Row], by: str = "section") -> QuerySet[Row]:
        """Keeps the places within it. For other rows, `by` is their path to a section."""
        return rows if self.section_ids is None else rows.filter(**{f"{by}__in": self.section_ids})


EVERYTHING = Reach(is_staff=True, sees_marks=True, section_ids=None)
NOTHING = Reach()


def reach_of(user: User, course: Course) -> Reach:
    """A student's, or a stranger's, is `NOTHING`."""
    if course.teachers.filter(pk=user.pk).exists():
        return EVERYTHING
    post = course.posts.filter(user=user).first()
    return _of_post(post) if post else NOTHING


def staff_of(course: Course) -> dict[int, Reach]:
    """Everyone's reach, by their account's id."""
    posts = {post.user_id: _of_post(post) for post in course.posts.prefetch_related("sections")}
    return posts | dict.fromkeys(course.teachers.values_list("pk", flat=True), EVERYTHING)


def sections_within(reach: Reach, course: Course) -> QuerySet[Section]:
    return reach.narrow(course.sections.all(), by="pk")


def courses_staffed_by(user: User) -> QuerySet[Course]:
    return _taught_or_posted(user, user.posts.all())


def courses_marked_by(user: User) -> QuerySet[Course]:
    return _taught_or_posted(user, user.posts.filter(role=Post.Role.TEACHER))


def _taught_or_posted(user: User, posts: QuerySet[Post]) -> QuerySet[Course]:
    return Course.objects.filter(
        Q(pk__in=user.courses_taught.values("pk")) | Q(pk__in=posts.values("course"))
    )


def _of_post(post: Post) -> Reach:
    is_teacher = post.role == Post.Role.TEACHER
    own = None if post.whole_course else frozenset(each.pk for each in post.sections.all())
    return Reach(is_staff=True, sees_marks=is_teacher, section_ids=own)
