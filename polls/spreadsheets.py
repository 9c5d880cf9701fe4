"""A poll's workbook."""

from fractions import Fraction

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts import heavy
from accounts.courses.reach import Reach, reach_of
from accounts.models import User
from classroom.bank.models import KIND_NAMES
from classroom.marking import rounded
from documents.writing.cells import Cell
from documents.writing.downloads import download
from documents.writing.workbooks import Sheet, workbook
from polls.models import Poll
from polls.results import Line, Outcome, Results, results_of


def download_for(teacher: User, poll: Poll) -> HttpResponse:
    content = heavy.run(teacher, _workbook, poll, reach_of(teacher, poll.course))
    return download(content, f"{poll.course.name} - {poll.title}", "xlsx")


def _workbook(poll: Poll, reach: Reach) -> bytes:
    results = results_of(poll).within(reach)
    return workbook([_marks(results, reach), _answers(results), *_questions(results)])


def _marks(results: Results, reach: Reach) -> Sheet:
    def row(line: Line) -> list[Cell]:
        # A visitor's ID is for their own section's teachers.
        own = line.place if line.place and reach.covers(line.place.section_id) else None
        remark = None if line.present else pgettext("student", "Absent")
        return [
            *(own.national_id if own else None, line.name, line.answered, rounded(line.score)),
            *(line.mark, remark if line.place or results.poll.rehearsal else _("Guest")),
        ]

    header = [_("ID"), _("Name"), _("Questions answered"), pgettext("poll", "Score")]
    header += [pgettext("grade", "Mark"), _("Remarks")]
    return Sheet(pgettext("grades", "Marks"), header, list(map(row, results.lines)))


def _answers(results: Results) -> Sheet:
    header = [_("Name")]
    for question in results.questions:
        if not question.anonymous:
            header += [f"{question.order}. {question.text[:80]}", pgettext("poll", "Score")]
    rows: list[list[Cell]] = [
        [line.name, *(c for said in results.said_by(line) for c in (said.text, _share(said.score)))]
        for line in results.lines
    ]
    return Sheet(pgettext("poll", "Answers"), header, rows)


def _questions(results: Results) -> list[Sheet]:
    number, answer = pgettext("of a question", "No."), pgettext("poll", "Answer")
    summary = [number, _("Question"), pgettext("of a question", "Kind"), _("Right answer")]
    summary += [pgettext("poll", "Answers"), _("Mean score"), _("Commonest wrong answer")]
    spread = [number, answer, pgettext("an answer", "Right"), _("First vote"), _("Second vote")]
    tallies: list[list[Cell]] = [
        [question.order, tally.text, "✓" if tally.right else None, *[*tally.counts, None][:2]]
        for question in results.questions
        for tally in question.tallies
    ]
    return [
        Sheet(_("Questions"), [*summary, _("Remarks")], list(map(_summary, results.questions))),
        Sheet(pgettext("of answers", "Spread"), spread, tallies),
    ]


def _summary(question: Outcome) -> list[Cell]:
    wrong = question.commonest_wrong
    remarks = [_("Anonymous")] * question.anonymous + [_("Voided")] * question.row.void
    return [
        *(question.order, question.text, str(KIND_NAMES[question.content.kind]), question.key),
        *(question.answered, _share(question.mean_score)),
        *(f"{wrong.text} ({wrong.times})" if wrong else None, ", ".join(remarks)),
    ]


def _share(score: Fraction | None) -> Cell:
    return None if score is None else rounded(score)
