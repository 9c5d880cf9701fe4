from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_staff
from accounts.courses.forms import numbers_in
from accounts.courses.models import Course
from accounts.courses.queries import roster
from accounts.courses.reach import reach_of
from accounts.forms import showing_refusal
from classroom.activities import services as activities
from classroom.activities.forms import to_repeat
from polls import queries
from polls.forms import PollForm
from polls.models import Poll
from polls.services import planning
from polls.services.planning import Plan


@allow(course_staff)
def polls(request: SignedInRequest, course: Course) -> HttpResponse:
    return redirect("activities:list", course.pk)


@allow(course_staff)
def new(request: SignedInRequest, course: Course) -> HttpResponse:
    form = _form(request, course)
    if again := to_repeat(request, course):
        form.initial = again.initial
        form.start_from(planning.plan_of(get_object_or_404(Poll, activity=again.activity)))
    else:
        title = "" if form.has_sections else planning.usual_title(course, request.user)
        questions = numbers_in(request.GET, "question")
        form.start_from(Plan(title, questions=questions, guests=not roster(course).exists()))
    return _page(request, course, form, None)


@allow(course_staff)
def edit(request: SignedInRequest, course: Course, poll_id: int) -> HttpResponse:
    poll = queries.poll_for(request.user, course, poll_id)
    if poll.table_id:
        return redirect(poll)
    form = _form(request, course)
    form.start_from(planning.plan_of(poll))
    return _page(request, course, form, poll)


def _form(request: SignedInRequest, course: Course) -> PollForm:
    return PollForm(course, request.POST if request.method == "POST" else None, user=request.user)


def _page(
    request: SignedInRequest, course: Course, form: PollForm, draft: Poll | None
) -> HttpResponse:
    if form.is_valid():
        with showing_refusal(form):
            poll = _made(request, course, form.plan(), draft)
            return redirect(poll) if poll.table_id else redirect("activities:list", course.pk)
    reach = reach_of(request.user, course)
    values = {
        "course": course,
        "form": form,
        "draft": draft,
        "has_extra_time": reach.sees_marks
        and reach.narrow(roster(course)).filter(extra_time__gt=1).exists(),
    }
    return render(request, "polls/new.html", values)


def _made(request: SignedInRequest, course: Course, plan: Plan, draft: Poll | None) -> Poll:
    teacher, is_draft = request.user, "draft" in request.POST
    if "rehearsal" in request.POST:
        return planning.rehearse(course=course, teacher=teacher, plan=plan)
    if draft is None or draft.activity is None:
        return planning.start_poll(course=course, teacher=teacher, plan=plan, draft=is_draft)
    planning.change_draft(poll=draft, teacher=teacher, plan=plan)
    if not is_draft:
        activities.open_draft(activity=draft.activity, teacher=teacher)
    return Poll.objects.get(pk=draft.pk)


@allow(course_staff)
@require_POST
def ask_now(request: SignedInRequest, course: Course) -> HttpResponse:
    poll = planning.poll_for_now(course=course, teacher=request.user)
    return redirect(f"{poll.get_absolute_url()}#ask")


@allow(course_staff)
@require_POST
def delete(request: SignedInRequest, course: Course, poll_id: int) -> HttpResponse:
    planning.delete_poll(poll=queries.poll_for(request.user, course, poll_id), teacher=request.user)
    return redirect("activities:list", course.pk)
