"""A view may call its values whatever it likes: the pages that it extends use none of them."""

import re
from pathlib import Path

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.template import RequestContext, Template
from django.template.loader import get_template

SETS_A_NAME = re.compile(r"{%(?! (?:with|blocktranslate) )[^%]* as \w+ %}")


def test_no_template_that_others_extend_sets_a_name():
    folders = {"templates", *(app.split(".")[0] for app in settings.RECREO_APPS)}
    pages = [page for each in folders for page in Path(settings.CODE_DIR, each).rglob("*.html")]
    parents = {name for page in pages for name in re.findall(r'extends "(.+?)"', page.read_text())}
    ours = [name for name in parents if not name.startswith("admin/")]

    assert {"base.html", "document.html", "courses/base.html"} <= set(ours)
    assert [name for name in ours if SETS_A_NAME.search(get_template(name).template.source)] == []


def test_a_views_names_and_the_shells_do_not_hide_each_other(rf, make_user):
    request = rf.get("/")
    request.user = make_user("ana", credits=1234)
    request._messages = CookieStorage(request)
    names = ("credits", "links", "language", "user", "messages")
    shown = "".join(f"[{{{{ {name} }}}}]" for name in names)
    page = Template(f'{{% extends "base.html" %}}{{% block content %}}{shown}{{% endblock %}}')
    context = RequestContext(request)
    context.push(dict.fromkeys(names, "mine"))

    text = page.render(context)

    assert "[mine]" * len(names) in text
    assert "<b>ana</b>" in text
    assert "1,234" in text
    assert '<p class="notice' not in text
