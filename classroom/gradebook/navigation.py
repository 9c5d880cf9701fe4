from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.menus import Link, add_link

add_link("course_teacher", Link(pgettext_lazy("grades", "Marks"), "gradebook:book", order=40))
add_link("course_student", Link(_("My marks"), "gradebook:mine", order=40))
