"""`quiz.invitations` as released, when it took a quiz where today's takes a table's id."""

from typing import Any

from django.http import HttpRequest

from classroom.check_in import invitations, live
from classroom.check_in.invitations import link, page_for_code
from quiz.models import Quiz
from quiz.queries import table_of

__all__ = ["give_pass", "invitation", "link", "page_for_code", "quiz_showing", "ticket_for_pass"]


def invitation(request: HttpRequest, quiz: Quiz) -> dict[str, Any]:
    return invitations.invitation(request, table_of(quiz))


def give_pass(request: HttpRequest, quiz: Quiz) -> None:
    invitations.give_pass(request, table_of(quiz))


def ticket_for_pass(request: HttpRequest, quiz: Quiz, user_id: int) -> str:
    return invitations.ticket_for_pass(request, table_of(quiz), user_id)


def quiz_showing(code: str) -> Quiz | None:
    found = live.showing(code)
    return found.activity if found and isinstance(found.activity, Quiz) else None
