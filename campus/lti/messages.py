"""What a platform says of a launch and of its people, as typed values."""

from enum import StrEnum
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field
from pylti1p3.exception import LtiException
from pylti1p3.message_validators import DeepLinkMessageValidator, ResourceMessageValidator

from accounts.courses.roster_file import ids
from campus import id_tokens
from campus.models import Platform
from documents.text import one_line
from refusals import Forbidden, gettext_noop

CORE = "https://purl.imsglobal.org/spec/lti/claim/"
IN_A_COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
MARK_SCOPES = [f"https://purl.imsglobal.org/spec/lti-ags/scope/{s}" for s in ("lineitem", "score")]
MEMBERS_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
GROUPS_SCOPE = "https://purl.imsglobal.org/spec/lti-gs/scope/contextgroup.readonly"
# Moodle has no service for groups. It fills this in at each launch, with their numbers.
CUSTOM = {"groups": "$Moodle.Person.userGroupIds"}
MOST_GROUPS_EACH = 100

Key = Annotated[str, Meta(pattern=r"\A[ -~]{1,255}\Z")]
Address = Annotated[str, Meta(pattern=r"\A[!-~]{0,2000}\Z")]


class Standing(StrEnum):
    INSTRUCTOR = "instructor"
    ASSISTANT = "assistant"
    LEARNER = "learner"
    OTHER = "other"


class Person(Struct):
    subject: str
    standing: Standing
    name: str
    email: str
    national_id: str
    # None if the platform does not say.
    groups: list[str] | None


class LinkRequest(Struct):
    deep_link_return_url: Address
    data: Any = None


class Launch(Struct):
    deployment: str
    context_id: str
    title: str
    person: Person
    members_url: str
    groups_url: str
    line_items_url: str
    activity_id: int | None
    link_request: LinkRequest | None


class _Named(Struct, kw_only=True):
    name: str | None = None
    given_name: str | None = None
    family_name: str | None = None
    email: str | None = None


class _Enrolment(Struct):
    group_id: Key | int


class _Member(_Named):
    user_id: Key | int
    roles: list[str]
    status: str = "Active"
    lis_person_sourcedid: str | None = None
    group_enrollments: Annotated[list[_Enrolment], Meta(max_length=MOST_GROUPS_EACH)] | None = None


class _Context(Struct):
    id: Key
    title: str | None = None
    label: str | None = None


class _Lis(Struct):
    person_sourcedid: str | None = None


class _Service(Struct):
    context_memberships_url: Address = ""
    context_groups_url: Address = ""
    lineitems: Address | None = None
    scope: list[str] = []


class _Claims(_Named):
    sub: str
    deployment: Key = field(name=f"{CORE}deployment_id")
    roles: list[str] = field(name=f"{CORE}roles")
    context: _Context = field(name=f"{CORE}context")
    lis: _Lis | None = field(name=f"{CORE}lis", default=None)
    custom: dict[str, Any] | None = field(name=f"{CORE}custom", default=None)
    members: _Service = field(
        name="https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice",
        default_factory=_Service,
    )
    groups: _Service = field(
        name="https://purl.imsglobal.org/spec/lti-gs/claim/groupsservice", default_factory=_Service
    )
    marks: _Service = field(
        name="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint", default_factory=_Service
    )
    link_request: LinkRequest | None = field(
        name="https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings", default=None
    )


def launch_in(token: str, *, platform: Platform, nonce: str) -> Launch:
    body = id_tokens.claims_of(token, issuer=platform, keys_url=platform.keys_url, nonce=nonce)
    if f"{CORE}context" not in body:
        message = gettext_noop("Open Recreo from inside a course of %(site)s.")
        raise Forbidden("no_course", message, site=platform.name)
    asks_for_link = DeepLinkMessageValidator().can_validate(body)
    rules = DeepLinkMessageValidator() if asks_for_link else ResourceMessageValidator()
    try:
        is_valid = rules.can_validate(body) and rules.validate(body)
        claims = msgspec.convert(body, _Claims)
    except (LtiException, AttributeError, msgspec.ValidationError):
        is_valid = False
    if not is_valid:
        raise id_tokens.BadToken(platform, "message")
    if claims.deployment not in map(str.strip, platform.deployments.splitlines()):
        message = gettext_noop(
            "The deployment “%(id)s” of %(site)s is not registered. Ask an admin."
        )
        raise Forbidden("unknown_deployment", message, id=claims.deployment, site=platform.name)

    custom, context = claims.custom or {}, claims.context
    number = claims.lis.person_sourcedid if claims.lis else None
    takes_marks = set(MARK_SCOPES) <= set(claims.marks.scope)
    return Launch(
        deployment=claims.deployment,
        context_id=context.id,
        title=one_line(context.title or context.label or "")[:200] or context.id[:200],
        person=_person(claims, claims.sub, claims.roles, number, _numbers(custom.get("groups"))),
        members_url=claims.members.context_memberships_url,
        groups_url=claims.groups.context_groups_url,
        line_items_url=(claims.marks.lineitems or "") if takes_marks else "",
        activity_id=next(map(int, _numbers(custom.get("activity")) or ()), None),
        link_request=claims.link_request if asks_for_link else None,
    )


def stored(launch: dict[str, Any]) -> Launch:
    return msgspec.convert(launch, Launch)


def learners_in(members: Any) -> list[Person]:
    people = [
        _person(
            each,
            str(each.user_id),
            each.roles,
            each.lis_person_sourcedid,
            [str(one.group_id) for one in each.group_enrollments or ()],
        )
        for each in msgspec.convert(members, list[_Member])
        if each.status == "Active"
    ]
    return [person for person in people if person.standing == Standing.LEARNER]


def _person(
    named: _Named, subject: str, roles: list[str], number: str | None, groups: list[str] | None
) -> Person:
    name = one_line(named.name or f"{named.given_name or ''} {named.family_name or ''}")
    email, number = one_line(named.email or ""), number or ""
    # A campus's own number would stand in the way of the DNI that the teacher's file brings.
    is_dni = ids.id_likeness(number) in (1, ids.WITHOUT_LETTER)
    return Person(
        subject=subject,
        standing=_standing(roles),
        name=name[:200],
        email=email if "@" in email and len(email) <= 254 else "",
        national_id=ids.normalise_id(number) if is_dni else "",
        groups=None if groups is None else sorted(set(groups)),
    )


def _standing(roles: list[str]) -> Standing:
    """Only roles in the course count: whoever runs the platform may be a student in this one."""
    own = {role.removeprefix(f"{IN_A_COURSE}#") for role in roles}
    if own & {f"{IN_A_COURSE}/Instructor#TeachingAssistant", "TeachingAssistant"}:
        return Standing.ASSISTANT
    if "Instructor" in own:
        return Standing.INSTRUCTOR
    return Standing.LEARNER if "Learner" in own else Standing.OTHER


def _numbers(listed: Any) -> list[str] | None:
    """None for anything else, such as a variable that the platform has not filled in."""
    numbers = str(listed).split(",") if listed != "" else []
    are_numbers = all(each.isascii() and each.isdigit() and len(each) < 18 for each in numbers)
    return numbers[:MOST_GROUPS_EACH] if are_numbers else None
