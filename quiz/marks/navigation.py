from django.utils.translation import gettext_lazy as _

from accounts.menus import Link, add_link

add_link("course_teacher", Link(_("Insights"), "marks:insights", order=45))
