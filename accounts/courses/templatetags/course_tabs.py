from django import template
from django.template.context import RequestContext

from accounts import menus
from accounts.courses.models import Course
from accounts.courses.queries import teaches
from accounts.models import User

register = template.Library()


@register.simple_tag(takes_context=True)
def course_tabs(context: RequestContext, course: Course) -> list[menus.Entry]:
    user = context.request.user
    teaching = isinstance(user, User) and teaches(user, course)
    menu = "course_teacher" if teaching else "course_student"
    return menus.entries(menu, context.request, course)
