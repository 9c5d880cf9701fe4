from typing import Any

from accounts import tokens
from accounts.models import User

_PROFILE = (
    "id username display_name email role is_bot language theme look date_joined last_login "
    "last_seen_on"
)


def export(user: User) -> dict[str, Any]:
    return {
        **{field: getattr(user, field) for field in _PROFILE.split()},
        "two_factor": bool(user.totp_secret),
        "tokens": list(tokens.of(user).values("created", "expiry")),
    }
