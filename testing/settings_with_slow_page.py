"""The site with one more page, which is as slow as a test wants."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "testing.slow_page"
