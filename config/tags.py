"""Template tags that every page has."""

from django import template
from django.template.context import RequestContext
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from accounts import menus
from accounts.courses.models import Course

register = template.Library()


@register.simple_tag(takes_context=True)
def menu(context: RequestContext, name: str, course: Course | None = None) -> list[menus.Entry]:
    return menus.entries(name, context.request, course)


@register.simple_tag(takes_context=True)
def panels(context: RequestContext, name: str, course: Course | None = None) -> SafeString:
    request = context.request
    filled = menus.panels(name, request, course)
    return mark_safe("".join(render_to_string(path, values, request) for path, values in filled))
