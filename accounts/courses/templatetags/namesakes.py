from django import template

from accounts.courses.models import Place

register = template.Library()


@register.filter
def told_apart(place: Place, details: dict[int, str]) -> str:
    return f"{place.name} ({details[place.pk]})" if place.pk in details else place.name
