from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest, allow, signed_in
from accounts.forms import showing_refusal
from accounts.moderation import blocking
from accounts.moderation.queries import blocked_ids
from accounts.views.signing_in import next_url
from staff import reporting, services
from staff.forms import ReportForm, TargetForm
from tables.game import games


@allow(signed_in)
def report(request: SignedInRequest) -> HttpResponse:
    asked = TargetForm(request.GET)
    if not asked.is_valid():
        raise Http404
    target = reporting.target_for(request.user, **asked.cleaned_data)
    back = games[target.table.game].url(target.table) if target.table else reverse("home")
    if "block" in request.POST:
        blocking.block(blocker=request.user, player=target.player)
        messages.success(request, _("You will no longer see what they write."))
        return redirect(back)
    form = ReportForm(request.POST or None, has_message=target.message is not None)
    if form.is_valid():
        with showing_refusal(form):
            reporting.report(reporter=request.user, target=target, **form.cleaned_data)
            messages.success(request, _("Thank you. A moderator will look at it."))
            return redirect(back)
    values = {
        "form": form,
        "target": target,
        "back": back,
        "is_blocked": target.player.pk in blocked_ids(request.user.pk),
    }
    return render(request, "moderation/report.html", values)


@allow(signed_in)
def standing(request: SignedInRequest) -> HttpResponse:
    values = {
        "blocks": request.user.blocks.select_related("blocked").order_by("-pk"),
        "sanctions": request.user.sanctions.order_by("-pk")[:50],
        "reports": request.user.reports_made.order_by("-pk")[:20],
    }
    return render(request, "moderation/standing.html", values)


@allow(signed_in)
@require_POST
def unblock(request: SignedInRequest, user_id: int) -> HttpResponse:
    blocking.unblock(blocker=request.user, player_id=user_id)
    return redirect("moderation:standing")


@allow(signed_in)
@require_POST
def acknowledge(request: SignedInRequest) -> HttpResponse:
    services.acknowledge(request.user)
    return redirect(next_url(request, request.headers.get("Referer", "")))
