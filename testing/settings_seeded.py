"""The site that browser tests play on, whose deals are the same on every run."""

from config.settings import *  # noqa: F403
from config.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "testing.seeded"]
