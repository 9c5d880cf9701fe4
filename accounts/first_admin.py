"""The link that makes a new site's first admin. There is no default password."""

from collections.abc import Sequence

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts import services
from accounts.models import Role, SiteSettings, User
from refusals import Refused, gettext_noop


def link_path() -> str | None:
    """None once the site has an admin, which is also when the link stops working."""
    return reverse("accounts:first_admin", args=[_key()]) if _is_needed() else None


def is_valid(key: str) -> bool:
    return constant_time_compare(key, _key()) and _is_needed()


def create(
    *, username: str, display_name: str, password: str, switched_off: Sequence[str] = ()
) -> User:
    draft = services.draft_account(
        username=username, display_name=display_name, password=password, role=Role.ADMIN
    )
    with transaction.atomic():
        SiteSettings.objects.select_for_update().get_or_create(pk=1)
        if not _is_needed():
            raise Refused("link_used", gettext_noop("This link has been used, or has expired."))
        if switched_off:
            SiteSettings.objects.update(switched_off=list(switched_off))
        return services.save_draft(draft)


def _is_needed() -> bool:
    return not User.objects.filter(role=Role.ADMIN).exists()


def _key() -> str:
    return salted_hmac("first-admin", "", algorithm="sha256").hexdigest()[:32]
