from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_member
from accounts.courses.forms import numbers_in
from accounts.courses.models import Course
from study.practice import drills, queries, services


@allow(course_member)
def home(request: SignedInRequest, course: Course) -> HttpResponse:
    values = {
        "course": course,
        "progress": queries.progress(request.user, course),
        "mastery": queries.mastery_of(request.user, course),
        "earned": queries.earned_today(request.user),
        "cap": services.DAILY_CAP,
        "credits": services.CREDITS_FOR_A_TERM,
    }
    return render(request, "practice/home.html", values)


@allow(course_member)
@never_cache
def question(request: SignedInRequest, course: Course) -> HttpResponse:
    """The address says what is being practised: any `topic`, and `only=terms`."""
    user, topics = request.user, numbers_in(request.GET, "topic")
    if request.method == "POST":
        if (from_clues := "from_clues" in request.POST) or request.GET.get("only") == "terms":
            services.ask(user=user, course=course, from_clues=from_clues, topics=topics)
        else:
            drills.ask_anything(user=user, course=course, topics=topics)
        return _back_to_it(request, course)
    values = {
        "course": course,
        "progress": queries.progress(user, course),
        "cap": services.DAILY_CAP,
    }
    if drill := queries.latest_drill(user, course):
        data = {"api": f"courses/{course.pk}/practice/drills/{drill.pk}/answer/"}
        values |= {"drill": drill, "data": data | drills.sheet_of(drill)}
        return render(request, "practice/drill.html", values)
    if latest := queries.latest_question(user, course):
        return render(request, "practice/question.html", values | {"question": latest})
    return redirect("practice:home", course.pk)


def _back_to_it(request: SignedInRequest, course: Course) -> HttpResponse:
    return redirect(reverse("practice:question", args=[course.pk], query=request.GET))


@allow(course_member)
@require_POST
def answer(request: SignedInRequest, course: Course, question_id: int) -> HttpResponse:
    if "give_up" in request.POST:
        services.give_up(user=request.user, course=course, question_id=question_id)
    else:
        typed = "" if "more" in request.POST else request.POST.get("typed", "")
        services.answer(user=request.user, course=course, question_id=question_id, typed=typed)
    return _back_to_it(request, course)
