"""Every call to another site goes through here, and only to the hosts that an admin registered."""

import io
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import requests
import urllib3
from requests.adapters import HTTPAdapter

from campus.models import Issuer
from campus.origins import origin_of
from documents.errors import excerpt
from live import places
from refusals import Refused, gettext_noop

PATIENCE_SECONDS = 10
LARGEST_ANSWER = 8 * 2**20
MOST_REDIRECTS = 3

AnySession = TypeVar("AnySession", bound=requests.Session)


class Unreachable(Refused):
    def __init__(self, issuer: Issuer) -> None:
        message = gettext_noop("%(site)s could not be reached, or took too long to answer.")
        super().__init__("unreachable", message, site=issuer.name)


class Unreadable(Refused):
    def __init__(self, issuer: Issuer) -> None:
        message = gettext_noop("%(site)s gave an answer that Recreo cannot use.")
        super().__init__("unreadable", message, site=issuer.name)


class Declined(Refused):
    def __init__(self, issuer: Issuer, http_status: int) -> None:
        message = gettext_noop("%(site)s answered with the error %(status)s.")
        super().__init__("declined", message, site=issuer.name, status=http_status)
        self.http_status = http_status


def require_registered(issuer: Issuer, url: str) -> None:
    if origin_of(url) not in issuer.origins:
        message = gettext_noop(
            "%(site)s points to %(host)s, which is not among its hosts. An admin can add it."
        )
        host = origin_of(url) or excerpt(url.partition("?")[0])
        raise Refused("unregistered_host", message, site=issuer.name, host=host)


def guarded(session: AnySession, issuer: Issuer) -> AnySession:
    session.adapters.clear()
    session.mount("", _Guard(issuer))
    session.max_redirects = MOST_REDIRECTS
    session.headers["User-Agent"] = "Recreo"
    return session


def session_for(issuer: Issuer) -> requests.Session:
    return guarded(requests.Session(), issuer)


def get_json(issuer: Issuer, url: str, **headers: str) -> Any:
    with reading(issuer), session_for(issuer) as session:
        response = session.get(url, headers={"Accept": "application/json", **headers})
        response.raise_for_status()
        return response.json()


@contextmanager
def reading(issuer: Issuer) -> Iterator[None]:
    """Libraries take an answer's shape on trust, and trip over a wrong one in all these ways."""
    try:
        yield
    except requests.HTTPError as error:
        raise Declined(issuer, cast(requests.Response, error.response).status_code) from None
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unreadable(issuer) from None


class _Guard(HTTPAdapter):
    """Under the session, so that each hop of a redirect passes it too."""

    def __init__(self, issuer: Issuer) -> None:
        super().__init__()
        self.issuer = issuer

    def send(self, request: requests.PreparedRequest, *_: Any, **options: Any) -> requests.Response:
        require_registered(self.issuer, request.url or "")
        give_up = time.monotonic() + PATIENCE_SECONDS
        options["timeout"] = PATIENCE_SECONDS
        # A slow site must not keep the class's pages waiting.
        with places.given_up():
            try:
                with super().send(request, **options) as response:
                    body = self._body(response, give_up)
            except (OSError, urllib3.exceptions.HTTPError):
                raise Unreachable(self.issuer) from None
        # It would be followed as a GET, whose success says nothing of what was sent.
        if request.method != "GET" and response.status_code in (301, 302, 303):
            raise Unreadable(self.issuer)
        response.raw = body
        return response

    def _body(self, response: requests.Response, give_up: float) -> io.BytesIO:
        body = io.BytesIO()
        while chunk := response.raw.read1(2**16, decode_content=True):
            body.write(chunk)
            if body.tell() > LARGEST_ANSWER:
                raise Unreadable(self.issuer)
            if time.monotonic() > give_up:
                raise TimeoutError
        body.seek(0)
        return body
