"""Template tags that every page has."""

import secrets

from django import template
from django.conf import settings
from django.template.context import RequestContext
from django.template.defaulttags import CsrfTokenNode
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from accounts import menus, once
from accounts.courses.models import Course
from accounts.ledger.queries import balance
from tables.game import games

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: RequestContext) -> SafeString:
    """Django's tag, which no form can post without, and a name by which the form acts only once."""
    field = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(field, CsrfTokenNode().render(context), once.FIELD, secrets.token_hex(16))


@register.simple_tag(takes_context=True)
def shell(context: RequestContext, part: str) -> SafeString:
    """Drawn apart from the page, so that its names and a view's cannot hide each other."""
    return render_to_string(f"shell/{part}.html", request=context.request)


@register.simple_tag
def language_code() -> str:
    return get_language() or settings.LANGUAGE_CODE


@register.simple_tag
def words_url() -> str:
    return reverse("words", args=[language_code()])


@register.simple_tag(takes_context=True)
def menu(context: RequestContext, name: str, course: Course | None = None) -> list[menus.Entry]:
    return menus.entries(name, context.request, course)


@register.simple_tag(takes_context=True)
def panels(context: RequestContext, name: str, course: Course | None = None) -> SafeString:
    request = context.request
    filled = menus.panels(name, request, course)
    return mark_safe("".join(render_to_string(path, values, request) for path, values in filled))


@register.simple_tag(takes_context=True)
def own_credits(context: RequestContext) -> int:
    user = context.request.user
    return balance(user) if user.is_authenticated else 0


@register.filter
def ledger_note(note: str) -> str:
    """A table notes its game's key, which is shown in the reader's language."""
    return str(games[note].title) if note in games else note


@register.simple_tag
def drawing(name: str) -> SafeString:
    """One of static/recreo/drawings, as an ornament."""
    return format_html(
        '<img class="drawing" src="{}" alt="">', static(f"recreo/drawings/{name}.svg")
    )


@register.filter
def tint(user_id: int | None) -> int:
    """Which of the six colours a plain avatar has."""
    return (user_id or 0) % 6
