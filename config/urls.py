"""Gathers each app's `urls.urlpatterns` at the root and its `api.urlpatterns` under /api/v1/."""

from django.contrib import admin
from django.urls import URLResolver, include, path

from accounts.hooks import modules_named
from config import manual, views


def _gathered(room: str) -> list[URLResolver]:
    modules = modules_named(room)
    return [path("", include(module)) for app, module in modules.items() if app != "config"]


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
