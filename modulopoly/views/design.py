"""The board, the amounts and the Chance cards."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.access import SignedInRequest, allow, course_teacher
from accounts.courses.models import Course
from accounts.forms import showing_refusal
from modulopoly import forms, services
from modulopoly.views import edition_in, edition_page, sent
from modulopoly.wording import rule_of


@allow(course_teacher)
def board(request: SignedInRequest, course: Course, edition_id: int) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    form = forms.BoardForm(*sent(request), edition=edition)
    if form.is_valid():
        services.change(edition=edition, **form.changes())
        messages.success(request, _("Saved. Games under way go on as they began."))
        return redirect(edition)
    preview = {"name": edition.name, "board": edition.board_data}
    return edition_page(request, "board", edition, form=form, preview=preview, **form.groups())


@allow(course_teacher)
def chance(request: SignedInRequest, course: Course, edition_id: int) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    deck = [(card, rule_of(card)) for card in edition.chance]
    return edition_page(request, "chance", edition, deck=deck)


@allow(course_teacher)
def chance_card(
    request: SignedInRequest, course: Course, edition_id: int, place: int | None = None
) -> HttpResponse:
    edition = edition_in(request, course, edition_id)
    card = edition.chance[place] if place is not None and place < len(edition.chance) else None
    was = request.POST.get("was") or (card.fingerprint if card else "")
    if place is not None and not was:
        raise Http404
    form = forms.ChanceCardForm(*sent(request), card=card)
    removing = "remove" in request.POST
    if form.is_valid() or removing:
        with showing_refusal(form):
            services.put_chance_card(
                edition=edition, place=place, card=None if removing else form.card, was=was
            )
            return redirect("modulopoly:chance", course.pk, edition.pk)
    return edition_page(request, "chance_card", edition, form=form, is_new=place is None, was=was)
