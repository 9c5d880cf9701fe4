"""An identity is its issuer and its subject. No name or e-mail address ever joins two accounts."""

import secrets

from django.db import IntegrityError, transaction

from accounts import services as accounts
from accounts import signing_in
from accounts.models import Role, User
from accounts.moderation import administering, log
from accounts.moderation.models import Kind
from accounts.moderation.queries import in_force
from campus.models import Arrival, Identity, Issuer, Platform, Provider
from refusals import Forbidden, Refused, gettext_noop

LONGEST_NAME = 120


def find(source: Issuer, subject: str) -> Identity | None:
    found = Identity.objects.filter(issuer=source.issuer, subject=subject)
    return found.select_related("user").first()


def names_in_use() -> dict[str, str]:
    """By issuer."""
    return {
        issuer: name
        for model in (Platform, Provider)
        for issuer, name in model.objects.filter(is_active=True).values_list("issuer", "name")
    }


def make_account(arrival: Arrival) -> Identity:
    """With no password. A student's own name is not for the whole site to see."""
    if arrival.provider and not arrival.provider.makes_accounts:
        message = gettext_noop("This site takes no new accounts. Ask your teacher for access.")
        raise Forbidden("registration_closed", message)
    name = arrival.name[:LONGEST_NAME] if arrival.role else ""
    draft = accounts.draft_account(username=_free_username(), password=None, display_name=name)
    try:
        with transaction.atomic():
            return Identity.objects.create(
                user=accounts.save_draft(draft),
                issuer=arrival.source.issuer,
                subject=arrival.subject,
            )
    except IntegrityError:
        # Another tab was quicker.
        return Identity.objects.get(issuer=arrival.source.issuer, subject=arrival.subject)


@transaction.atomic
def link(*, user: User, source: Issuer, subject: str) -> Identity:
    if user.is_bot:
        raise Forbidden("bot_account", gettext_noop("A bot account cannot be linked."))
    if user.identities.filter(issuer=source.issuer).exclude(subject=subject).exists():
        message = gettext_noop("Your account is linked to somebody else at %(site)s.")
        raise Refused("already_linked", message, site=source.name)
    identity, is_new = Identity.objects.get_or_create(
        issuer=source.issuer, subject=subject, defaults={"user": user}
    )
    if identity.user != user:
        message = gettext_noop(
            "Your account at %(site)s already opens another one here. Sign in to that one, and "
            "unlink it or delete it first."
        )
        raise Refused("identity_taken", message, site=source.name)
    if is_new:
        log.record_own(user, "campus.link")
    return identity


@transaction.atomic
def unlink(identity: Identity) -> None:
    # Locked, so that two at once cannot leave it with no way in.
    user = User.objects.select_for_update(no_key=True).get(pk=identity.user_id)
    others = user.identities.exclude(pk=identity.pk).filter(issuer__in=names_in_use())
    if not user.has_usable_password() and not others.exists():
        message = gettext_noop("This is your only way to sign in. Add a password first.")
        raise Refused("last_way_in", message)
    if identity.gave_role:
        message = gettext_noop("Your role comes from this link, so only an admin can remove it.")
        raise Forbidden("role_from_link", message)
    if in_force(user).filter(kind__in=[Kind.BAN, Kind.SUSPEND, Kind.MUTE]).exists():
        message = gettext_noop("An account cannot be unlinked while a sanction is in force.")
        raise Forbidden("sanctioned", message)
    identity.delete()
    log.record_own(user, "campus.unlink")


@transaction.atomic
def follow_mapping(identity: Identity, mapped: str) -> None:
    """Acts only when the mapping says something new, and takes back only what it gave.

    So a role that an admin has set by hand stands.
    """
    user = identity.user
    signing_in.require_open(user)
    if mapped == identity.role:
        return
    own = identity.former_role if identity.gave_role else user.role
    due = mapped if mapped and (own == Role.STUDENT or mapped == Role.ADMIN) else own
    admins = User.objects.select_for_update().filter(role=Role.ADMIN, is_active=True)
    if user.role == Role.ADMIN and due != Role.ADMIN and list(admins) == [user]:
        return
    identity.role, identity.former_role = mapped, "" if due == own else own
    identity.save(update_fields=["role", "former_role"])
    if due != user.role:
        data = {"before": user.role, "after": due}
        log.record(actor=user, action="campus.role", subject=f"user:{user.pk}", data=data)
        administering.give_role(user, due)


def _free_username() -> str:
    username = f"user{secrets.randbelow(9_000_000) + 1_000_000}"
    return _free_username() if User.objects.named(username).exists() else username
