from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils.translation import gettext as _

from config.backups import restoring
from config.management.progress import dots
from config.serving import presence
from refusals import Refused
from refusals.wording import explain


class Command(BaseCommand):
    help = "Replaces all data with a backup's. What was there is backed up first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with presence.nobody_serving(), dots() as progress:
                earlier = restoring.restore(file, progress)
        except Refused as refusal:
            raise CommandError(f"{file}: {explain(refusal)}") from None
        except OSError as error:
            raise CommandError(f"{error.filename or file}: {error.strerror}") from None
        except DatabaseError as error:
            raise CommandError(_("The database cannot be opened: %s") % error) from None
        self.stdout.write(_("Restored from %s.") % file)
        if earlier:
            self.stdout.write(_("The data that was here is in %s.") % earlier)
