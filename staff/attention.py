"""What the admin's first page shows."""

from datetime import timedelta
from typing import Any

from django.db.models import Sum
from django.utils import timezone

from accounts.ledger.models import AuditRun, Leg, Reason
from accounts.models import User
from accounts.moderation.models import Report
from tables import queries
from tables.models import Table

SHOWN = 8
UNUSUAL_GAIN = 2000
# Quiz points are left out, as they would give away marks.
_FROM_PLAY = [
    Reason.STAKE,
    Reason.PAYOUT,
    Reason.REFUND,
    Reason.PRIZE,
    Reason.ANSWER,
    Reason.PRACTICE,
]


def due() -> dict[str, Any]:
    reports = Report.objects.filter(closed_at=None).select_related("player").order_by("pk")
    games = queries.lobby_games()
    live = Table.objects.filter(status__in=queries.OPEN, game__in=list(games))
    return {
        "reports": reports[:SHOWN],
        "report_count": reports.count(),
        "tables": [
            (table, games[table.game].title)
            for table in queries.with_seats(live).order_by("-created_at")[:SHOWN]
        ],
        "table_count": live.count(),
        "gains": unusual_gains(),
        "unusual_gain": UNUSUAL_GAIN,
        "audit": AuditRun.objects.order_by("pk").last(),
    }


def unusual_gains() -> list[tuple[User, int]]:
    """Who has won most by play in the last 24 hours, net of what they staked."""
    legs = Leg.objects.filter(
        transfer__at__gte=timezone.now() - timedelta(days=1),
        transfer__reason__in=_FROM_PLAY,
        account__user__isnull=False,
    )
    totals = legs.values_list("account__user").annotate(net=Sum("amount"))
    gains = dict(totals.filter(net__gte=UNUSUAL_GAIN).order_by("-net")[:SHOWN])
    users = User.objects.in_bulk(gains)
    return [(users[user_id], net) for user_id, net in gains.items()]
