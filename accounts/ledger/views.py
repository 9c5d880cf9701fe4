from django.http import HttpResponse
from django.shortcuts import render

from accounts.access import SignedInRequest, allow, signed_in
from accounts.ledger import grants, queries

LINES_A_PAGE = 50


@allow(signed_in)
def statement(request: SignedInRequest) -> HttpResponse:
    legs = queries.statement(request.user)
    before = request.GET.get("before", "")
    if before.isascii() and before.isdigit() and len(before) < 19:
        legs = legs.filter(pk__lt=int(before))
    lines = list(legs[: LINES_A_PAGE + 1])
    values = {
        "lines": lines[:LINES_A_PAGE],
        "older": lines[-2].pk if len(lines) > LINES_A_PAGE else None,
        "allowance": grants.ALLOWANCE,
    }
    return render(request, "ledger/statement.html", values)
