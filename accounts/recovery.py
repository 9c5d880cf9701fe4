"""Links that let somebody who has lost their password choose another."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse

from accounts.models import User


def link_path(user: User) -> str:
    """Works once, within `PASSWORD_RESET_TIMEOUT`, and even while the account is locked."""
    return reverse("accounts:reset", args=[user.pk, default_token_generator.make_token(user)])


def user_for(user_id: int, token: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if default_token_generator.check_token(user, token) else None
