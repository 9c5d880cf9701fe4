import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.management import call_command


@contextmanager
def scratch_site(database_url: str = "", redis_url: str = "") -> Iterator[Path]:
    """For scripts: sets Django up on an empty site, never on the one that the environment names."""
    with tempfile.TemporaryDirectory(prefix="recreo-scratch-") as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            DJANGO_ALLOW_ASYNC_UNSAFE="1",
            RECREO_DATA=folder,
            RECREO_SECRET_KEY="",
            DATABASE_URL=database_url,
            REDIS_URL=redis_url,
        )
        django.setup()
        call_command("migrate", verbosity=0)
        yield Path(folder)
