"""An edition's questions: written, made from terms, taken from the bank, or imported."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from accounts import heavy
from accounts.access import SignedInRequest, allow, course_teacher
from accounts.courses.importing import forms as importing
from accounts.courses.importing import uploads
from accounts.courses.models import Course
from accounts.forms import showing_refusal
from classroom.bank.files import FIELDS
from classroom.terms.queries import terms_of
from documents.errors import FileError, listed
from documents.tabular import AmbiguousColumns
from modulopoly import cards, forms, from_bank, queries, services
from modulopoly.models import Edition
from modulopoly.reading import read_questions
from modulopoly.views import edition_in, edition_page, ids_in, sent

ON_A_PAGE = 100
UPLOAD_KIND = "questions"


class QuestionFiles:
    """What the course's upload form needs to know of them."""

    fields = FIELDS
    example = gettext_lazy("What is 2 + 2?\nA. 3\nB. 4\nC. 5\nANSWER: B")


def _to_the_list(edition: Edition) -> HttpResponse:
    return redirect("modulopoly:questions", edition.course_id, edition.pk)


def _added(request: SignedInRequest, edition: Edition, count: int) -> HttpResponse:
    news = ngettext("%(n)s question added.", "%(n)s questions added.", count) % {"n": count}
    messages.success(request, news if count else _("The edition already had all of that."))
    return _to_the_list(edition)


@allow(course_teacher)
def questions(request: SignedInRequest, course: Course, edition_id: int) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    rows = cards.rows_of(edition, closed_too=True)
    if search := request.GET.get("q", "").strip()[:100]:
        fields = ("text", "answer", "term__text", "term__description", "banked__text")
        rows = rows.filter(
            Q(*((f"{field}__icontains", search) for field in fields), _connector=Q.OR)
        )
    page = Paginator(rows, ON_A_PAGE).get_page(request.GET.get("page"))
    deck = queries.cards_for(request.user, course, page.object_list)  # type: ignore[arg-type]
    has = {
        "has_terms": terms_of(course).exists(),
        "has_bank": from_bank.candidates(course).exists(),
    }
    return edition_page(request, "questions", edition, page=page, deck=deck, search=search, **has)


@allow(course_teacher)
def question(
    request: SignedInRequest, course: Course, edition_id: int, question_id: int | None = None
) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    row, initial = None, {}
    if question_id is not None:
        row = get_object_or_404(edition.questions, pk=question_id, term=None, banked=None)
        initial = {
            "question": row.text,
            "answer": row.answer,
            "wrong": "\n".join(choice for choice in row.choices if choice != row.answer),
            "also": "\n".join(row.also),
            "topic": row.topic_id,
        }
    place = row.choices.index(row.answer) if row and row.in_order else None
    form = forms.QuestionForm(*sent(request), course=course, place=place, initial=initial)
    if form.is_valid():
        topic = form.cleaned_data["topic"]
        with showing_refusal(form):
            if row:
                services.rewrite_question(row=row, card=form.card, topic=topic)
                return _to_the_list(edition)
            count = services.add_questions(edition=edition, questions=[form.card], topic=topic)
            return _added(request, edition, count)
    title = _("Edit the question") if row else _("Write a question")
    return edition_page(request, "question_form", edition, form=form, title=title)


@allow(course_teacher)
@require_POST
def remove(request: SignedInRequest, course: Course, edition_id: int) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    ids = None if "all" in request.POST else ids_in(request, "question")
    services.remove_questions(edition=edition, ids=ids)
    return _to_the_list(edition)


@allow(course_teacher)
def terms(request: SignedInRequest, course: Course, edition_id: int) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    form = forms.TopicsForm(*sent(request), course=course)
    if form.is_valid():
        chosen = terms_of(course).filter(topic__in=form.cleaned_data["topics"])
        count = services.add_terms(edition=edition, term_ids=chosen.values_list("pk", flat=True))
        return _added(request, edition, count)
    note = _(
        "Each term's description becomes a question, and other terms of its topic are the wrong "
        "answers. When you change a term, its question follows."
    )
    title = _("Add the course's terms")
    return edition_page(request, "question_form", edition, form=form, title=title, note=note)


@allow(course_teacher)
def bank(request: SignedInRequest, course: Course, edition_id: int) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    form = forms.BankTopicsForm(*sent(request), course=course)
    if form.is_valid():
        chosen = from_bank.candidates(course).filter(topic__in=form.cleaned_data["topics"])
        with showing_refusal(form):
            ids = chosen.values_list("pk", flat=True)
            if count := services.add_from_bank(edition=edition, question_ids=ids):
                return _added(request, edition, count)
            form.add_error("topics", _("They have no other question that a card can ask."))
    note = _(
        "A card asks a question with choices and one right answer, and no picture, block of code "
        "or drawn formula. When you change it in the bank, its card follows."
    )
    title = _("Add from the bank")
    return edition_page(request, "question_form", edition, form=form, title=title, note=note)


@allow(course_teacher)
def upload(request: SignedInRequest, course: Course, edition_id: int) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    form = importing.UploadForm(QuestionFiles(), *sent(request))
    if form.is_valid():
        source = form.source._asdict()
        kept = uploads.keep(course=course, teacher=request.user, kind=UPLOAD_KIND, **source)
        return redirect("modulopoly:preview", course.pk, edition.pk, kept.pk)
    return edition_page(request, "upload", edition, form=form)


@allow(course_teacher)
def preview(
    request: SignedInRequest, course: Course, edition_id: int, upload_id: int
) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    file = uploads.waiting(course, request.user).filter(pk=upload_id, kind=UPLOAD_KIND).first()
    if file is None:
        messages.info(request, _("That file has been saved or discarded, or has expired."))
        return _to_the_list(edition)
    choice = importing.choice_in(request.GET, QuestionFiles())
    try:
        found = heavy.cached(request.user, read_questions, bytes(file.content), file.name, choice)
    except AmbiguousColumns as doubt:
        return edition_page(
            request, "columns", edition, file=file, **importing.asking(doubt, choice)
        )
    except FileError as error:
        again = importing.UploadForm(QuestionFiles())
        return edition_page(request, "upload", edition, form=again, problems=listed(error.problems))
    form = forms.FilingForm(*sent(request), course=course)
    if form.is_valid():
        topic = form.cleaned_data["topic"]
        count = services.add_questions(edition=edition, questions=found.questions, topic=topic)
        file.delete()
        return _added(request, edition, count)
    shown = found.questions[:ON_A_PAGE]
    return edition_page(request, "preview", edition, file=file, form=form, found=found, shown=shown)
