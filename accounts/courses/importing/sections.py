"""Which of the names in a roster's file are sections, and so which one each student is in."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import product
from operator import ge, gt

from django.utils.translation import gettext as _

from accounts.courses.importing.plans import SectionName
from accounts.courses.models import Course, Section
from accounts.courses.queries import name_order
from accounts.courses.roster_file import Roster, Student
from accounts.courses.roster_file.sections import QUIZ_GROUPS
from accounts.courses.services.sections import MOST_SECTIONS
from documents.errors import Remark, excerpt
from documents.text import one_line
from refusals import Malformed, gettext_noop

MOST_OFFERED = 300


class Sorting:
    """Names are compared without their case. A section that is new is not saved yet."""

    def __init__(self, course: Course, roster: Roster) -> None:
        self.known = {section.pk: section for section in course.sections.all()}
        self.remarks: list[Remark] = []
        self._file = roster.file
        members: dict[str, set[int]] = defaultdict(set)
        spelt: dict[str, str] = {}
        for number, student in enumerate(roster.students):
            for name in student.sections:
                members[name.casefold()].add(number)
                spelt.setdefault(name.casefold(), name)
        existing = {each.listed_as.casefold(): each for each in self.known.values()}
        existing |= {each.name.casefold(): each for each in self.known.values()}
        likeliest = sorted(members, key=lambda name: (name not in existing, -len(members[name])))
        if roster.sections is None:
            ticked = self._presumed({name: members[name] for name in likeliest}, existing)
        else:
            ticked = _named(roster.sections, members)
        self._sections = {
            name: existing.get(name) or Section(course=course, name=spelt[name]) for name in ticked
        }
        self.offered = [
            SectionName(spelt[name], len(members[name]), name in ticked)
            for name in sorted({*likeliest[:MOST_OFFERED], *ticked}, key=name_order)
        ]

    def section_of(self, student: Student, present: Section | None = None) -> Section | None:
        """A student stays where they are, unless the file has them only elsewhere."""
        own = self._sections_of(student)
        return present if not own or present in own else own[0]

    def note_several(self, student: Student, chosen: Section | None) -> None:
        if len(own := self._sections_of(student)) > 1:
            cause = _("“%(name)s” is in several sections (%(all)s), and goes to “%(section)s”.")
            shown = {"name": excerpt(student.name), "all": excerpt(", ".join(map(str, own)))}
            self.remarks.append(
                Remark(self._file, cause % {**shown, "section": chosen}, student.row)
            )

    def _sections_of(self, student: Student) -> list[Section]:
        found = (self._sections.get(name.casefold()) for name in student.sections)
        return list({section.name: section for section in found if section}.values())

    def _presumed(self, members: Mapping[str, set[int]], existing: Collection[str]) -> set[str]:
        """The course's own, and then the largest whose students are mostly in no other."""
        own_already = {name for name in members if name in existing}
        if members.keys() <= QUIZ_GROUPS:
            return own_already
        everyone = set[int]().union(*members.values())
        is_divided = any(own != everyone for own in members.values())
        ticked, placed = set(own_already), set[int]()
        # One with just half of its students elsewhere waits until the clearer ones are settled.
        for enough, (name, own) in product((gt, ge), members.items()):
            is_whole_class = is_divided and own == everyone
            if name in existing or (not is_whole_class and enough(len(own - placed) * 2, len(own))):
                ticked.add(name)
                placed |= own
        if len(self.known) + len(ticked - own_already) > MOST_SECTIONS:
            cause = _("a course has at most %(most)s sections. Tick those that count.")
            self.remarks.append(Remark(self._file, cause % {"most": MOST_SECTIONS}))
            return own_already
        return ticked


def _named(names: Collection[str], members: Collection[str]) -> set[str]:
    for name in names:
        if one_line(name).casefold() not in members:
            message = gettext_noop("No student in the file is in “%(name)s”.")
            raise Malformed("no_such_section", message, name=excerpt(name))
    return {one_line(name).casefold() for name in names}
