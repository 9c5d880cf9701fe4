"""Deep linking: the signed answer that puts a link to Recreo on a platform's course page."""

from typing import Any

from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource

from campus.lti.messages import CUSTOM, Launch
from campus.lti.services import registration_of
from campus.models import Platform


def answer(
    platform: Platform, launch: Launch, *, url: str, title: str, activity_id: int | None
) -> str:
    assert launch.link_request
    custom = {**CUSTOM, "activity": str(activity_id)} if activity_id else CUSTOM
    link = DeepLinkResource().set_url(url).set_title(title).set_custom_params(custom)
    request: Any = {"data": launch.link_request.data}
    deep_link = DeepLink(registration_of(platform), launch.deployment, request)
    claims = deep_link.get_message_jwt([link])
    return deep_link.encode_jwt({name: each for name, each in claims.items() if each is not None})
