from typing import Any

from django.db.models import Count, Exists, OuterRef, Prefetch, Q
from django.utils.translation import gettext_lazy as _

from accounts.access import teacher
from accounts.courses import queries
from accounts.courses.importing import importers, uploads
from accounts.courses.importing.forms import NewCourseForm
from accounts.courses.importing.roster import ROSTER
from accounts.courses.models import Course, Post
from accounts.courses.reach import reach_of
from accounts.courses.services.joining import GIVEN_USERNAME
from accounts.menus import Link, Panel, Tab, add_link, add_panel
from accounts.models import User


def _my_courses(user: User, _course: None) -> dict[str, Any]:
    courses = queries.courses_of(user).annotate(
        teaching=Exists(user.courses_taught.filter(pk=OuterRef("pk"))),
        students=Count("places", filter=Q(places__removed=False)),
    )
    posts = Post.objects.filter(user=user).prefetch_related("sections")
    listed = list(courses.prefetch_related(Prefetch("posts", posts, "own_posts")).order_by("-pk"))
    may_teach = user.role in teacher.roles
    is_beginning = all(course.is_sample for course in listed)
    return {
        "courses": [course for course in listed if not course.archived],
        "archived": [course for course in listed if course.archived],
        "claims": user.claims.select_related("course"),
        "may_teach": may_teach,
        "form": NewCourseForm() if may_teach and is_beginning else None,
    }


def _only_a_username(user: User, _course: None) -> dict[str, Any] | None:
    """For somebody who has always signed in with an ID, and may never have seen it."""
    is_given = user.is_student and GIVEN_USERNAME.fullmatch(user.username)
    return {} if is_given and not user.places.exists() and not user.claims.exists() else None


def _the_class(user: User, course: Course) -> dict[str, Any]:
    reach = reach_of(user, course)
    waiting = queries.waiting_claims(course, reach).count()
    return {"reach": reach, "count": queries.head_count(course, reach), "waiting": waiting}


def _my_post(user: User, course: Course) -> dict[str, Any] | None:
    post = queries.posts_of(course).filter(user=user).first()
    return {"post": post, "teachers": course.teachers.order_by("pk")} if post else None


def _files_left_unsaved(user: User, course: Course) -> dict[str, Any] | None:
    """Those that came with the course, if the teacher has left their previews."""
    files = uploads.waiting(course, user).filter(guided=True).defer("content")
    return {"files": [(file, importers.preview_url(file)) for file in files]} if files else None


def _my_place(user: User, course: Course) -> dict[str, Any]:
    place = queries.place_of(user, course)
    return {"place": place, "teachers": queries.teachers_of(place) if place else []}


importers.register(ROSTER)

for menu in ("course_teacher", "course_student"):
    add_link(menu, Link(_("Overview"), "courses:course", 0))
add_link("course_teacher", Link(_("Roster"), "courses:roster", 60, tab=Tab.CLASS, help="teachers"))
add_link(
    "course_teacher", Link(_("Enrolment"), "courses:claims", 62, tab=Tab.CLASS, help="teachers")
)
add_link(
    "course_teacher", Link(_("Course"), "courses:settings", 90, tab=Tab.SETTINGS, help="sections")
)

add_panel("home", Panel("courses/panels/username.html", 5, _only_a_username))
add_panel("home", Panel("courses/panels/courses.html", 10, _my_courses))
add_panel("course_teacher", Panel("courses/panels/uploads.html", 1, _files_left_unsaved))
add_panel("course_teacher", Panel("courses/panels/class.html", 20, _the_class, for_all_staff=True))
add_panel("course_teacher", Panel("courses/panels/post.html", 80, _my_post, for_all_staff=True))
add_panel("course_student", Panel("courses/panels/place.html", 80, _my_place))
