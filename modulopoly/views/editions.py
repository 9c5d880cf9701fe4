from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from msgspec import to_builtins

from accounts import heavy
from accounts.access import SignedInRequest, allow, anyone, course_member, course_teacher
from accounts.courses.models import Course
from accounts.courses.queries import teaches
from accounts.forms import showing_refusal
from classroom.terms.queries import terms_of
from documents.errors import FileError, listed
from modulopoly import (
    attempts,
    downloads,
    forms,
    from_bank,
    queries,
    rulebook,
    services,
    simulation,
    standard,
)
from modulopoly.models import Audience
from modulopoly.options import active_language
from modulopoly.reading import read_edition
from modulopoly.views import edition_in, edition_page, ids_in, sent
from tables import lobby
from tables.services import quick_play


@allow(anyone)
def rules(request: HttpRequest) -> HttpResponse:
    edition = standard.edition(active_language())
    values = {
        "sections": rulebook.sections(edition.board.amounts),
        "preview": {"name": edition.name, "board": to_builtins(edition.board)},
        "attempts": attempts,
    }
    return render(request, "modulopoly/rules.html", values)


@allow(anyone)
def standard_box(request: HttpRequest, language: str) -> HttpResponse:
    if language not in standard.LANGUAGES:
        raise Http404
    return downloads.standard_box(language)


@allow(course_member)
def editions(request: SignedInRequest, course: Course) -> HttpResponse:
    values = {
        "course": course,
        "editions": queries.editions_in(course, request.user),
        "rooms": lobby.listings(queries.rooms_in(course, request.user), request.user),
        "is_teacher": teaches(request.user, course),
        "has_terms": terms_of(course).exists(),
        "has_bank": from_bank.candidates(course).exists(),
        "language": active_language(),
    }
    return render(request, "modulopoly/editions.html", values)


@allow(course_teacher)
def new(request: SignedInRequest, course: Course) -> HttpResponse:
    initial = {"name": course.name, **request.GET.dict()}
    form = forms.NewEditionForm(
        *sent(request), course=course, teacher=request.user, initial=initial
    )
    if form.is_valid():
        way = form.cleaned_data.pop("questions")
        chosen = {"course": course, "teacher": request.user, **form.cleaned_data}
        with showing_refusal(form):
            if way == "terms":
                term_ids = terms_of(course).values_list("pk", flat=True)
                return redirect(services.from_terms(**chosen, term_ids=term_ids))
            if way == "bank":
                return redirect(services.from_the_bank(**chosen))
            edition = services.copy(**chosen, with_questions=way == "copy")
            return (
                redirect(edition)
                if way == "copy"
                else redirect("modulopoly:questions", course.pk, edition.pk)
            )
    values = {
        "course": course,
        "form": form,
        "title": _("New edition"),
        "verb": _("Make the edition"),
    }
    return render(request, "modulopoly/new.html", values)


@allow(course_teacher)
def from_file(request: SignedInRequest, course: Course) -> HttpResponse:
    form = forms.EditionFileForm(*sent(request))
    if form.is_valid():
        name, content = form.cleaned_data["file"]
        try:
            whole, left_out = heavy.cached(request.user, read_edition, content, name)
        except FileError as error:
            form.add_error("file", str(error))
        else:
            edition = services.create(course=course, teacher=request.user, whole=whole)
            for line in listed(left_out):
                messages.warning(request, line)
            return redirect(edition)
    values = {"course": course, "form": form, "title": _("Import an edition"), "verb": _("Import")}
    return render(request, "modulopoly/new.html", values)


@allow(course_teacher)
@require_POST
def from_terms(request: SignedInRequest, course: Course) -> HttpResponse:
    edition = services.from_terms(
        course=course,
        teacher=request.user,
        name=_("The hardest terms"),
        source=active_language(),
        term_ids=ids_in(request, "term"),
    )
    return redirect(edition)


@allow(course_member)
def overview(request: SignedInRequest, course: Course, edition_id: int) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    return edition_page(
        request,
        "edition",
        edition,
        is_teacher=teaches(request.user, course),
        preview={"name": edition.name, "board": edition.board_data},
        lengths=heavy.cached(request.user, simulation.estimate, edition.board, edition.chance),
        simulation=simulation,
    )


@allow(course_member)
@require_POST
def play(request: SignedInRequest, course: Course, edition_id: int) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    table = quick_play(
        game="modulopoly",
        user=request.user,
        # Its own language, so that classmates who read the site in another still meet.
        options={"edition": edition.pk, "language": edition.language},
        course=None if edition.audience == Audience.SITE else course,
    )
    return redirect("tables:table", table.pk)


@allow(course_member)
def file(request: SignedInRequest, course: Course, edition_id: int) -> HttpResponse:
    return downloads.file_of(edition_in(request, course, edition_id), request.user)


@allow(course_member)
def box(request: SignedInRequest, course: Course, edition_id: int) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    pdf, remarks = downloads.box_of(edition, request.user, closed_too="closed" in request.GET)
    if remarks and "check" in request.GET:
        return edition_page(request, "box_remarks", edition, remarks=remarks)
    return pdf


@allow(course_teacher)
def mistakes(request: SignedInRequest, course: Course, edition_id: int) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    return edition_page(request, "mistakes", edition, hardest=attempts.hardest(edition))


@allow(course_teacher)
@require_POST
def delete(request: SignedInRequest, course: Course, edition_id: int) -> HttpResponse:
    services.delete(edition=edition_in(request, course, edition_id), teacher=request.user)
    messages.success(request, _("The edition has been deleted."))
    return redirect("modulopoly:editions", course.pk)
