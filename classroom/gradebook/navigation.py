from django.utils.translation import gettext_lazy as _

from accounts.menus import Link, Tab, add_link

add_link(
    "course_teacher",
    Link(_("Gradebook"), "gradebook:book", order=40, tab=Tab.MARKS, help="gradebook"),
)
add_link("course_student", Link(_("My marks"), "gradebook:mine", order=15, help="students"))
