"""The teacher's insights."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest, allow, course_teacher
from accounts.courses.models import Course
from classroom.terms.queries import terms_of
from quiz import services as play
from quiz.marks import plots
from quiz.marks.insights import insights_of

WEAKEST_TERMS = 12


@allow(course_teacher)
def insights(request: SignedInRequest, course: Course) -> HttpResponse:
    if request.method == "POST":
        asked = set(request.POST.getlist("term"))
        if terms := [term for term in terms_of(course) if str(term.pk) in asked]:
            quiz = play.start_quiz(
                course=course, teacher=request.user, terms=terms, title=_("The hardest terms")
            )
            return redirect("quiz:live", course.pk, quiz.pk)
        messages.error(request, _("Tick at least one term."))
    found = insights_of(course)
    listed = [term for term in found.terms if term.term_id and term.percent]
    values = {
        "course": course,
        "insights": found,
        "weakest": [term.term_id for term in listed[:WEAKEST_TERMS]],
        "readings": plots.columns([(each.label, each.turns) for each in found.readings]),
        "spread": plots.columns(found.spread),
    }
    return render(request, "marks/insights.html", values)
