"""Making an account with no course's code and no invitation."""

from django.http import HttpRequest

from accounts import services, visitors
from accounts.limits import Limit
from accounts.models import User
from refusals import gettext_noop

# Whoever uses this up keeps no student out, since a course's code is another way in.
FROM_ONE_ADDRESS = Limit(
    "register",
    times=1200,
    seconds=3600,
    message=gettext_noop(
        "Too many accounts have been made from this network. Join with your course's code, "
        "or wait %(minutes)s min."
    ),
)


def register(
    request: HttpRequest,
    *,
    username: str,
    password: str,
    display_name: str = "",
    is_bot: bool = False,
) -> User:
    services.require_registration(with_course_code=False)
    FROM_ONE_ADDRESS.check(visitors.address(request))
    user = services.create_account(
        username=username, password=password, display_name=display_name, is_bot=is_bot
    )
    if not visitors.is_loopback(request):
        FROM_ONE_ADDRESS.count(visitors.address(request))
    return user
