"""OpenID Connect: discovery, and the code flow with PKCE."""

from datetime import timedelta
from typing import Any, NamedTuple

import msgspec
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.requests_client import OAuth2Session
from django.http import QueryDict
from django.utils import timezone

from accounts.models import Role
from campus import calls, id_tokens
from campus.models import Handshake, Provider
from documents.errors import excerpt
from documents.text import one_line
from refusals import Forbidden, Refused, gettext_noop

DISCOVERY_LASTS = timedelta(hours=1)


class Endpoints(msgspec.Struct):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str = ""
    token_endpoint_auth_methods_supported: tuple[str, ...] = ("client_secret_basic",)
    authorization_response_iss_parameter_supported: bool = False


class Person(NamedTuple):
    subject: str
    name: str
    # As the admin has mapped it, or empty.
    role: str


def discover(provider: Provider) -> Endpoints:
    address = f"{provider.issuer.rstrip('/')}/.well-known/openid-configuration"
    with calls.reading(provider):
        found = msgspec.convert(calls.get_json(provider, address), Endpoints)
    if found.issuer != provider.issuer:
        message = gettext_noop("%(site)s names itself “%(issuer)s”. Register that exact address.")
        raise Refused(
            "other_issuer", message, site=provider.name, issuer=excerpt(found.issuer, 255)
        )
    for url in (found.authorization_endpoint, found.token_endpoint, found.jwks_uri):
        calls.require_registered(provider, url)
    if provider.role_claim and found.userinfo_endpoint:
        calls.require_registered(provider, found.userinfo_endpoint)
    provider.endpoints, provider.discovered_at = msgspec.to_builtins(found), timezone.now()
    provider.save(update_fields=["endpoints", "discovered_at"])
    return found


def sign_in_url(provider: Provider, handshake: Handshake, return_url: str, *, anew: bool) -> str:
    """`anew` has the provider ask who it is, even if it knows."""
    endpoints = _endpoints(provider)
    url, _state = _client(provider, endpoints, return_url).create_authorization_url(
        endpoints.authorization_endpoint,
        state=handshake.key,
        code_verifier=handshake.verifier,
        nonce=handshake.nonce,
        prompt="login" if anew else None,
    )
    return url


def who_is(provider: Provider, handshake: Handshake, return_url: str, answer: QueryDict) -> Person:
    endpoints = _endpoints(provider)
    # With several providers, one could otherwise pass off its answer as another's.
    names_itself = endpoints.authorization_response_iss_parameter_supported
    if answer.get("iss", "" if names_itself else provider.issuer) != provider.issuer:
        raise id_tokens.BadToken(provider, "iss")
    if not answer.get("code"):
        raise _not_signed_in(provider, answer.get("error", "code"))
    with calls.reading(provider), _client(provider, endpoints, return_url) as client:
        try:
            tokens = client.fetch_token(
                endpoints.token_endpoint, code=answer["code"], code_verifier=handshake.verifier
            )
        except AuthlibBaseError as error:
            raise _not_signed_in(provider, str(error.error)) from None
        claims = id_tokens.claims_of(
            tokens["id_token"], issuer=provider, keys_url=endpoints.jwks_uri, nonce=handshake.nonce
        )
        if provider.role_claim and not _values(claims, provider.role_claim):
            claims = _more_claims(provider, endpoints, tokens["access_token"], claims) | claims
    name = claims.get("name")
    shown = one_line(name)[:200] if isinstance(name, str) else ""
    return Person(claims["sub"], shown, _role(provider, claims))


def _endpoints(provider: Provider) -> Endpoints:
    if provider.discovered_at and timezone.now() - provider.discovered_at < DISCOVERY_LASTS:
        return msgspec.convert(provider.endpoints, Endpoints)
    return discover(provider)


def _client(provider: Provider, endpoints: Endpoints, return_url: str) -> OAuth2Session:
    takes_basic = "client_secret_basic" in endpoints.token_endpoint_auth_methods_supported
    method = "client_secret_basic" if takes_basic else "client_secret_post"
    client = OAuth2Session(
        provider.client_id,
        provider.client_secret,
        token_endpoint_auth_method=method if provider.client_secret else "none",
        scope=list(dict.fromkeys(["openid", *provider.scopes.split()])),
        redirect_uri=return_url,
        code_challenge_method="S256",
    )
    return calls.guarded(client, provider)


def _more_claims(
    provider: Provider, endpoints: Endpoints, access_token: str, claims: dict[str, Any]
) -> dict[str, Any]:
    if not endpoints.userinfo_endpoint:
        return {}
    bearer = f"Bearer {access_token}"
    more = calls.get_json(provider, endpoints.userinfo_endpoint, Authorization=bearer)
    if more["sub"] != claims["sub"]:
        raise id_tokens.BadToken(provider, "sub")
    return more


def _role(provider: Provider, claims: dict[str, Any]) -> str:
    held = _values(claims, provider.role_claim) if provider.role_claim else set()
    mapping = {
        Role.ADMIN: provider.admin_values,
        Role.TEACHER: provider.teacher_values,
        Role.MODERATOR: provider.moderator_values,
    }
    for role, values in mapping.items():
        if held.intersection(map(str.strip, values.splitlines())):
            return role
    return ""


def _values(claims: dict[str, Any], path: str) -> set[str]:
    """A name with dots is a claim of its own, or a path, as `realm_access.roles`."""
    found: Any = claims
    for name in [path] if path in claims else path.split("."):
        found = found.get(name) if isinstance(found, dict) else None
    listed = found if isinstance(found, list) else [found]
    return {each for each in listed if each and isinstance(each, str)}


def _not_signed_in(provider: Provider, cause: str) -> Forbidden:
    message = gettext_noop("%(site)s did not sign you in (%(cause)s).")
    return Forbidden("not_signed_in", message, site=provider.name, cause=excerpt(cause, 40))
