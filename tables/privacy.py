from typing import Any

from accounts.courses.models import Course
from accounts.models import User
from tables import queries, services
from tables.models import ChatMessage, Seat, Table


def export(user: User) -> dict[str, Any]:
    seats = Seat.objects.filter(user=user).order_by("pk")
    return {
        "seats": list(seats.values("table", "table__game", "number", "guest", "won")),
        "chat": list(ChatMessage.objects.filter(author=user).values("table", "text", "at")),
    }


def erase(user: User) -> None:
    """The moves stay, since they name only a seat's number."""
    for table in queries.tables_of(user):
        services.remove(table.pk, user)
    seats = Seat.objects.filter(user=user)
    table_ids = set(seats.values_list("table", flat=True))
    seats.update(user=None, guest="")
    for table_id in sorted(table_ids):
        services.refresh(table_id)


def erase_course(course: Course) -> None:
    for table in Table.objects.filter(course=course, status__in=queries.OPEN):
        services.close(table.pk)
    ChatMessage.objects.filter(table__course=course).delete()
