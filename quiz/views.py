from typing import Any

from csp.constants import SELF
from csp.decorators import csp_replace
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, anyone, course_member, course_teacher
from accounts.courses import arrivals
from accounts.courses.models import Course
from accounts.courses.queries import courses_of, place_of, roster, teaches
from accounts.courses.services.changes import require_active
from accounts.forms import showing_refusal
from accounts.models import User
from accounts.signing_in import kept_to_loopback
from classroom.terms.queries import terms_of
from live.lines import Line, waits_in
from quiz import invitations, queries, services
from quiz.clues import Reason, warm_up
from quiz.clues.wording import explain
from quiz.forms import NewQuizForm
from quiz.models import Quiz


@allow(course_teacher)
def quizzes(request: SignedInRequest, course: Course) -> HttpResponse:
    listed = course.quizzes.order_by("-pk").annotate(
        turns_played=Count("turns"),
        deletable=Exists(queries.can_be_deleted().filter(pk=OuterRef("pk"))),
    )
    values = {"course": course, "quizzes": listed, "has_terms": terms_of(course).exists()}
    return render(request, "quiz/list.html", values)


@allow(course_teacher)
def new(request: SignedInRequest, course: Course) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = NewQuizForm(course, data, initial={"title": services.next_title(course)})
    if form.is_valid():
        chosen, rehearsal = form.cleaned_data, "rehearsal" in request.POST
        with showing_refusal(form):
            quiz = services.start_quiz(
                course=course,
                teacher=request.user,
                terms=queries.terms_to_play(course, chosen["topics"], chosen["only_new"]),
                title="" if rehearsal else chosen["title"],
                options=form.options(),
                rehearsal=rehearsal,
            )
            return redirect(quiz)
    values = {
        "course": course,
        "form": form,
        "has_terms": terms_of(course).exists(),
        "students": roster(course).count(),
        "has_played": queries.real_quizzes(course).exists(),
        "unfinished": queries.running().filter(course=course, rehearsal=False).last(),
    }
    return render(request, "quiz/new.html", values)


@allow(course_teacher)
@require_POST
def rehearse(request: SignedInRequest, course: Course) -> HttpResponse:
    return redirect(services.start_quiz(course=course, teacher=request.user, rehearsal=True))


@allow(course_teacher)
@require_POST
def delete(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    services.delete_quiz(quiz=queries.quiz_for(request.user, course, quiz_id), teacher=request.user)
    return redirect("quiz:list", course.pk)


@waits_in(Line.HALL)
@allow(course_member)
@never_cache
def live(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    quiz = queries.quiz_for(request.user, course, quiz_id)
    if not teaches(request.user, course):
        return _phone(request, quiz, reverse("marks:mine", args=[course.pk]))
    warm_up()
    known = {
        "marks": reverse("marks:quiz", args=[course.pk, quiz.pk]),
        "projector": reverse("quiz:projector", args=[course.pk, quiz.pk]),
        "phone": reverse("quiz:try_phone", args=[course.pk, quiz.pk]),
        "ownPhone": invitations.link(request, quiz.get_absolute_url()),
        "allowOwnPhone": reverse("accounts:security") if kept_to_loopback(request.user) else "",
        "reasons": _reasons(),
        **_door(course),
    }
    return _screen(request, quiz, "console", known)


@waits_in(Line.FRONT)
@allow(course_teacher)
@xframe_options_sameorigin  # The console shows it in miniature.
@csp_replace({"frame-ancestors": [SELF]})  # type: ignore[arg-type]
def projector(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    quiz = queries.quiz_for(request.user, course, quiz_id)
    known = {"console": quiz.get_absolute_url(), **_door(course)}
    return _screen(request, quiz, "projector", known)


@waits_in(Line.HALL)
@allow(course_teacher)
@never_cache
def try_phone(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    quiz = queries.quiz_for(request.user, course, quiz_id)
    if not quiz.rehearsal:
        raise Http404
    invitations.give_pass(request, quiz)
    return _phone(request, quiz, reverse("marks:quiz", args=[course.pk, quiz.pk]))


def _phone(request: SignedInRequest, quiz: Quiz, marks: str) -> HttpResponse:
    ticket = invitations.ticket_for_pass(request, quiz, request.user.pk)
    place = place_of(request.user, quiz.course)
    known = {
        "marks": marks,
        "ticket": ticket,
        "reasons": _reasons(),
        "student": place.name if place else "",
    }
    return _screen(request, quiz, "phone", known)


def _screen(request: HttpRequest, quiz: Quiz, screen: str, known: dict[str, Any]) -> HttpResponse:
    require_active(quiz.course)
    page = {
        "table": queries.table_of(quiz),
        "title": quiz.title,
        "course": quiz.course.name,
        "home": quiz.course.get_absolute_url(),
        "rehearsal": quiz.rehearsal,
        "api": f"courses/{quiz.course_id}/quizzes/{quiz.pk}/",
        **known,
    }
    values = {
        "quiz": quiz,
        "page": page,
        "script": f"quiz/{screen}/screen.js",
        "stylesheet": f"quiz/{screen}/screen.css",
    }
    return render(request, "quiz/live.html", values)


def _door(course: Course) -> dict[str, str]:
    return {
        "claims": reverse("courses:claims", args=[course.pk]),
        "claimsNews": f"claims.{course.pk}",
    }


def _reasons() -> dict[str, str]:
    return {reason: explain(reason, "%(word)s") for reason in Reason}


@waits_in(Line.HALL)
@allow(anyone)
@never_cache
def check_in(request: HttpRequest, code: str = "") -> HttpResponse:
    """Leads from a code to the quiz. The quiz's page does the checking in."""
    code = code or request.GET.get("code", "")
    quiz = queries.quiz_showing(code)
    if quiz is None:
        error = _("That code is wrong or has expired. Type the one on the screen now.")
        values = {"error": error if code else ""}
        return render(request, "quiz/check_in.html", values, status=404 if code else 200)
    if quiz.rehearsal:
        phone = reverse("quiz:try_phone", args=[quiz.course_id, quiz.pk])
        if isinstance(request.user, User) and teaches(request.user, quiz.course):
            return redirect(phone)
        values = {"rehearsal": redirect_to_login(phone).url}
        return render(request, "quiz/check_in.html", values)
    invitations.give_pass(request, quiz)
    if isinstance(request.user, User) and courses_of(request.user).contains(quiz.course):
        return redirect(quiz)
    return redirect(arrivals.send_to_join(request, quiz.course, then=quiz.get_absolute_url()))
