"""The gradebook, a student's own marks, and the teacher's insights."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest, allow, course_member, course_teacher
from accounts.courses.models import Course
from accounts.courses.queries import place_of
from classroom.terms.queries import terms_of
from quiz import services as play
from quiz.marks import forms, news, plots
from quiz.marks.gradebook import gradebook_of
from quiz.marks.insights import insights_of
from quiz.marks.queries import own_marks
from quiz.marks.services import grading

WEAKEST_TERMS = 12


@allow(course_teacher)
def gradebook(request: SignedInRequest, course: Course) -> HttpResponse:
    if request.method == "POST" and (form := forms.PolicyForm(request.POST)).is_valid():
        grading.choose_policy(course=course, teacher=request.user, **form.cleaned_data)
        return redirect("marks:gradebook", course.pk)
    book = gradebook_of(course)
    values = {
        "course": course,
        "book": book,
        "form": forms.PolicyForm(initial={"policy": book.policy}),
        "upload_form": forms.UploadForm(),
    }
    return render(request, "marks/gradebook.html", values)


@allow(course_member)
def mine(request: SignedInRequest, course: Course) -> HttpResponse:
    if not (place := place_of(request.user, course)):
        return redirect("marks:gradebook", course.pk)
    book = gradebook_of(course, only=place)
    values = {
        "course": course,
        "policy": book.policy,
        "course_mark": book.rows[0].mark,
        "own": own_marks(place),
        "class_news": news.of_class(course.pk),
        "own_news": news.of_place(place.pk),
    }
    return render(request, "marks/mine.html", values)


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
