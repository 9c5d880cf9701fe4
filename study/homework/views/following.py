"""The staff's view of how it is going, and what they can do about it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_marker
from accounts.courses.models import Course
from accounts.courses.section_filter import section_filter
from accounts.forms import showing_refusal
from classroom.gradebook.scope import place_for
from study.homework import queries, timing
from study.homework.forms import DatesForm, ExtensionForm
from study.homework.models import Homework
from study.homework.results import line_of, results_of, students_of
from study.homework.services import correcting, planning


def progress(request: SignedInRequest, homework: Homework) -> HttpResponse:
    within = section_filter(request, homework.course)
    results = results_of(homework, within.narrow(students_of(homework)))
    values = {
        "course": homework.course,
        "homework": homework,
        "results": results,
        "filter": within,
        "close": [(q, each) for q in results.worst_first for each in q.close],
        "has_opened": homework.has_opened(timezone.now()),
    }
    return render(request, "homework/progress.html", values)


@allow(course_marker)
def dates(request: SignedInRequest, course: Course, homework_id: int) -> HttpResponse:
    homework = queries.one_for(request.user, course, homework_id)
    if "close_now" in request.POST:
        planning.close_now(homework=homework, teacher=request.user)
        return redirect(homework)
    form = DatesForm(request.POST or None, initial=vars(planning.plan_of(homework)))
    if form.is_valid():
        with showing_refusal(form):
            planning.reschedule(homework=homework, teacher=request.user, **form.cleaned_data)
            return redirect(homework)
    return render(request, "homework/dates.html", _about(homework) | {"form": form})


@allow(course_marker)
def student(
    request: SignedInRequest, course: Course, homework_id: int, place_id: int
) -> HttpResponse:
    homework = queries.one_for(request.user, course, homework_id)
    place = place_for(request.user, course, place_id)
    given = homework.extensions.filter(place=place).values("until", "more_attempts").first()
    form = ExtensionForm(request.POST or None, initial=dict(given or {}))
    if form.is_valid():
        with showing_refusal(form):
            correcting.extend(
                homework=homework,
                teacher=request.user,
                place=place,
                until=form.cleaned_data["until"],
                more_attempts=form.cleaned_data["more_attempts"] or 0,
            )
            messages.success(request, _("Saved."))
            return redirect(homework)
    values = {"form": form, "line": line_of(homework, place)}
    return render(request, "homework/student.html", _about(homework) | values)


@allow(course_marker)
@require_POST
def correct(
    request: SignedInRequest, course: Course, homework_id: int, number: int
) -> HttpResponse:
    homework = queries.one_for(request.user, course, homework_id)
    item, sent = get_object_or_404(homework.items, number=number), request.POST
    if "void" in sent:
        correcting.set_void(item=item, teacher=request.user, void=sent["void"] == "yes")
    else:
        text, right = sent.get("text", ""), sent.get("right") == "yes"
        correcting.settle(item=item, teacher=request.user, text=text, right=right)
    return redirect(f"{homework.get_absolute_url()}#{'questions' if 'void' in sent else 'close'}")


def _about(homework: Homework) -> dict[str, object]:
    has_keys = timing.shows_keys(homework, timezone.now(), has_finished=False)
    return {"course": homework.course, "homework": homework, "keys_are_out": has_keys}
