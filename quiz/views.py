from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_member, course_staff
from accounts.courses.models import Course
from accounts.courses.queries import roster
from accounts.courses.reach import reach_of
from accounts.forms import showing_refusal
from classroom.activities.forms import initial_of, to_repeat
from classroom.activities.models import Activity
from classroom.activities.views import activities, visitors_url
from classroom.check_in import invitations
from classroom.hall.screens import Screens, shown_in_miniature
from classroom.terms.queries import terms_of
from live.lines import Line, waits_in
from quiz import planning, queries, services
from quiz.clues import Reason, warm_up
from quiz.clues.wording import explain
from quiz.forms import NewQuizForm, initial_for
from quiz.models import Quiz


@allow(course_staff)
def quizzes(request: SignedInRequest, course: Course) -> HttpResponseBase:
    return activities(request, course_id=course.pk)


@allow(course_staff)
def new(request: SignedInRequest, course: Course) -> HttpResponse:
    initial: dict[str, Any] = (
        {} if course.sections.exists() else {"title": services.next_title(course)}
    )
    if again := to_repeat(request, course):
        earlier = get_object_or_404(Quiz, activity=again.activity)
        initial = {**initial_for(planning.plan_of(earlier)), **again.initial}
    return _form_page(request, course, initial, None)


@allow(course_staff)
def edit(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    quiz = queries.quiz_for(request.user, course, quiz_id)
    if not (quiz.activity and quiz.is_draft):
        return redirect(quiz)
    initial = {**initial_for(planning.plan_of(quiz)), **initial_of(quiz.activity)}
    return _form_page(request, course, initial, quiz.activity)


def _form_page(
    request: SignedInRequest, course: Course, initial: dict[str, Any], draft: Activity | None
) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = NewQuizForm(course, data, user=request.user, initial=initial)
    if form.is_valid():
        with showing_refusal(form):
            quiz = _made(request, course, form, draft)
            return redirect("activities:list", course.pk) if quiz.is_draft else redirect(quiz)
    running = queries.running().filter(rehearsal=False)
    values = {
        "course": course,
        "form": form,
        "draft": draft,
        "has_terms": terms_of(course).exists(),
        "students": roster(course).count(),
        "has_played": course.quizzes.filter(rehearsal=False).exists(),
        "unfinished": running.filter(pk__in=queries.quizzes_for(request.user, course)).last(),
    }
    return render(request, "quiz/new.html", values)


def _made(
    request: SignedInRequest, course: Course, form: NewQuizForm, draft: Activity | None
) -> Quiz:
    if "rehearsal" in request.POST:
        return planning.rehearse(course=course, teacher=request.user, plan=form.plan())
    chosen = {name: form.cleaned_data[name] for name in ("title", "sections", "planned_on")}
    chosen |= {"teacher": request.user, "plan": form.plan(), "draft": "draft" in request.POST}
    if not draft:
        return planning.make(course=course, **chosen)
    planning.change(activity=draft, **chosen)
    return Quiz.objects.get(activity=draft)


@allow(course_staff)
@require_POST
def rehearse(request: SignedInRequest, course: Course) -> HttpResponse:
    return redirect(services.start_quiz(course=course, teacher=request.user, rehearsal=True))


@allow(course_staff)
@require_POST
def delete(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    services.delete_quiz(quiz=queries.quiz_for(request.user, course, quiz_id), teacher=request.user)
    return redirect("activities:list", course.pk)


@waits_in(Line.HALL)
@allow(course_member)
@never_cache
def live(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    reach = reach_of(request.user, course)
    own = queries.quizzes_for(request.user, course).select_related("activity")
    if not (quiz := own.filter(pk=quiz_id).first()):
        if reach.is_staff:
            raise Http404
        others = get_object_or_404(queries.running(), pk=quiz_id, course=course, rehearsal=False)
        return redirect("activities:waiting", course.pk, others.activity_id)
    if not reach.is_staff:
        return _phone(request, quiz, reverse("gradebook:mine", args=[course.pk]))
    if quiz.is_draft:
        return redirect("quiz:edit", course.pk, quiz.pk)
    warm_up()
    known = {
        "marks": reverse("marks:quiz", args=[course.pk, quiz.pk]) if reach.sees_marks else "",
        "visitors": visitors_url(quiz.activity),
    }
    return _screens(quiz).console(request, reasons=_reasons(), **known)


@waits_in(Line.FRONT)
@allow(course_staff)
@shown_in_miniature
def projector(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    return _screens(queries.quiz_for(request.user, course, quiz_id)).projector(request)


@waits_in(Line.HALL)
@allow(course_staff)
@never_cache
def try_phone(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    quiz = queries.quiz_for(request.user, course, quiz_id)
    if not quiz.rehearsal:
        raise Http404
    invitations.give_pass(request, queries.table_of(quiz))
    return _phone(request, quiz, reverse("marks:quiz", args=[course.pk, quiz.pk]))


def _phone(request: SignedInRequest, quiz: Quiz, marks: str) -> HttpResponse:
    return _screens(quiz).phone(request, marks=marks, reasons=_reasons())


def _screens(quiz: Quiz) -> Screens:
    api = f"courses/{quiz.course_id}/quizzes/{quiz.pk}/"
    return Screens("quiz", quiz, queries.table_of(quiz), api)


def _reasons() -> dict[str, str]:
    return {reason: explain(reason, "%(word)s") for reason in Reason}
