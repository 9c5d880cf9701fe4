"""The few pages that belong to no app."""

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import translation
from django.utils.crypto import constant_time_compare
from django.views.i18n import JavaScriptCatalog

from accounts.access import allow, anyone
from live import metrics
from live.lines import Line, waits_in


@allow(anyone)
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html" if request.user.is_authenticated else "welcome.html")


@waits_in(Line.FRONT)
@allow(anyone)
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("database unreachable", status=503, content_type="text/plain")
    return HttpResponse("ok", content_type="text/plain")


@allow(anyone)
def report_metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "").removeprefix("Bearer ")
    if not settings.METRICS_TOKEN or not constant_time_compare(offered, settings.METRICS_TOKEN):
        raise Http404
    return HttpResponse(metrics.report(), content_type="text/plain; version=0.0.4")


@waits_in(Line.HALL)
@allow(anyone)
def words(request: HttpRequest, language: str) -> HttpResponseBase:
    """The translations that live screens use."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view(packages=settings.RECREO_APPS)(request)
