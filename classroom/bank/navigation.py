from django.utils.translation import gettext_lazy as _

from accounts.courses.importing import importers
from accounts.menus import Link, Tab, add_link
from classroom.bank.importing import QUESTIONS

importers.register(QUESTIONS)

add_link(
    "course_teacher", Link(_("Questions"), "bank:list", 22, tab=Tab.MATERIAL, help="questions")
)
