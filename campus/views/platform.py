"""What a platform calls, frames or posts to. No cookie comes with these, and none is set.

Recreo never runs inside the platform's frame, where browsers withhold cookies. The frame shows a
button that opens a window, and the sign-in begins there.
"""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import msgspec
from authlib.common.urls import add_params_to_uri
from csp.decorators import csp_replace
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseRedirect,
    JsonResponse,
    QueryDict,
)
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from accounts import visitors
from accounts.access import allow, anyone
from accounts.models import Role
from campus import calls, steps
from campus.lti import messages, registering
from campus.models import Arrival, Handshake, Platform
from campus.models.people import new_key
from documents.errors import excerpt
from refusals import Forbidden, Refused, gettext_noop
from refusals.wording import explain

_HINTS = ("login_hint", "lti_message_hint")
# The answer to a request for a link is posted to the platform, which may redirect it.
posts_to_platform: Any = csp_replace({"form-action": ["*"]})


def addresses(request: HttpRequest) -> registering.Addresses:
    return registering.Addresses.made_by(partial(visitors.public_url, request))


def _in_a_frame(view: Callable[..., HttpResponse]) -> Any:
    @csrf_exempt
    @never_cache
    @xframe_options_exempt
    @csp_replace({"frame-ancestors": ["*"], "form-action": ["*"]})
    @wraps(view)
    def framed(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            response = view(request, **arguments)
        except Refused as refusal:
            response = _bare("campus/refused.html", {"why": explain(refusal)}, refusal.status)
        # A platform may open these in a window of its own, and wait for a word from it.
        response["Cross-Origin-Opener-Policy"] = "unsafe-none"
        return response

    return framed


def _bare(template: str, values: dict[str, Any], status: int = 200) -> HttpResponse:
    """With the request, it would replace the CSRF cookie that the browser has held back."""
    return HttpResponse(render_to_string(template, values), status=status)


def _platform_in(asked: QueryDict) -> Platform:
    registered = Platform.objects.filter(is_active=True, issuer=asked.get("iss", ""))
    if client_id := asked.get("client_id"):
        registered = registered.filter(client_id=client_id)
    found = list(registered.exclude(client_id="")[:2])
    if len(found) != 1 or not asked.get("login_hint"):
        message = gettext_noop("This platform is not registered with Recreo. Ask an admin.")
        raise Forbidden("unknown_platform", message)
    return found[0]


@allow(anyone)
@_in_a_frame
def login(request: HttpRequest) -> HttpResponse:
    asked = request.POST or request.GET
    platform, secret = _platform_in(asked), new_key()
    query = {name: asked[name] for name in ("iss", "client_id", *_HINTS) if name in asked}
    values = {
        "platform": platform,
        "start": f"{reverse('campus:start')}?{urlencode(query)}",
        "frame": steps.digest(secret),
        "answer": reverse("campus:answer", args=[secret]),
    }
    return _bare("campus/frame.html", values)


@allow(anyone)
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    """In Recreo's own window."""
    platform = _platform_in(request.GET)
    handshake = steps.begin(request, platform=platform, frame=request.GET.get("frame", "")[:64])
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": addresses(request).launch,
        "state": handshake.key,
        "nonce": handshake.nonce,
    } | {name: request.GET[name] for name in _HINTS if name in request.GET}
    response = redirect(add_params_to_uri(platform.login_url, query))
    steps.mark_browser(request, response)
    return response


@allow(anyone)
@_in_a_frame
@require_POST
@sensitive_post_parameters()
def launch(request: HttpRequest) -> HttpResponse:
    handshake = steps.take_from_platform(request.POST.get("state", ""))
    platform = handshake.platform
    assert platform
    if error := request.POST.get("error"):
        message = gettext_noop("%(site)s did not sign you in (%(cause)s).")
        raise Forbidden("not_signed_in", message, site=platform.name, cause=excerpt(error, 40))
    token = request.POST.get("id_token", "")
    told = messages.launch_in(token, platform=platform, nonce=handshake.nonce)
    if told.link_request:
        calls.require_registered(platform, told.link_request.deep_link_return_url)
    teaches = platform.makes_teachers and told.person.standing == messages.Standing.INSTRUCTOR
    arrival = steps.vouch(
        handshake,
        subject=told.person.subject,
        name=told.person.name,
        role=Role.TEACHER if teaches else "",
        launch=msgspec.to_builtins(told),
    )
    # A browser sends its cookies again once this has become a GET.
    return HttpResponseRedirect(reverse("campus:arrive", args=[arrival.pk]), status=303)


@allow(anyone)
@never_cache
def answer(request: HttpRequest, key: str) -> HttpResponse:
    """The frame asks whether the teacher has chosen a link in the other window."""
    frame = steps.digest(key)
    arrival = steps.current(Arrival).filter(frame=frame).order_by("-answer").first()
    if arrival and arrival.answer:
        arrival.delete()
        return JsonResponse(handed_back(arrival))
    return JsonResponse({"under_way": bool(arrival or Handshake.objects.filter(frame=frame))})


def handed_back(arrival: Arrival) -> dict[str, str]:
    asked = messages.stored(arrival.launch).link_request
    assert asked
    return {"url": asked.deep_link_return_url, "jwt": arrival.answer}


@allow(anyone)
def keys(request: HttpRequest) -> HttpResponse:
    if not (found := registering.public_keys()):
        raise Http404
    return JsonResponse({"keys": found})


@allow(anyone)
@_in_a_frame
def register(request: HttpRequest, key: str) -> HttpResponse:
    platform = registering.awaiting(key)
    if offer_url := request.GET.get("openid_configuration"):
        token = request.GET.get("registration_token", "")
        registering.register(platform, offer_url=offer_url, token=token, ours=addresses(request))
    return _bare("campus/register.html", {"platform": platform, "is_done": bool(offer_url)})
