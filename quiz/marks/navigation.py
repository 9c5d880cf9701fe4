from django.utils.translation import gettext_lazy as _

from accounts.menus import Link, Tab, add_link

add_link(
    "course_teacher", Link(_("Insights"), "marks:insights", order=45, tab=Tab.MARKS, help="marks")
)
