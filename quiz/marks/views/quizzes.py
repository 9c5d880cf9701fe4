"""A teacher's pages for one quiz's marks."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_marker
from accounts.courses.models import Course
from accounts.courses.reach import reach_of
from accounts.forms import showing_refusal
from classroom.activities.models import Activity
from classroom.gradebook.filling.forms import UploadForm
from quiz.marks import forms, history
from quiz.marks.queries import has_topics_to_open, newcomers_to, results_of
from quiz.marks.results import Results
from quiz.marks.services import closing, corrections
from quiz.marks.sums import sum_of
from quiz.models import Quiz
from quiz.queries import begun_quiz_for


def _page(request: SignedInRequest, name: str, quiz: Quiz, **values: Any) -> HttpResponse:
    return render(request, f"marks/{name}.html", {"course": quiz.course, "quiz": quiz, **values})


def _results(request: SignedInRequest, quiz: Quiz) -> Results:
    return results_of(quiz, within=reach_of(request.user, quiz.course))


def _back(quiz: Quiz) -> HttpResponse:
    return redirect(reverse("marks:quiz", args=[quiz.course_id, quiz.pk]))


def _report(request: SignedInRequest, changed: bool, success: str) -> None:
    if changed:
        messages.success(request, success)
    else:
        messages.warning(request, _("Nothing was changed: that is how it already was."))


@allow(course_marker)
def marks(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    quiz = begun_quiz_for(request.user, course, quiz_id)
    results = _results(request, quiz)
    return _page(
        request,
        "quiz",
        quiz,
        results=results,
        changes=history.changes_to(quiz, results),
        shares_column=Activity.objects.filter(column__activities__quiz=quiz).count() > 1,
        has_topics_to_open=has_topics_to_open(quiz),
        reopen_form=forms.ReopenForm(),
        upload_form=UploadForm(),
    )


@allow(course_marker)
@require_POST
def close(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    quiz = begun_quiz_for(request.user, course, quiz_id)
    closing.close(quiz=quiz, teacher=request.user)
    return _back(quiz)


@allow(course_marker)
@require_POST
def reopen(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    quiz = begun_quiz_for(request.user, course, quiz_id)
    closing.reopen(quiz=quiz, teacher=request.user, reason=request.POST.get("reason", ""))
    return _back(quiz)


@allow(course_marker)
def attendance(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    quiz = begun_quiz_for(request.user, course, quiz_id)
    results = _results(request, quiz)
    students = [line.student for line in results.lines]
    form = forms.AttendanceForm(request.POST or None, students=students)
    if form.is_valid():
        with showing_refusal(form):
            changed = corrections.take_attendance(
                quiz=quiz, teacher=request.user, **form.cleaned_data
            )
            _report(request, changed, _("Attendance saved."))
            return _back(quiz)
    present = {student.number for student in students if student.present}
    wanted = getattr(form, "cleaned_data", {})
    return _page(
        request,
        "attendance",
        quiz,
        form=form,
        results=results,
        newcomers=newcomers_to(quiz),
        was_present=",".join(map(str, present)),
        ticked=(present | wanted.get("present", set())) - wanted.get("absent", set()),
    )


@allow(course_marker)
@require_POST
def enrol(request: SignedInRequest, course: Course, quiz_id: int) -> HttpResponse:
    quiz = begun_quiz_for(request.user, course, quiz_id)
    corrections.add_newcomers(quiz=quiz, teacher=request.user)
    return redirect("marks:attendance", course.pk, quiz.pk)


@allow(course_marker)
def turn(request: SignedInRequest, course: Course, quiz_id: int, number: int) -> HttpResponse:
    quiz = begun_quiz_for(request.user, course, quiz_id)
    results = _results(request, quiz)
    if not (played := next((each for each in results.turns if each.number == number), None)):
        raise Http404
    form = forms.TurnForm(request.POST or None, turn=played, results=results)
    if form.is_valid():
        facts = dict(form.cleaned_data)
        askers = (facts.pop("first_asker"), facts.pop("second_asker"))
        with showing_refusal(form):
            changed = corrections.amend_turn(
                quiz=quiz, teacher=request.user, number=number, askers=askers, **facts
            )
            _report(request, changed, _("Turn saved. The marks follow it."))
            return _back(quiz)
    return _page(request, "turn", quiz, form=form, turn=played)


@allow(course_marker)
def student(request: SignedInRequest, course: Course, quiz_id: int, number: int) -> HttpResponse:
    quiz = begun_quiz_for(request.user, course, quiz_id)
    results = _results(request, quiz)
    if not (line := results.line_of(number)):
        raise Http404
    form = forms.OverrideForm(request.POST or None, initial={"mark": line.student.override})
    if form.is_valid():
        with showing_refusal(form):
            changed = corrections.override_mark(
                quiz=quiz, teacher=request.user, number=number, **form.cleaned_data
            )
            _report(request, changed, _("Mark saved."))
            return _back(quiz)
    return _page(request, "student", quiz, form=form, line=line, sum=sum_of(line, results))


@allow(course_marker)
@require_POST
def move(request: SignedInRequest, course: Course, quiz_id: int, number: int) -> HttpResponse:
    quiz = begun_quiz_for(request.user, course, quiz_id)
    group = int(request.POST.get("group") == "1")
    corrections.take_attendance(quiz=quiz, teacher=request.user, groups={number: group})
    return redirect("marks:student", course.pk, quiz.pk, number)
