"""The privacy notice: the school's own words, and what Recreo keeps."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from markdown_it import MarkdownIt

from accounts.access import allow, anyone
from accounts.models import SiteSettings

_markdown = MarkdownIt("commonmark", {"html": False}).disable("image")


@allow(anyone)
def privacy_notice(request: HttpRequest) -> HttpResponse:
    site = SiteSettings.load()
    values = {"schools_own": _markdown.render(site.privacy_notice), "months": site.retention_months}
    return render(request, "accounts/notice.html", values)
