from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils.translation import gettext as _

from config.backups import writing
from config.management.progress import dots
from documents.errors import FileError


class Command(BaseCommand):
    help = "Writes all data to one file. Safe while serving."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("out", type=Path, metavar="OUT")

    def handle(self, *args: Any, out: Path, **options: Any) -> None:
        try:
            if not writing.has_data():
                raise CommandError(_("There is no data to back up in %s.") % settings.DATA_DIR)
            with dots() as progress:
                writing.write(out, progress)
        except FileError as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            raise CommandError(f"{out}: {error.strerror}") from None
        except DatabaseError as error:
            raise CommandError(_("The database cannot be opened: %s") % error) from None
        self.stdout.write(_("Saved to %s. It holds students' IDs and marks: keep it safe.") % out)
