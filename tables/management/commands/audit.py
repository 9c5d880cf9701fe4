from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tables import audit

PROGRESS_EVERY = 200


class Command(BaseCommand):
    help = "Checks the ledger and replays the tables. Safe while serving."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            problems = audit.run(self._progress).problems
        except DatabaseError as error:
            why = _("The database cannot be read (%s). Has this site been started yet?")
            raise CommandError(why % error) from None
        for problem in problems:
            self.stderr.write(problem)
        if count := len(problems):
            raise CommandError(ngettext("%s problem found.", "%s problems found.", count) % count)
        self.stdout.write(_("The ledger balances, and every table replays to its saved state."))

    def _progress(self, done: int, total: int) -> None:
        if done % PROGRESS_EVERY == 0:
            message = _("Replayed %(done)s of %(total)s tables…")
            self.stderr.write(message % {"done": done, "total": total}, str)
