from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_marker, course_staff
from accounts.courses.forms import numbers_in
from accounts.courses.models import Course
from accounts.courses.reach import reach_of
from accounts.forms import showing_refusal
from classroom.activities.forms import to_repeat
from classroom.activities.kinds import kind_of
from classroom.activities.models import LONGEST_TITLE, Column
from classroom.bank.making import questions_on
from classroom.gradebook.book import missed_by
from classroom.gradebook.scope import column_in
from study.homework import queries
from study.homework.forms import HomeworkForm, in_a_week
from study.homework.models import MOST_QUESTIONS, Homework
from study.homework.services import planning
from study.homework.services.planning import Plan


@allow(course_staff)
def new(request: SignedInRequest, course: Course) -> HttpResponse:
    form = _form(request, course)
    plan = Plan(questions=numbers_in(request.GET, "question"), due=in_a_week())
    if again := to_repeat(request, course):
        form.initial = again.initial
        plan = planning.plan_of(get_object_or_404(Homework, activity=again.activity))
    elif not form.has_sections:
        plan = replace(plan, title=planning.usual_title(course, request.user))
    form.start_from(plan)
    return _page(request, course, form)


@allow(course_marker)
@require_POST
def prepare_make_up(request: SignedInRequest, course: Course, column_id: int) -> HttpResponse:
    """Starts from what was asked. A term that was played is first given a question."""
    column = column_in(course, column_id)
    played = (each for each in column.activities.all() if not each.is_make_up)
    asked = [kind_of(each.kind).material(each) for each in played]
    ids = questions_on(
        course=course,
        teacher=request.user,
        terms=[term for each in asked for term in each.terms],
        questions=[question for each in asked for question in each.questions],
    )
    query = {"question": ids[:MOST_QUESTIONS]}
    return redirect(reverse("homework:make_up", args=[course.pk, column.pk], query=query))


@allow(course_marker)
def make_up(request: SignedInRequest, course: Course, column_id: int) -> HttpResponse:
    column, form = column_in(course, column_id), _form(request, course)
    title = (_("Make-up: %(title)s") % {"title": column.title})[:LONGEST_TITLE]
    questions = numbers_in(request.GET, "question")
    form.start_from(Plan(title=title, questions=questions, due=in_a_week()))
    form.has_sections = False
    return _page(request, course, form, makes_up=column)


@allow(course_staff)
def edit(request: SignedInRequest, course: Course, homework_id: int) -> HttpResponse:
    homework = queries.one_for(request.user, course, homework_id)
    if not homework.activity.is_draft:
        return redirect(homework)
    form = _form(request, course)
    form.start_from(planning.plan_of(homework))
    form.has_sections &= not homework.activity.is_make_up
    return _page(request, course, form, draft=homework)


def _form(request: SignedInRequest, course: Course) -> HomeworkForm:
    return HomeworkForm(course, request.POST or None, user=request.user)


def _page(
    request: SignedInRequest,
    course: Course,
    form: HomeworkForm,
    draft: Homework | None = None,
    makes_up: Column | None = None,
) -> HttpResponse:
    if form.is_valid():
        with showing_refusal(form):
            teacher, plan, stays = request.user, form.plan(), "draft" in request.POST
            if homework := draft:
                planning.change_draft(homework=homework, teacher=teacher, plan=plan, draft=stays)
            else:
                homework = planning.set_homework(
                    course=course, teacher=teacher, plan=plan, draft=stays, makes_up=makes_up
                )
            return redirect("activities:list", course.pk) if stays else redirect(homework)
    reach = reach_of(request.user, course)
    missed = (
        [each for each in missed_by(makes_up) if reach.covers(each.section_id)] if makes_up else []
    )
    values = {
        "course": course,
        "form": form,
        "draft": draft,
        "makes_up": makes_up,
        "missed": missed,
    }
    return render(request, "homework/new.html", values)
