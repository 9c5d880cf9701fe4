from collections.abc import Sequence

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.moderation.models import Block, Kind, Sanction
from live import statements
from refusals import Forbidden, gettext_noop

_FOR_GOOD = {
    Kind.BAN: gettext_noop("A moderator has banned you from games and chat: %(reason)s"),
    Kind.MUTE: gettext_noop("A moderator has muted you: %(reason)s"),
    Kind.REMOVE: gettext_noop("A moderator has removed you from this table: %(reason)s"),
}
_FOR_A_TIME = {
    Kind.SUSPEND: gettext_noop(
        "A moderator has suspended you from games and chat until %(until)s: %(reason)s"
    ),
    Kind.MUTE: gettext_noop("A moderator has muted you until %(until)s: %(reason)s"),
}
_CODES = {Kind.BAN: "banned", Kind.SUSPEND: "suspended", Kind.MUTE: "muted", Kind.REMOVE: "removed"}


def _running() -> QuerySet[Sanction]:
    return Sanction.objects.filter(Q(until=None) | Q(until__gt=timezone.now()), undone_at=None)


def in_force(user: User | int) -> QuerySet[Sanction]:
    return _running().filter(player=user)


def barred_from_playing() -> QuerySet[User]:
    barring = _running().filter(kind__in=[Kind.BAN, Kind.SUSPEND])
    return User.objects.filter(pk__in=barring.values("player"))


def require_may_play(user: User | int, table_id: int | None = None) -> None:
    """Never ask this for a marked quiz, which no sanction keeps a student from."""
    _require_free_of(user, [Kind.BAN, Kind.SUSPEND], table_id)


def require_may_chat(user: User | int, table_id: int | None = None) -> None:
    _require_free_of(user, [Kind.BAN, Kind.SUSPEND, Kind.MUTE], table_id)


def blocked_ids(user_id: int) -> set[int]:
    """Those whom the user has blocked."""
    return set(Block.objects.filter(blocker=user_id).values_list("blocked", flat=True))


@statements.prepared
def _longest_first(user_ids: Sequence[int]) -> QuerySet[Sanction]:
    standing = Sanction.objects.filter(player__in=user_ids, undone_at=None)
    return standing.order_by(F("until").desc(nulls_first=True))


def _require_free_of(user: User | int, kinds: list[Kind], table_id: int | None) -> None:
    for sanction in _longest_first(user if isinstance(user, int) else user.pk):
        is_from_here = sanction.kind == Kind.REMOVE and sanction.table_id == table_id
        if sanction.is_in_force and (sanction.kind in kinds or (table_id and is_from_here)):
            raise _refusal(sanction)


def _refusal(sanction: Sanction) -> Forbidden:
    kind = Kind(sanction.kind)
    if sanction.until is None:
        return Forbidden(_CODES[kind], _FOR_GOOD[kind], reason=sanction.reason)
    until = f"{timezone.localtime(sanction.until):%Y-%m-%d %H:%M}"
    return Forbidden(_CODES[kind], _FOR_A_TIME[kind], reason=sanction.reason, until=until)
