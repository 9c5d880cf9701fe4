"""Checks the ledger, and that every table's log gives its state and its payments."""

from collections import Counter
from collections.abc import Callable, Iterator

import msgspec
from django.db.models import Sum
from django.utils.translation import gettext as _

from accounts.ledger import audit as ledger_audit
from accounts.ledger.models import Account, AuditRun, Leg
from live.database import one_moment
from tables import history
from tables.models import Seat, Status, Table
from tables.rules import HOUSE
from tables.versions import UnknownVersion, game_of


def run(progress: Callable[[int, int], None] = lambda done, total: None) -> AuditRun:
    with one_moment():
        found = list(ledger_audit.problems())
        table_ids = list(Table.objects.exclude(state="").values_list("pk", flat=True))
        for done, table_id in enumerate(table_ids, 1):
            for problem in _problems(Table.objects.get(pk=table_id)):
                found.append(_("Table %(id)s: %(problem)s") % {"id": table_id, "problem": problem})
            progress(done, len(table_ids))
    return AuditRun.objects.create(problems=found)


def _problems(table: Table) -> Iterator[str]:
    try:
        game = game_of(table)
    except (KeyError, UnknownVersion):
        yield _("the rules that it was played by are not installed.")
        return
    state = None
    owed: Counter[int] = Counter()
    try:
        saved = msgspec.json.decode(table.state, type=game.state_type)
        for step in history.steps(table):
            state = step.state
            for payment in step.payments:
                owed[payment.seat] += payment.amount
        replayed = msgspec.json.decode(msgspec.json.encode(state), type=game.state_type)
    except Exception as error:
        yield _("its log cannot be replayed (%r).") % error
        return
    if replayed != saved:
        yield _("its log does not give its saved state.")

    held = game.held(saved)
    if table.status == Status.FINISHED:
        owed.update(held)
        held = {}
    account = Account.objects.filter(name=f"table:{table.pk}").first()
    balance = account.balance if account else 0
    if balance != sum(held.values()):
        why = _("its account holds %(balance)s, but its open stakes are %(stakes)s.")
        yield why % {"balance": balance, "stakes": sum(held.values())}
    if not _paid_as_owed(table, account, owed):
        yield _("what the ledger paid its players is not what its log says.")


def _paid_as_owed(table: Table, own: Account | None, owed: Counter[int]) -> bool:
    users = dict(Seat.objects.filter(table=table).values_list("number", "user"))
    due: Counter[int | None] = Counter()
    for seat, amount in owed.items():
        due[None if seat == HOUSE else users.get(seat)] += amount
    paid: Counter[int | None] = Counter()
    if own:
        legs = Leg.objects.filter(transfer__in=own.legs.values("transfer")).exclude(account=own)
        paid.update(dict(legs.values_list("account__user").annotate(Sum("amount"))))
    return paid == due
