from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_marker
from accounts.courses.forms import numbers_in
from accounts.courses.models import Course
from accounts.courses.queries import roster
from accounts.courses.section_filter import section_filter
from classroom.activities.kinds import Kind, all_kinds
from classroom.bank.making import questions_on
from classroom.learning.queries import topic_scores
from classroom.terms.queries import position_of
from study.overview import queries

MOST_TROUBLES = 8


def kinds_to_go_over_it() -> list[Kind]:
    return [kind for kind in all_kinds() if kind.takes_questions]


@allow(course_marker)
def progress(request: SignedInRequest, course: Course) -> HttpResponse:
    within = section_filter(request, course)
    places = within.narrow(roster(course))
    scores = topic_scores(places)
    topics = sorted(course.topics.filter(pk__in=scores), key=position_of)
    values = {
        "course": course,
        "filter": within,
        "students": queries.students_of(course, places),
        "troubles": queries.not_understood(places, MOST_TROUBLES),
        "topics": [(topic, round(100 * scores[topic.pk].mean)) for topic in topics],
        "kinds": kinds_to_go_over_it(),
    }
    return render(request, "overview/progress.html", values)


@allow(course_marker)
@require_POST
def go_over(request: SignedInRequest, course: Course) -> HttpResponse:
    """Leads to a new activity on that material."""
    kind = next((k for k in kinds_to_go_over_it() if k.key == request.POST.get("kind")), None)
    if kind is None:
        raise Http404
    terms, questions = (numbers_in(request.POST, n)[:MOST_TROUBLES] for n in ("term", "question"))
    ids = questions_on(course=course, teacher=request.user, terms=terms, questions=questions)
    return redirect(reverse(kind.new_url_name, args=[course.pk], query={"question": ids}))
