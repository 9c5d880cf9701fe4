from django.utils.translation import gettext_lazy as _

from accounts.menus import Link, add_link

add_link("course_teacher", Link(_("Activities"), "activities:list", order=25))
