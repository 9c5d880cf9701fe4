"""The site's own settings, with data in a scratch folder."""

import atexit
import os
import shutil
import tempfile

os.environ["RECREO_DATA"] = tempfile.mkdtemp(prefix="recreo-test-")
atexit.register(shutil.rmtree, os.environ["RECREO_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads and a real server can share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
