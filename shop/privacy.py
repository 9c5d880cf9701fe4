from typing import Any

from accounts.models import User


def export(user: User) -> dict[str, Any]:
    purchases = user.purchases.select_related("item").order_by("pk")
    return {
        "purchases": [
            {"item": each.item.name, "paid": each.paid, "worn": each.worn, "at": each.at}
            for each in purchases
        ]
    }
