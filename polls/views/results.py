from typing import Any, NamedTuple

import msgspec
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, course_marker, course_member
from accounts.courses.models import Course
from accounts.courses.reach import reach_of
from classroom.bank.content import revealed, shown
from classroom.bank.models import KIND_NAMES
from documents.text import fold
from polls import queries, rules, spreadsheets
from polls.forms import MarkingForm
from polls.results import Outcome, answers_of, results_of, state_of
from polls.services import correcting

TALLIES_SHOWN = 30


class Bar(NamedTuple):
    text: str
    right: bool
    counts: list[tuple[int, int]]  # for each round: how many, of how many


@allow(course_marker)
def results(request: SignedInRequest, course: Course, poll_id: int) -> HttpResponse:
    poll = queries.marked_by(request.user, course, poll_id)
    state = state_of(poll)
    found = results_of(poll, state).within(reach := reach_of(request.user, course))
    may_correct = queries.polls_for(request.user, course).contains(poll) and not course.archived
    values = {
        "course": course,
        "poll": poll,
        "has_ended": rules.is_over(state),
        "results": found,
        "lines": [
            (line, line.place and reach.covers(line.place.section_id))
            for line in sorted(found.lines, key=lambda line: (not line.place, fold(line.name)))
        ],
        "questions": [(q, KIND_NAMES[q.content.kind], _bars(q)) for q in found.questions],
        "marking": MarkingForm(initial={"marking": poll.marking}),
        "corrections": _corrections(found.questions, poll.course_id, poll.pk)
        if may_correct
        else None,
    }
    return render(request, "polls/results.html", values)


def _bars(question: Outcome) -> list[Bar]:
    totals = [len(answers) for answers in question.rounds]
    return [
        Bar(tally.text, tally.right, list(zip(tally.counts, totals, strict=True)))
        for tally in question.tallies[:TALLIES_SHOWN]
    ]


def _corrections(questions: list[Outcome], course_id: int, poll_id: int) -> dict[str, Any]:
    """For the page's script."""
    listed = [
        {
            "number": each.row.number,
            "order": each.order,
            "isVoid": each.row.void,
            "anonymous": each.anonymous,
            "scored": each.content.kind.is_scored,
            "shown": shown(each.content, each.row.seed),
            "solution": revealed(each.content, each.row.seed),
            "close": [tuple(group) for group in each.close],
        }
        for each in questions
    ]
    api = f"courses/{course_id}/polls/{poll_id}/"
    return {"api": api, "questions": msgspec.to_builtins(listed)}


@allow(course_marker)
@require_POST
def set_marking(request: SignedInRequest, course: Course, poll_id: int) -> HttpResponse:
    poll, form = queries.poll_for(request.user, course, poll_id), MarkingForm(request.POST)
    if form.is_valid():
        correcting.set_marking(poll=poll, teacher=request.user, **form.cleaned_data)
    return redirect("polls:results", course.pk, poll.pk)


@allow(course_marker)
def workbook(request: SignedInRequest, course: Course, poll_id: int) -> HttpResponse:
    return spreadsheets.download_for(request.user, queries.marked_by(request.user, course, poll_id))


@allow(course_member)
def answers(request: SignedInRequest, course: Course, poll_id: int, place_id: int) -> HttpResponse:
    poll, place, is_student = queries.reader_of(request.user, course, poll_id, place_id)
    if not (found := answers_of(poll, place, as_student=is_student)):
        raise Http404
    line, said = found
    values = {"course": course, "poll": poll, "line": line, "said": said, "is_student": is_student}
    return render(request, "polls/answers.html", values)
