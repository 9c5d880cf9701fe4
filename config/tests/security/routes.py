"""Lists the site's routes, and visits them without leaving a trace."""

import re
from typing import NamedTuple

from django.contrib import admin
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver, reverse

ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")


class Route(NamedTuple):
    pattern: str
    rule: str | None

    @property
    def methods(self):
        is_api = self.pattern.startswith("/api/v1/")
        return ("get", "post", "put", "patch", "delete") if is_api else ("get", "post")

    def address(self, school, **chosen):
        def value(found):
            return str(chosen.get(found[1]) or school.argument(found[1], self.pattern))

        return ARGUMENT.sub(value, self.pattern)


def site_routes(patterns=None, prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = f"{prefix}{each.pattern}"
        if getattr(each, "app_name", None) == "admin":
            yield from _admin_routes()
        elif hasattr(each, "url_patterns"):
            yield from site_routes(each.url_patterns, pattern)
        else:
            rule = getattr(getattr(each.callback, "view_class", each.callback), "rule", None)
            yield Route(pattern, rule and rule.name)


def _admin_routes():
    yield Route(reverse("admin:index"), admin.site.rule.name)
    for model, page in admin.site._registry.items():
        base = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        record = model._default_manager.values_list("pk", flat=True).last() or 1
        for tail in ("", "add/", *(f"{record}/{end}/" for end in ("change", "delete", "history"))):
            yield Route(base + tail, page.rule.name)
        for deed in getattr(page, "deeds", ()):
            yield Route(f"{base}{record}/do/{deed.name}/", deed.rule.name)


class Visitor:
    """Each visit starts from the same site and the same cookies."""

    def __init__(self, user):
        self._client = Client(raise_request_exception=False)
        if user:
            self._client.force_login(user)
        self._cookies = {name: cookie.value for name, cookie in self._client.cookies.items()}

    def visit(self, method, address, **options):
        """The response also has `writes`, the statements that changed the database."""
        writes = []

        def watch(execute, sql, *more):
            if sql.startswith(("INSERT", "UPDATE", "DELETE")):
                writes.append(sql)
            return execute(sql, *more)

        self._client.cookies.clear()
        self._client.cookies.load(self._cookies)
        if address.startswith("/api/v1/") and method != "get":
            options = {"data": {}, "content_type": "application/json", **options}
        with transaction.atomic():
            with connection.execute_wrapper(watch):
                response = getattr(self._client, method)(address, **options)
            transaction.set_rollback(True)
        response.writes = writes
        return response
