"""Calls on a platform's services: its lists of people and groups, and its gradebook."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from typing import Any, Self
from urllib.parse import urljoin

import msgspec
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.course_groups import CourseGroupsService
from pylti1p3.exception import LtiException, LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.lineitem import LineItem
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector
from pylti1p3.utils import add_param_to_url
from requests.structures import CaseInsensitiveDict
from requests.utils import parse_header_links

from accounts.courses.roster_file import MAX_STUDENTS
from campus import calls
from campus.lti import messages
from campus.models import Platform
from classroom.marking import TOP_MARK
from documents.text import one_line

MOST_PAGES = 500


class _Group(msgspec.Struct):
    id: messages.Key | int
    name: str


def registration_of(platform: Platform) -> Registration:
    return (
        Registration()
        .set_issuer(platform.issuer)
        .set_client_id(platform.client_id)
        .set_auth_token_url(platform.token_url)
        .set_auth_audience(platform.audience)
        .set_tool_private_key(platform.private_key)
        .set_tool_public_key(platform.public_key)
    )


@contextmanager
def answered_by(platform: Platform) -> Iterator[None]:
    with calls.reading(platform):
        try:
            yield
        except LtiServiceException as error:
            if error.response.ok:
                raise calls.Unreadable(platform) from None
            raise calls.Declined(platform, error.response.status_code) from None
        except LtiException:
            raise calls.Unreadable(platform) from None


class Services(ServiceConnector):
    """For one errand, in a `with`. Whatever goes wrong is a `Refused`."""

    def __init__(self, platform: Platform) -> None:
        self.platform, self._session = platform, calls.session_for(platform)
        super().__init__(registration_of(platform), self._session)
        self._tokens: dict[str, str] = {}
        self._pages = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def learners(self, url: str, *, with_groups: bool) -> list[messages.Person]:
        address = add_param_to_url(url, "groups", "true") if with_groups else url
        service = NamesRolesProvisioningService(self, {"context_memberships_url": url})
        found: dict[str, messages.Person] = {}
        with answered_by(self.platform):
            while address:
                # Its own paging would take an answer with no list for an empty course.
                page = service.get_nrps_data(address)
                found |= {p.subject: p for p in messages.learners_in(page["body"]["members"])}
                address = page["next_page_url"]
                if len(found) > MAX_STUDENTS:
                    raise calls.Unreadable(self.platform)
        return list(found.values())

    def group_names(self, url: str) -> dict[str, str]:
        offer: Any = {"context_groups_url": url, "scope": [messages.GROUPS_SCOPE]}
        with answered_by(self.platform):
            groups = msgspec.convert(CourseGroupsService(self, offer).get_groups(), list[_Group])
        return {str(group.id): one_line(group.name)[:200] for group in groups}

    def open_gradebook(self) -> None:
        """So that a refusal to let Recreo in is not taken for the refusal of one score."""
        with answered_by(self.platform):
            self.get_access_token(messages.MARK_SCOPES)

    def line_item(self, items_url: str, *, key: str, title: str) -> str:
        """The address of the column with that key, which is made if there is none."""
        wanted = LineItem().set_resource_id(key).set_label(title).set_score_maximum(TOP_MARK)
        with answered_by(self.platform):
            found = self._gradebook(items_url).find_or_create_lineitem(wanted, "resource_id")
            return msgspec.convert(found.get_id() or None, messages.Address)

    def score(self, item_url: str, *, subject: str, value: Decimal | None, at: datetime) -> None:
        """None empties the cell."""
        grade = Grade().set_user_id(subject).set_timestamp(at.isoformat(timespec="milliseconds"))
        if value is None:
            grade.set_activity_progress("Initialized").set_grading_progress("NotReady")
        else:
            grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
            grade.set_score_given(float(value)).set_score_maximum(TOP_MARK)
        with answered_by(self.platform):
            self._gradebook("").put_grade(grade, LineItem().set_id(item_url))

    def _gradebook(self, items_url: str) -> AssignmentsGradesService:
        offer: Any = {"lineitems": items_url, "scope": messages.MARK_SCOPES}
        return AssignmentsGradesService(self, offer)

    # The rest is what the library asks of a connector.

    def make_service_request(self, scopes: Sequence[str], url: str, **options: Any) -> Any:
        """The library misses `rel=next` without quotes, and would follow a loop for ever."""
        reply = super().make_service_request(scopes, url, **options)
        links = parse_header_links(CaseInsensitiveDict(reply["headers"]).get("Link", ""))
        following = [link["url"] for link in links if "next" in link.get("rel", "").split()]
        reply["next_page_url"] = urljoin(url, following[0]) if following else None
        self._pages += bool(following)
        if self._pages > MOST_PAGES:
            raise calls.Unreadable(self.platform)
        return reply

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self._tokens.get(scope_key)

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._tokens[scope_key] = access_token
