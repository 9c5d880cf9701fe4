from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts import access
from accounts.menus import Link, Panel, add_link, add_panel
from accounts.models import User


def _unread_sanctions(user: User, _course: None) -> dict[str, Any]:
    return {"sanctions": user.sanctions.filter(read_at=None, undone_at=None).order_by("pk")}


add_link("account", Link(_("Administration"), "admin:index", 60, access.moderator.roles))
add_link("settings", Link(_("Moderation"), "moderation:standing", order=20))
add_panel("every_page", Panel("moderation/notices.html", 0, _unread_sanctions))
