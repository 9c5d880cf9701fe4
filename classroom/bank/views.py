from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from accounts.access import SignedInRequest, allow, anyone, course_staff, course_teacher
from accounts.courses.models import Course
from accounts.courses.queries import teaches
from classroom.bank import from_terms, making, pictures, queries, services
from classroom.bank.content import Kind
from classroom.bank.models import KIND_NAMES, Question
from classroom.terms.queries import terms_of, topics_visible_to
from live.lines import Line, waits_in
from refusals import Malformed, gettext_noop

QUESTIONS_ON_A_PAGE = 100
FILTERS = ("topic", "kind", "search", "page", "saved")


@allow(course_staff)
def question_list(request: SignedInRequest, course: Course) -> HttpResponse:
    every = queries.by_topic(queries.questions_of(course))
    sizes = Counter(question.topic for question in every)
    topic = next((each for each in sizes if str(each.pk) == request.GET.get("topic")), None)
    kind, sought = request.GET.get("kind", ""), request.GET.get("search", "")[:200]
    found = [q for q in every if topic in (None, q.topic) and kind in ("", q.kind)]
    found = queries.search(found, sought) if sought else found
    pages = Paginator(found, QUESTIONS_ON_A_PAGE)
    saved = (n for n, each in enumerate(found) if str(each.pk) == request.GET.get("saved"))
    values = {
        "course": course,
        "teaching": teaches(request.user, course),
        "total": len(every),
        "sizes": sizes.items(),
        "kinds": KIND_NAMES.items(),
        "has_terms": terms_of(course).exists(),
        "topic": topic,
        "kind": kind,
        "sought": sought,
        "page": pages.get_page(request.GET.get("page") or next(saved, 0) // pages.per_page + 1),
    }
    return render(request, "bank/list.html", values)


@allow(course_teacher)
@require_safe
def edit(request: SignedInRequest, course: Course, bank_id: int | None = None) -> HttpResponse:
    """The page's script saves through the API."""
    question = None if bank_id is None else _question(course, bank_id)
    neighbour = question or queries.questions_of(course).last()
    editor = {
        "course": course.pk,
        "id": bank_id,
        "content": question.stored if question else {"kind": Kind.CHOICE},
        "topic": request.GET.get("topic") or (neighbour.topic.name if neighbour else ""),
        "topics": [topic.name for topic in topics_visible_to(request.user, course)],
        "list": reverse("bank:list", args=[course.pk]),
    }
    values = {"course": course, "question": question, "editor": editor}
    return render(request, "bank/edit.html", values)


@allow(course_teacher)
@require_POST
def duplicate(request: SignedInRequest, course: Course, bank_id: int) -> HttpResponse:
    pk = _question(course, bank_id).pk
    copy = services.duplicate(course=course, teacher=request.user, question_id=pk)
    messages.success(request, _("This is the copy. It is in the bank already."))
    return redirect("bank:edit", course.pk, copy.pk)


@allow(course_teacher)
@require_POST
def move(request: SignedInRequest, course: Course, bank_id: int) -> HttpResponse:
    question, way = _question(course, bank_id), request.POST.get("way", "")
    filed = queries.questions_of(course).filter(topic=question.topic)
    if way == "up" and (before := filed.filter(position__lt=question.position).last()):
        services.reorder(course=course, ids=[question.pk, before.pk])
    if way == "down" and (after := filed.filter(position__gt=question.position).first()):
        services.reorder(course=course, ids=[after.pk, question.pk])
    return _to_list(request, course, moved=f"{way}-{question.pk}")


@allow(course_teacher)
@require_POST
def refile(request: SignedInRequest, course: Course) -> HttpResponse:
    topic = request.POST.get("topic", "")
    services.refile(course=course, teacher=request.user, ids=_ticked(request), topic=topic)
    return _to_list(request, course)


@allow(course_teacher)
@require_POST
def remove(request: SignedInRequest, course: Course) -> HttpResponse:
    ids = _ticked(request)
    services.remove(course=course, teacher=request.user, ids=ids)
    said = ngettext("%(n)s question removed.", "%(n)s questions removed.", len(ids))
    messages.success(request, said % {"n": len(ids)})
    return _to_list(request, course)


@allow(course_teacher)
@require_safe
def choose_terms(request: SignedInRequest, course: Course) -> HttpResponse:
    topics = [topic for topic in topics_visible_to(request.user, course) if topic.size]
    return render(request, "bank/from_terms.html", {"course": course, "topics": topics})


@allow(course_teacher)
@require_POST
def make_from_terms(
    request: SignedInRequest, course: Course, term_id: int = 0, topic_id: int = 0
) -> HttpResponse:
    terms = terms_of(course)
    terms = terms.filter(pk=term_id) if term_id else terms.filter(topic=topic_id)
    ids, kind = list(terms.values_list("pk", flat=True)), request.POST.get("kind", "")
    if not ids or kind not in from_terms.KINDS:
        raise Http404
    made = making.add_from_terms(course=course, teacher=request.user, ids=ids, kind=Kind(kind))
    said = ngettext("%(n)s question added.", "%(n)s questions added.", len(made))
    messages.success(request, said % {"n": len(made)})
    return _to_list(request, course, topic=made[0].topic_id, kind=kind)


@waits_in(Line.HALL)
@allow(anyone)
@require_safe
def picture(request: HttpRequest, picture_key: str, size: str) -> HttpResponse:
    image = pictures.visible(request, picture_key).values_list(size, flat=True).first()
    if image is None:
        raise Http404
    # Its address is its digest, so it never changes.
    headers = {"Cache-Control": "private, max-age=86400, immutable"}
    return HttpResponse(image, content_type="image/webp", headers=headers)


def _question(course: Course, bank_id: int) -> Question:
    return get_object_or_404(queries.questions_of(course), pk=bank_id)


def _ticked(request: HttpRequest) -> list[int]:
    sent = request.POST.getlist("questions")[: services.MOST_QUESTIONS]
    if ids := [int(each) for each in sent if each.isdecimal() and len(each) < 19]:
        return ids
    raise Malformed("none_ticked", gettext_noop("Tick some questions first."))


def _to_list(request: HttpRequest, course: Course, **query: Any) -> HttpResponse:
    kept = {name: request.GET[name] for name in FILTERS if name in request.GET}
    return redirect(reverse("bank:list", args=[course.pk], query=kept | query))
