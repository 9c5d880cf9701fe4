"""Measures how long no server has been running: stopped, killed, asleep, or without its database.

Serving processes write the time to one row each second. A longer silence is an absence, which the
row adds to its total. Each table knows how much of that total it has been given back.
"""

from typing import NamedTuple

import msgspec
from django.db import transaction

from live import clock
from tables.models import Move, Pulse
from tables.rules import Context, Milliseconds

BEAT_SECONDS = 1
# Another process has just written it.
FRESH_MS = 500
LONGEST_SILENCE_MS = 3000


class Reading(NamedTuple):
    at: Milliseconds
    away_ms: int


# None in a process that does not serve, such as a command, where no clock fires.
_last: Reading | None = None


def start() -> None:
    global _last
    _last = Reading(0, 0)


def stop() -> None:
    global _last
    _last = None


def read() -> Reading | None:
    """The time and the total. A move may be the first thing to happen after an absence."""
    last, now = _last, clock.now()
    if last is None:
        return None
    return beat() if now - last.at > LONGEST_SILENCE_MS else Reading(now, last.away_ms)


def recorded() -> int:
    return Pulse.objects.values_list("away_ms", flat=True).first() or 0


@transaction.atomic
def beat() -> Reading:
    row = Pulse.objects.select_for_update()
    pulse = row.first() or row.get_or_create(pk=1, defaults={"at": _last_move()})[0]
    now = clock.now()
    silence = now - pulse.at
    if silence > LONGEST_SILENCE_MS:
        pulse.away_ms += silence
    if silence > FRESH_MS:
        pulse.at = now
        pulse.save()
    transaction.on_commit(lambda: _remember(Reading(pulse.at, pulse.away_ms)))
    return Reading(now, pulse.away_ms)


def _remember(reading: Reading) -> None:
    global _last
    if _last is not None and reading.away_ms >= _last.away_ms:
        _last = reading


def _last_move() -> Milliseconds:
    """All that is known of when a release that kept no pulse was stopped."""
    logged = Move.objects.order_by("pk").values_list("context", flat=True).last()
    return msgspec.json.decode(logged, type=Context).now if logged else clock.now()
