from django.db.models import Count, Exists, OuterRef
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_member, course_teacher
from accounts.courses.models import Course
from accounts.courses.queries import roster, teaches
from accounts.forms import showing_refusal
from classroom.check_in import invitations
from classroom.hall.screens import Screens, shown_in_miniature
from classroom.terms.queries import terms_of
from live.lines import Line, waits_in
from quiz import queries, services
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
    marks = reverse("marks:quiz", args=[course.pk, quiz.pk])
    return _screens(quiz).console(request, marks=marks, reasons=_reasons())


@waits_in(Line.FRONT)
@allow(course_teacher)
@shown_in_miniature
def projector(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    return _screens(queries.quiz_for(request.user, course, quiz_id)).projector(request)


@waits_in(Line.HALL)
@allow(course_teacher)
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
