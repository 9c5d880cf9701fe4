from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts import access
from accounts.menus import Link, Panel, add_link, add_panel
from accounts.models import User


def _phones_are_out(user: User, _course: Any) -> dict[str, Any] | None:
    return {} if user.role in access.admin.roles and not settings.PUBLIC_URL else None


if settings.ON_A_LAPTOP:
    add_link("account", Link(_("This computer"), "laptop:computer", 55, access.admin.roles))
    add_panel("home", Panel("laptop/phones_are_out.html", 0, _phones_are_out))
    add_panel("course_teacher", Panel("laptop/phones_are_out.html", 0, _phones_are_out))
