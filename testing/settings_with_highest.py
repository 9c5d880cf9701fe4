"""The site with one more game, added by one line."""

from testing.settings_seeded import *  # noqa: F403
from testing.settings_seeded import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "testing.highest"]
