from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from accounts import recovery, two_factor
from accounts.models import User
from accounts.moderation import log


class Command(BaseCommand):
    help = "Prints a one-time link to choose a new password, for an admin who is locked out."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument(
            "--lost-phone", action="store_true", help="Also turn off two-factor sign-in."
        )

    @transaction.atomic
    def handle(self, *, username: str, lost_phone: bool, **options: Any) -> None:
        user = User.objects.named(username).filter(is_active=True).first()
        if user is None:
            raise CommandError(f"No open account is called {username!r}.")
        if lost_phone:
            two_factor.turn_off(user)
        data = {"lost_phone": lost_phone}
        log.record(actor=None, action="accounts.reset_link", subject=f"user:{user.pk}", data=data)
        self.stderr.write("Open this on the site, within a day:", style_func=str)
        self.stdout.write(settings.PUBLIC_URL + recovery.link_path(user))
