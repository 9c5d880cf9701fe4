"""The manual, served by the site, since a classroom may have no internet."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

from accounts import switches
from accounts.access import allow, anyone

FOLDER = settings.SITE_DIR / "docs"
_ITS_TRANSLATION = re.compile(r"\]\((es/[\w-]+\.md)\)")
_TO_THE_CODE = re.compile(r"\[([^\]]+)\]\(\.\./[^)]+\)")
_markdown = MarkdownIt("commonmark").enable("table").use(anchors_plugin, max_level=3)


class Page(NamedTuple):
    title: str
    html: str
    in_spanish: str


@cache
def pages() -> dict[str, Path]:
    """By the names that their own links use."""
    found = (path for pattern in ("*.md", "*.py", "*.java") for path in FOLDER.rglob(pattern))
    return {path.relative_to(FOLDER).as_posix(): path for path in found}


@cache
def _page(name: str) -> Page:
    source = pages()[name].read_text("utf-8")
    if "/" not in name:
        source = _TO_THE_CODE.sub(r"\1", source)
    html = _markdown.render(source).replace("<table>", '<div class="scroll" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    html = html.replace('style="text-align:right"', 'class="number"')
    translation = _ITS_TRANSLATION.search(source)
    return Page(
        source.partition("\n")[0].lstrip("# "), html, translation[1] if translation else name
    )


@allow(anyone)
def find(request: HttpRequest) -> HttpResponse:
    """Leads to the page that `about` names, in the reader's language if there is one."""
    is_student = getattr(request.user, "is_student", True)
    name = f"{request.GET.get('about')}.md"
    name = name if name in pages() else "students.md" if is_student else "teachers.md"
    return redirect("manual", _page(name).in_spanish if get_language() == "es" else name)


@allow(anyone)
def show(request: HttpRequest, name: str) -> HttpResponse:
    if name not in pages() or name.removesuffix(".md") in switches.off_for(request.user):
        raise Http404
    if not name.endswith(".md"):
        return HttpResponse(pages()[name].read_bytes(), content_type="text/plain; charset=utf-8")
    language = "es" if name.startswith("es/") else "en"
    return render(request, "manual.html", {"page": _page(name), "language": language})
