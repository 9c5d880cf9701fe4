from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_member
from accounts.courses.models import Course
from study.practice import queries, services


@allow(course_member)
def home(request: SignedInRequest, course: Course) -> HttpResponse:
    values = {
        "course": course,
        "progress": queries.progress(request.user, course),
        "earned": queries.earned_today(request.user),
        "cap": services.DAILY_CAP,
        "credits": services.CREDITS_FOR_A_TERM,
    }
    return render(request, "practice/home.html", values)


@allow(course_member)
@never_cache
def question(request: SignedInRequest, course: Course) -> HttpResponse:
    if request.method == "POST":
        services.ask(user=request.user, course=course, from_clues="from_clues" in request.POST)
        return redirect("practice:question", course.pk)
    latest = queries.latest_question(request.user, course)
    if latest is None:
        return redirect("practice:home", course.pk)
    progress = queries.progress(request.user, course)
    values = {"course": course, "question": latest, "progress": progress, "cap": services.DAILY_CAP}
    return render(request, "practice/question.html", values)


@allow(course_member)
@require_POST
def answer(request: SignedInRequest, course: Course, question_id: int) -> HttpResponse:
    if "give_up" in request.POST:
        services.give_up(user=request.user, course=course, question_id=question_id)
    else:
        typed = "" if "more" in request.POST else request.POST.get("typed", "")
        services.answer(user=request.user, course=course, question_id=question_id, typed=typed)
    return redirect("practice:question", course.pk)
