"""Dynamic registration: a platform's admin pastes one address there, and the two sides agree."""

from collections.abc import Callable
from datetime import timedelta
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlsplit

import msgspec
from django.core import signing
from django.db import transaction
from django.templatetags.static import static
from django.urls import reverse
from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.registration import Registration

from accounts.moderation import log
from campus import calls
from campus.lti import messages
from campus.models import Platform
from documents.errors import excerpt
from refusals import Forbidden, Refused, gettext_noop

LINK_LASTS = timedelta(days=7)
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
SCOPES = [*messages.MARK_SCOPES, messages.MEMBERS_SCOPE, messages.GROUPS_SCOPE]

_SALT = "campus:registering"
_Address = Annotated[str, msgspec.Meta(max_length=500)]


class Addresses(NamedTuple):
    """Ours, as a platform needs them."""

    login: str
    launch: str
    keys: str
    logo: str

    @classmethod
    def made_by(cls, absolute: Callable[[str], str]) -> "Addresses":
        paths = [reverse(f"campus:{name}") for name in ("login", "launch", "keys")]
        return cls(*map(absolute, [*paths, static("recreo/logo.svg")]))


class _Offer(msgspec.Struct):
    issuer: str
    authorization_endpoint: _Address
    token_endpoint: _Address
    jwks_uri: _Address
    registration_endpoint: _Address
    authorization_server: messages.Key | None = None
    scopes_supported: list[str] | None = None


class _Tool(msgspec.Struct):
    deployment_id: messages.Key | None = None


class _Agreement(msgspec.Struct):
    client_id: messages.Key
    tool: _Tool = msgspec.field(name=TOOL)


class LinkUsed(Forbidden):
    def __init__(self) -> None:
        super().__init__("link_used", gettext_noop("This link has been used, or has expired."))


def give_keys(platform: Platform) -> None:
    platform.private_key, platform.public_key = generate_key_pair(2048)


def public_keys() -> list[Any]:
    in_use = Platform.objects.filter(is_active=True).order_by("pk")
    return [Registration.get_jwk(key) for key in in_use.values_list("public_key", flat=True)]


def link_path(platform: Platform) -> str:
    """It works until the platform has a client ID."""
    return reverse("campus:register", args=[signing.dumps(platform.pk, salt=_SALT)])


def awaiting(key: str) -> Platform:
    try:
        pk = signing.loads(key, salt=_SALT, max_age=LINK_LASTS)
        return Platform.objects.get(pk=pk, client_id="", is_active=True)
    except (signing.BadSignature, Platform.DoesNotExist):
        raise LinkUsed from None


def register(platform: Platform, *, offer_url: str, token: str, ours: Addresses) -> None:
    """The library's own flow sends the token before it knows whose offer it has read."""
    bearer = {"Authorization": f"Bearer {token}"} if token else {}
    with calls.reading(platform):
        offer = msgspec.convert(calls.get_json(platform, offer_url, **bearer), _Offer)
    if offer.issuer.rstrip("/") != platform.issuer.rstrip("/"):
        message = gettext_noop("%(site)s names itself “%(issuer)s”. Register that exact address.")
        raise Refused(
            "other_issuer", message, site=platform.name, issuer=excerpt(offer.issuer, 255)
        )
    for url in (offer.authorization_endpoint, offer.token_endpoint, offer.jwks_uri):
        calls.require_registered(platform, url)
    with calls.reading(platform), calls.session_for(platform) as session:
        reply = session.post(offer.registration_endpoint, json=_tool(ours, offer), headers=bearer)
        reply.raise_for_status()
        agreement = msgspec.convert(reply.json(), _Agreement)
    _complete(platform, offer, agreement)


@transaction.atomic
def _complete(platform: Platform, offer: _Offer, agreement: _Agreement) -> None:
    is_first = Platform.objects.filter(pk=platform.pk, client_id="").update(
        issuer=offer.issuer,
        client_id=agreement.client_id,
        deployments=agreement.tool.deployment_id or "",
        login_url=offer.authorization_endpoint,
        token_url=offer.token_endpoint,
        keys_url=offer.jwks_uri,
        audience=offer.authorization_server or "",
    )
    if not is_first:
        raise LinkUsed
    log.record(actor=None, action="campus.register", subject=f"platform:{platform.pk}")


def _tool(ours: Addresses, offer: _Offer) -> dict[str, Any]:
    supported = SCOPES if offer.scopes_supported is None else offer.scopes_supported
    return {
        "application_type": "web",
        "client_name": "Recreo",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "initiate_login_uri": ours.login,
        "redirect_uris": [ours.launch],
        "jwks_uri": ours.keys,
        "logo_uri": ours.logo,
        "scope": " ".join(scope for scope in SCOPES if scope in supported),
        TOOL: {
            "domain": urlsplit(ours.launch).netloc,
            "target_link_uri": ours.launch,
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "custom_parameters": messages.CUSTOM,
            "messages": [{"type": "LtiDeepLinkingRequest", "target_link_uri": ours.launch}],
        },
    }
