from dataclasses import replace

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import (
    SignedInRequest,
    allow,
    course_marker,
    course_member,
    course_teacher,
    teacher,
)
from accounts.courses.models import Course, Section
from accounts.courses.queries import require_whole, teaches
from accounts.courses.section_filter import SectionFilter, section_filter
from accounts.forms import showing_refusal
from classroom.terms import downloads, queries, services
from classroom.terms.forms import TermForm
from classroom.terms.models import Term, Topic
from classroom.terms.sample import make_sample_course

TERMS_ON_A_PAGE = 200


@allow(course_member)
def term_list(request: SignedInRequest, course: Course) -> HttpResponse:
    topics = queries.topics_visible_to(request.user, course)
    shown = section_filter(request, course)
    if not shown.reach.is_staff:
        topics = [each for each in topics if each.size]
    topic = next((each for each in topics if str(each.pk) == request.GET.get("topic")), None)
    terms = queries.terms_visible_to(request.user, course)
    terms = terms.filter(topic=topic) if topic else terms
    sought = request.GET.get("search", "")[:200]
    found = queries.search(terms, sought) if sought else terms
    page = Paginator(found, TERMS_ON_A_PAGE).get_page(request.GET.get("page"))
    section = _gate_section(shown)
    values = {
        "course": course,
        "teaching": shown.reach.runs_course,
        "filter": replace(shown, value=str(section.pk) if section else ""),
        "keeps_gate": shown.reach.runs_course or (shown.reach.sees_marks and section),
        "gates": queries.with_openings(topics, [section] if section else shown.offered),
        "topics": topics,
        "topic": topic,
        "total": sum(each.size for each in topics),
        "sought": sought,
        "page": page,
    }
    return render(request, "terms/list.html", values)


@allow(course_teacher)
def edit(request: SignedInRequest, course: Course, term_id: int | None = None) -> HttpResponse:
    if term_id is None:
        term, initial = Term(), {"topic": request.GET.get("topic", "")}
    else:
        term = _term(course, term_id)
        initial = {**model_to_dict(term), "topic": term.topic.name}
    form = TermForm(request.POST or None, initial=initial)
    if form.is_valid():
        with showing_refusal(form):
            services.change(course=course, teacher=request.user, term=term, **form.cleaned_data)
            messages.success(request, _("“%(term)s” has been saved.") % {"term": term.text})
            if "another" in request.POST:
                query = {"topic": term.topic.name}
                return redirect(reverse("terms:add", args=[course.pk], query=query))
            return _to_topic(term.topic, f"term-{term.pk}")
    values = {
        "course": course,
        "term": term,
        "overrides": sorted(term.clue_overrides.items()),
        "form": form,
        "topics": queries.topics_visible_to(request.user, course),
    }
    return render(request, "terms/term.html", values)


@allow(course_teacher)
@require_POST
def remove(request: SignedInRequest, course: Course, term_id: int, removed: bool) -> HttpResponse:
    term = _term(course, term_id)
    services.change(course=course, teacher=request.user, term=term, removed=removed)
    return redirect("terms:edit", course.pk, term.pk)


@allow(course_teacher)
@require_POST
def forget_override(request: SignedInRequest, course: Course, term_id: int) -> HttpResponse:
    word = request.POST.get("word", "")
    services.forget_clue_override(term=_term(course, term_id), teacher=request.user, word=word)
    return redirect("terms:edit", course.pk, term_id)


@allow(course_marker)
@require_POST
def set_gate(request: SignedInRequest, course: Course, topic_id: int | None = None) -> HttpResponse:
    topics = list(course.topics.all()) if topic_id is None else [_topic(course, topic_id)]
    is_open = request.POST.get("open") == "yes"
    shown = section_filter(request, course)
    sections = [shown.chosen] if shown.chosen else []
    if not sections:
        if "section" in request.GET:
            raise Http404  # One that has gone must not turn into everyone.
        require_whole(shown.reach)
    services.set_gate(
        course=course, teacher=request.user, topics=topics, is_open=is_open, sections=sections
    )
    return redirect(reverse("terms:list", args=[course.pk]) + shown.query)


@allow(course_teacher)
@require_POST
def rename_topic(request: SignedInRequest, course: Course, topic_id: int) -> HttpResponse:
    topic = _topic(course, topic_id)
    services.rename_topic(topic=topic, teacher=request.user, name=request.POST.get("name", ""))
    return _to_topic(topic)


@allow(course_teacher)
@require_POST
def remove_topic(request: SignedInRequest, course: Course, topic_id: int) -> HttpResponse:
    services.remove_topic(topic=_topic(course, topic_id), teacher=request.user)
    return redirect("terms:list", course.pk)


@allow(course_teacher)
def export(request: SignedInRequest, course: Course) -> HttpResponse:
    return downloads.as_json(request.user, course)


@allow(course_member)
def cards(request: SignedInRequest, course: Course, topic_id: int | None = None) -> HttpResponse:
    if "anyway" not in request.GET and (
        unprintable := downloads.unprintable(request.user, course, topic_id)
    ):
        teaching = teaches(request.user, course)
        values = {"course": course, "unprintable": unprintable, "teaching": teaching}
        return render(request, "terms/unprintable.html", values)
    return downloads.as_cards(request.user, course, topic_id)


@allow(teacher)
@require_POST
def sample(request: SignedInRequest) -> HttpResponse:
    return redirect(make_sample_course(request.user))


def _gate_section(shown: SectionFilter) -> Section | None:
    """Whose switches the page shows. Only those who have the whole course have everyone's."""
    is_keeper_of_some = shown.reach.sees_marks and shown.reach.is_limited
    return shown.chosen or (next(iter(shown.offered), None) if is_keeper_of_some else None)


def _term(course: Course, term_id: int) -> Term:
    terms = Term.with_removed.filter(topic__course=course).select_related("topic")
    return get_object_or_404(terms, pk=term_id)


def _topic(course: Course, topic_id: int) -> Topic:
    return get_object_or_404(course.topics, pk=topic_id)


def _to_topic(topic: Topic, fragment: str | None = None) -> HttpResponse:
    query = {"topic": topic.pk}
    return redirect(reverse("terms:list", args=[topic.course_id], query=query, fragment=fragment))
