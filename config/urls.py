"""Gathers each app's `urls.urlpatterns` at the root and its `api.urlpatterns` under /api/v1/."""

from importlib import import_module
from importlib.util import find_spec

from django.conf import settings
from django.contrib import admin
from django.urls import URLResolver, include, path

from config import manual, views


def _gathered(room: str) -> list[URLResolver]:
    names = [f"{app}.{room}" for app in settings.RECREO_APPS if app != "config"]
    return [path("", include(import_module(name))) for name in names if find_spec(name)]


urlpatterns = [
    path("", views.home, name="home"),
    path("help/", manual.find, name="help"),
    path("help/<path:name>", manual.show, name="manual"),
    path("healthz", views.health, name="health"),
    path("metrics", views.report_metrics, name="metrics"),
    path("words/<str:language>.js", views.words, name="words"),
    path("admin/", admin.site.urls),
    path("api/v1/", include(_gathered("api"))),
    *_gathered("urls"),
]
