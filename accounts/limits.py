"""Limits on how often something may be done, kept in the database for all processes to share.

A whole hall sits behind one address, so count by user or by device wherever there is one.
Count outside any transaction that a refusal rolls back, or the count goes back with it.
"""

import math
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Tally
from refusals import TooMany, gettext_noop


@dataclass(frozen=True)
class Limit:
    """At most `times` within `seconds` of the first, for each `who`."""

    name: str
    times: int
    seconds: int
    # May use %(minutes)s and %(seconds)s, the time left to wait.
    message: str = gettext_noop("Too many tries. Wait %(minutes)s min and try again.")

    def spend(self, *who: object) -> None:
        """Counts one use, and refuses it if it is one too many."""
        self.check(*who)
        tally = self.count(*who)
        if tally.count > self.times:
            raise self._refusal(tally)

    def check(self, *who: object) -> None:
        """Refuses if the limit is used up. With `count`, it limits failures alone."""
        if tally := self._used_up(who):
            raise self._refusal(tally)

    def is_used_up(self, *who: object) -> bool:
        return self._used_up(who) is not None

    @transaction.atomic
    def count(self, *who: object) -> Tally:
        now = timezone.now()
        expires_at = now + timedelta(seconds=self.seconds)
        tally, _ = Tally.objects.select_for_update().get_or_create(
            key=self._key(who), defaults={"count": 0, "expires_at": expires_at}
        )
        if tally.expires_at <= now:
            tally.count, tally.expires_at = 0, expires_at
        tally.count += 1
        tally.save()
        return tally

    def clear(self, *who: object) -> None:
        Tally.objects.filter(key=self._key(who)).delete()

    def _used_up(self, who: tuple[object, ...]) -> Tally | None:
        running = Tally.objects.filter(key=self._key(who), expires_at__gt=timezone.now())
        return running.filter(count__gte=self.times).first()

    def _key(self, who: tuple[object, ...]) -> str:
        text = ascii([str(part) for part in who])
        return salted_hmac(f"limit:{self.name}", text, algorithm="sha256").hexdigest()

    def _refusal(self, tally: Tally) -> TooMany:
        seconds = max(1, math.ceil((tally.expires_at - timezone.now()).total_seconds()))
        return TooMany("too_many", self.message, seconds=seconds, minutes=math.ceil(seconds / 60))


def forget_expired() -> None:
    Tally.objects.filter(expires_at__lt=timezone.now()).delete()
