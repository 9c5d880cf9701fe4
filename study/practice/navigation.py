from django.utils.translation import pgettext_lazy

from accounts.menus import Link, add_link

_PRACTICE = pgettext_lazy("a course's page", "Practice")
add_link("course_student", Link(_PRACTICE, "practice:home", 10, help="students"))
