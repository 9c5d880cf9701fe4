"""Checks an ID token. An LTI launch is one too, so both ways in are held to the same rules."""

import re
import threading
from typing import Any

from authlib.oidc.core import CodeIDToken
from cachetools import TTLCache
from joserfc import jwt
from joserfc.errors import BadSignatureError, ExpiredTokenError, InvalidKeyIdError, JoseError
from joserfc.jwk import KeySet
from joserfc.jws import JWSRegistry

from campus import calls
from campus.models import Issuer
from live.rates import Rate
from refusals import Forbidden, gettext_noop

LEEWAY_SECONDS = 60
# Also how long a key that its owner has withdrawn may still be believed.
KEYS_KEPT_SECONDS = 600
SUBJECT = re.compile(r"[ -~]{1,255}")

# Never `none`, nor a shared secret, for which anybody could use the public key.
_SIGNATURES = JWSRegistry(algorithms=["RS256", "PS256", "ES256"], strict_check_header=False)
# So that forged tokens cannot make the site pester their supposed issuer.
_SECOND_LOOKS = Rate(per_second=0.2, burst=2)
_keys: TTLCache[str, KeySet] = TTLCache(maxsize=100, ttl=KEYS_KEPT_SECONDS)
_lock = threading.Lock()


class BadToken(Forbidden):
    def __init__(self, issuer: Issuer, cause: str) -> None:
        message = gettext_noop(
            "The sign-in from %(site)s did not pass its checks (%(cause)s). Start again, and tell "
            "an admin if it keeps happening."
        )
        super().__init__("bad_token", message, site=issuer.name, cause=cause)


def claims_of(token: str, *, issuer: Issuer, keys_url: str, nonce: str) -> dict[str, Any]:
    try:
        signed = _verified(token, issuer, keys_url)
        claims = CodeIDToken(
            signed.claims,
            signed.header,
            {"iss": {"essential": True, "value": issuer.issuer}},
            {"client_id": issuer.client_id, "nonce": nonce},
        )
        claims.validate(leeway=LEEWAY_SECONDS)
    except ExpiredTokenError:
        raise BadToken(issuer, "exp") from None
    except JoseError as error:
        raise BadToken(issuer, getattr(error, "claim", error.error)) from None
    except (ValueError, TypeError, RecursionError):
        raise BadToken(issuer, "malformed") from None
    # The library lets a list of issuers through, and audiences that nobody here knows.
    if claims["iss"] != issuer.issuer:
        raise BadToken(issuer, "iss")
    if claims["aud"] not in (issuer.client_id, [issuer.client_id]):
        raise BadToken(issuer, "aud")
    if not isinstance(claims["sub"], str) or not SUBJECT.fullmatch(claims["sub"]):
        raise BadToken(issuer, "sub")
    return dict(claims)


def _verified(token: str, issuer: Issuer, keys_url: str) -> jwt.Token:
    with _lock:
        known = _keys.get(keys_url)
    if known:
        try:
            return jwt.decode(token, known, registry=_SIGNATURES)
        except (InvalidKeyIdError, BadSignatureError):
            # The issuer may have changed its key.
            if not _SECOND_LOOKS.allows(keys_url):
                raise
    with calls.reading(issuer):
        fresh = KeySet.import_key_set(calls.get_json(issuer, keys_url))
    with _lock:
        _keys[keys_url] = fresh
    return jwt.decode(token, fresh, registry=_SIGNATURES)
