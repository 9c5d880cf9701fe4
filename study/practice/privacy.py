from typing import Any

from accounts.models import User


def export(user: User) -> dict[str, Any]:
    fields = ("term__topic__course__name", "term__text", "reviews", "right", "due")
    return {"terms": list(user.memories.values(*fields))}
