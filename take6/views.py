from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.access import allow, anyone
from take6 import rules
from take6.cards import BULLS, Card

EXAMPLE_ROWS = ((12,), (37,), (43, 44, 50, 55, 58), (61,))
EXAMPLE_PICKS = (3, 14, 60, 62)
EXAMPLE_CHOICE = 1


def with_bulls(cards: Sequence[Card]) -> list[tuple[Card, int]]:
    return [(card, BULLS[card]) for card in cards]


@allow(anyone)
def rules_page(request: HttpRequest) -> HttpResponse:
    shown = rules.show(EXAMPLE_ROWS, dict(enumerate(EXAMPLE_PICKS)))
    rows_after = rules.place_all(shown, EXAMPLE_CHOICE)[1]
    kinds = [
        (55, _("The 55")),
        (22, _("Other multiples of 11")),
        (40, _("Multiples of 10")),
        (75, _("Others that end in 5")),
        (8, _("The rest")),
    ]
    values = {
        "kinds": [(card, BULLS[card], label) for card, label in kinds],
        "before": [with_bulls(row) for row in EXAMPLE_ROWS],
        "picks": [with_bulls(EXAMPLE_PICKS)],
        "after": [with_bulls(row) for row in rows_after],
    }
    return render(request, "take6/rules.html", values)
